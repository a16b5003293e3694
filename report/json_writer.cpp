#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "report/formats.h"
#include "report/json_names.h"
#include "report/kinds.h"
#include "report/names.h"
#include "report/stacks.h"
#include "report/verdict.h"

namespace ksan::report {
namespace {

using Json = nlohmann::ordered_json;

template <typename Items, typename Convert>
Json Array(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) {
    array.push_back(convert(item));
  }
  return array;
}

template <typename Names, typename Value>
std::string_view NameOf(const Names& names, Value value) {
  return names.at(static_cast<size_t>(value));
}

// A string, since many readers keep only 53 bits of a number.
std::string Hex(uint64_t value) { return fmt::format("0x{:x}", value); }

Json FrameJson(const Frame& frame) {
  const Source& source = frame.source;
  return {{"function", Printable(source.function)},
          {"file", Printable(source.file)},
          {"repository_file", Printable(source.repository_file)},
          {"line", source.line},
          {"column", source.column},
          {"source", Printable(source.text)},
          {"module", Printable(frame.module)},
          {"offset", Hex(frame.offset)},
          {"internal", source.is_internal}};
}

Json BlockJson(const Block& block) {
  return {{"core", NameOf(kCoreNames, block.type)}, {"index", block.index}};
}

// Runs, since a fault may repeat in each of 65,535 blocks.
Json BlockRunsJson(const std::set<Block>& blocks) {
  return Array(BlockRuns(blocks), [](const BlockRun& run) -> Json {
    return {{"core", NameOf(kCoreNames, run.type)}, {"first", run.first}, {"last", run.last}};
  });
}

Json SiteJson(const Site& site) {
  return {{"operation", Printable(site.operation)},
          {"pipe", Printable(site.pipe)},
          {"direction", NameOf(kDirectionNames, site.direction)},
          {"address", Hex(site.address)},
          {"kernel", Printable(site.kernel)},
          {"block", site.block ? BlockJson(*site.block) : Json()},
          {"device", site.device},
          {"serial", site.serial},
          {"stack", Array(site.stack, FrameJson)}};
}

Json NoteJson(const Note& note) {
  return {{"text", Printable(note.text)}, {"stack", Array(note.stack, FrameJson)}};
}

// A drawing has many places, so it keeps only the file and line of each.
Json WithPlace(Json object, const Stack& stack) {
  if (const Frame* frame = UserFrame(stack); frame != nullptr && frame->source.line != 0) {
    object["file"] = Printable(frame->source.file);
    object["line"] = frame->source.line;
  }
  return object;
}

Json TimelineJson(const Timeline& timeline) {
  const auto lane_json = [](const Lane& lane) -> Json {
    return {{"block", lane.block ? BlockJson(*lane.block) : Json()},
            {"name", Printable(lane.name)}};
  };
  const auto step_json = [](const Step& step) {
    return WithPlace({{"lane", step.lane},
                      {"kind", NameOf(kStepKindNames, step.kind)},
                      {"name", Printable(step.name)},
                      {"count", step.count}},
                     step.stack);
  };
  const auto arrow_json = [](const Arrow& arrow) -> Json {
    return {{"from", arrow.from}, {"to", arrow.to}, {"name", Printable(arrow.name)}};
  };
  return {{"lanes", Array(timeline.lanes, lane_json)},
          {"steps", Array(timeline.steps, step_json)},
          {"arrows", Array(timeline.arrows, arrow_json)},
          {"first", timeline.first},
          {"second", timeline.second}};
}

Json BytesJson(Bytes bytes) { return {{"begin", Hex(bytes.begin)}, {"end", Hex(bytes.end)}}; }

Json MapJson(const MemoryMap& map) {
  const auto area_json = [](const Area& area) {
    return WithPlace({{"bytes", BytesJson(area.bytes)},
                      {"kind", NameOf(kAreaKindNames, area.kind)},
                      {"name", Printable(area.name)}},
                     area.stack);
  };
  return {{"memory", BytesJson(map.memory)},        {"areas", Array(map.areas, area_json)},
          {"area_count", map.area_count},           {"hull", BytesJson(map.hull)},
          {"ranges", Array(map.ranges, BytesJson)}, {"range_count", map.range_count},
          {"faulty", Array(map.faulty, BytesJson)}};
}

Json EntryJson(const Entry& entry) {
  const Finding& finding = entry.finding;
  const KindInfo& info = Info(finding.kind);
  Json json{{"id", info.id},
            {"kind", info.name},
            {"tool", info.tool},
            {"level", NameOf(kLevelNames, finding.level)},
            {"title", Printable(Title(finding))},
            {"kernel", Printable(entry.kernel)},
            {"subject", Printable(finding.subject)},
            {"space", Printable(finding.space)},
            {"size", finding.size},
            {"count", entry.count},
            {"blocks", BlockRunsJson(entry.blocks)},
            {"sites", Array(finding.sites, SiteJson)},
            {"notes", Array(finding.notes, NoteJson)},
            {"hint", Printable(finding.hint)},
            {"suppressed_by", Printable(entry.suppressed_by)}};
  if (finding.schedule) {
    json["schedule"] = *finding.schedule;
  }
  if (finding.timeline) {
    json["timeline"] = TimelineJson(*finding.timeline);
  }
  if (finding.map) {
    json["map"] = MapJson(*finding.map);
  }
  return json;
}

Json KernelJson(const KernelTally& kernel) {
  return {{"symbol", Printable(kernel.symbol)},
          {"name", Printable(KernelName(kernel.symbol, Demangle::kFull))},
          {"checked", kernel.checked},
          {"partly_checked", kernel.partly_checked},
          {"unfinished", kernel.unfinished},
          {"skipped", kernel.skipped}};
}

Json RunJson(const Run& run) {
  Json tools = Json::array();
  for (const auto& [name, flag] : kToolNames) {
    if (run.tools.*flag) {
      tools.push_back(name);
    }
  }
  Json json{{"command", Array(run.command, Printable)},
            {"tools", tools},
            {"program_status", run.program_status},
            {"memory_calls_checked", run.memory_calls_checked},
            {"lost_processes", run.lost_processes}};
  if (run.schedule) {
    json["schedule"] = *run.schedule;
  }
  if (run.ended_with_held_work != 0) {
    json["ended_with_held_work"] = run.ended_with_held_work;
  }
  if (run.ended_with_live_memory != 0) {
    json["ended_with_live_memory"] = run.ended_with_live_memory;
  }
  return json;
}

Json SuppressionJson(const SuppressionSource& suppression) {
  return {{"origin", Printable(suppression.origin)}, {"text", Printable(suppression.text)}};
}

}  // namespace

std::string FormatJson(const Report& report) {
  const Json json{{"format", kJsonFormatName},
                  {"format_version", kJsonFormatVersion},
                  {"ksan_version", KSAN_VERSION},
                  {"exit_status", ExitStatus(report)},
                  {"error_exitcode", report.policy.error_exitcode},
                  {"fail_on", NameOf(kFailOnNames, report.policy.fail_on_warning)},
                  {"runs", Array(report.runs, RunJson)},
                  {"kernels", Array(report.kernels, KernelJson)},
                  {"findings", Array(report.entries, EntryJson)},
                  {"suppressions", Array(report.suppressions, SuppressionJson)}};
  return json.dump(2) + '\n';
}

}  // namespace ksan::report
