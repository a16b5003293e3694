#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "report/files.h"
#include "report/formats.h"
#include "report/json_names.h"
#include "report/kinds.h"
#include "report/names.h"

namespace ksan::report {
namespace {

using Json = nlohmann::json;

// Far above any launch. It keeps a damaged run of blocks from filling the memory.
constexpr uint64_t kLastBlock = (1 << 20) - 1;
constexpr double kLastExactDouble = 0x1p53;

// A value and the way to it, for error messages.
class Node {
 public:
  Node(const Json& value, std::string path) : value_(value), path_(std::move(path)) {}

  Node operator[](const char* key) const {
    Expect(value_.is_object(), "an object");
    if (!value_.contains(key)) {
      throw InputError(fmt::format("{}/{} is missing", path_, key));
    }
    return {value_[key], fmt::format("{}/{}", path_, key)};
  }

  std::vector<Node> Items() const {
    Expect(value_.is_array(), "an array");
    std::vector<Node> items;
    for (const Json& item : value_) {
      items.emplace_back(item, fmt::format("{}/{}", path_, items.size()));
    }
    return items;
  }

  template <typename Convert>
  auto Each(Convert convert) const {
    std::vector<decltype(convert(*this))> results;
    for (const Node& item : Items()) {
      results.push_back(convert(item));
    }
    return results;
  }

  // For a member that reports need not have.
  template <typename Convert>
  auto Optional(const char* key, Convert convert) const {
    return value_.contains(key) ? std::optional(convert((*this)[key])) : std::nullopt;
  }

  bool IsNull() const { return value_.is_null(); }

  bool Flag() const {
    Expect(value_.is_boolean(), "true or false");
    return value_;
  }

  std::string Text() const {
    Expect(value_.is_string(), "a string");
    return value_;
  }

  uint64_t Number(uint64_t max = UINT64_MAX) const {
    // JSON has one kind of number, and some tools write 3 back as 3.0.
    const double real = value_.is_number_float() ? value_.get<double>() : -1;
    const bool is_whole = value_.is_number_unsigned() ||
                          (real >= 0 && real <= kLastExactDouble && real == std::floor(real));
    Expect(is_whole && value_.get<uint64_t>() <= max,
           max == UINT64_MAX ? "a whole number" : fmt::format("a whole number up to {}", max));
    return value_;
  }

  uint32_t Small(uint32_t max = UINT32_MAX) const { return static_cast<uint32_t>(Number(max)); }

  // In a list of `size` items.
  uint32_t Position(size_t size) const {
    Expect(Number() < size, fmt::format("below {}", size));
    return Small();
  }

  uint64_t Hex() const {
    const std::string text = Text();
    const char* end = text.data() + text.size();
    uint64_t number = 0;
    const auto parsed = std::from_chars(std::min(text.data() + 2, end), end, number, 16);
    Expect(text.starts_with("0x") && parsed.ec == std::errc() && parsed.ptr == end,
           "a string such as \"0x1f\"");
    return number;
  }

  // The position of the value among the names.
  template <typename Result, typename Names>
  Result Choice(const Names& names) const {
    const auto found = std::find(names.begin(), names.end(), Text());
    Expect(found != names.end(),
           fmt::format("one of {}, not '{}'", fmt::join(names, ", "), Text()));
    return static_cast<Result>(found - names.begin());
  }

  void Expect(bool holds, std::string_view what) const {
    if (!holds) {
      throw InputError(fmt::format("{} must be {}", path_, what));
    }
  }

 private:
  const Json& value_;
  std::string path_;
};

template <typename Rows>
std::vector<std::string_view> NamesOf(const Rows& rows) {
  std::vector<std::string_view> names;
  names.reserve(std::size(rows));
  for (const auto& row : rows) {
    names.emplace_back(row.name);
  }
  return names;
}

Frame ReadFrame(const Node& node) {
  return {.module = node["module"].Text(),
          .offset = node["offset"].Hex(),
          .source = {.function = node["function"].Text(),
                     .file = node["file"].Text(),
                     .repository_file = node["repository_file"].Text(),
                     .line = node["line"].Small(),
                     .column = node["column"].Small(),
                     .text = node["source"].Text(),
                     .is_internal = node["internal"].Flag()}};
}

std::optional<Block> ReadBlock(const Node& node) {
  if (node.IsNull()) {
    return std::nullopt;
  }
  return Block{node["core"].Choice<CoreType>(kCoreNames), node["index"].Small()};
}

Site ReadSite(const Node& node) {
  return {.block = ReadBlock(node["block"]),
          .device = static_cast<int>(node["device"].Small(INT_MAX)),
          .pipe = node["pipe"].Text(),
          .operation = node["operation"].Text(),
          .direction = node["direction"].Choice<Direction>(kDirectionNames),
          .address = node["address"].Hex(),
          .serial = node["serial"].Number(),
          .stack = node["stack"].Each(ReadFrame),
          .kernel = node["kernel"].Text()};
}

Note ReadNote(const Node& node) { return {node["text"].Text(), node["stack"].Each(ReadFrame)}; }

Stack ReadPlace(const Node& node) {
  const auto file = node.Optional("file", [](const Node& name) { return name.Text(); });
  return file ? Stack{{.source = {.file = *file, .line = node["line"].Small()}}} : Stack();
}

Timeline ReadTimeline(const Node& node) {
  Timeline timeline;
  timeline.lanes = node["lanes"].Each(
      [](const Node& lane) { return Lane{ReadBlock(lane["block"]), lane["name"].Text()}; });
  timeline.steps = node["steps"].Each([&](const Node& step) {
    return Step{step["lane"].Position(timeline.lanes.size()),
                step["kind"].Choice<StepKind>(kStepKindNames), step["name"].Text(),
                step["count"].Number(), ReadPlace(step)};
  });
  timeline.arrows = node["arrows"].Each([&](const Node& arrow) {
    const uint32_t to = arrow["to"].Position(timeline.steps.size());
    return Arrow{arrow["from"].Position(to), to, arrow["name"].Text()};
  });
  timeline.first = node["first"].Position(timeline.steps.size());
  timeline.second = node["second"].Position(timeline.steps.size());
  node["second"].Expect(timeline.second != timeline.first, "another step than the first");
  return timeline;
}

Bytes ReadBytes(const Node& node) {
  const Bytes bytes{node["begin"].Hex(), node["end"].Hex()};
  node["end"].Expect(bytes.end >= bytes.begin, "at or past the beginning");
  return bytes;
}

Area ReadArea(const Node& node) {
  return {ReadBytes(node["bytes"]), node["kind"].Choice<AreaKind>(kAreaKindNames),
          node["name"].Text(), ReadPlace(node)};
}

MemoryMap ReadMap(const Node& node) {
  return {.memory = ReadBytes(node["memory"]),
          .areas = node["areas"].Each(ReadArea),
          .area_count = node["area_count"].Number(),
          .hull = ReadBytes(node["hull"]),
          .ranges = node["ranges"].Each(ReadBytes),
          .range_count = node["range_count"].Number(),
          .faulty = node["faulty"].Each(ReadBytes)};
}

uint32_t ReadSeed(const Node& node) { return node.Small(kLastSeed); }

Entry ReadEntry(const Node& node) {
  Entry entry{.finding = {.kind = node["kind"].Choice<Kind>(NamesOf(AllKinds())),
                          .level = node["level"].Choice<Level>(kLevelNames),
                          .subject = node["subject"].Text(),
                          .space = node["space"].Text(),
                          .size = node["size"].Number(),
                          .sites = node["sites"].Each(ReadSite),
                          .notes = node["notes"].Each(ReadNote),
                          .hint = node["hint"].Text(),
                          .schedule = node.Optional("schedule", ReadSeed),
                          .timeline = node.Optional("timeline", ReadTimeline),
                          .map = node.Optional("map", ReadMap)},
              .kernel = node["kernel"].Text(),
              .count = node["count"].Number(),
              .suppressed_by = node["suppressed_by"].Text()};
  for (const Node& run : node["blocks"].Items()) {
    const auto type = run["core"].Choice<CoreType>(kCoreNames);
    const uint32_t last = run["last"].Small(kLastBlock);
    for (uint32_t index = run["first"].Small(last); index <= last; ++index) {
      entry.blocks.insert({type, index});
    }
  }
  return entry;
}

Run ReadRun(const Node& node) {
  const auto count = [&](const char* key) {
    return node.Optional(key, [](const Node& number) { return number.Number(); }).value_or(0);
  };
  Run run{.command = node["command"].Each([](const Node& word) { return word.Text(); }),
          .program_status = static_cast<int>(node["program_status"].Small(255)),
          .memory_calls_checked = node["memory_calls_checked"].Flag(),
          .lost_processes = node["lost_processes"].Number(),
          .schedule = node.Optional("schedule", ReadSeed),
          .ended_with_held_work = count("ended_with_held_work"),
          .ended_with_live_memory = count("ended_with_live_memory")};
  for (const Node& tool : node["tools"].Items()) {
    run.tools.*kToolNames[tool.Choice<size_t>(NamesOf(kToolNames))].flag = true;
  }
  return run;
}

Report ReadReport(const Json& json) {
  if (!json.is_object() || !json.contains("format") || json["format"] != kJsonFormatName) {
    throw InputError("this is not a report written by `ksan --json`");
  }
  const Node root(json, "");
  if (const uint64_t version = root["format_version"].Number(); version != kJsonFormatVersion) {
    throw InputError(fmt::format("its format version is {}, and this ksan reads version {}{}",
                                 version, kJsonFormatVersion,
                                 version > kJsonFormatVersion ? "; use a newer ksan" : ""));
  }
  Report report{.runs = root["runs"].Each(ReadRun),
                .policy = {static_cast<int>(root["error_exitcode"].Small(255)),
                           root["fail_on"].Choice<bool>(kFailOnNames)}};
  root["runs"].Expect(!report.runs.empty(), "a list of at least one run");
  for (const Node& node : root["kernels"].Items()) {
    report.kernels.Add({.symbol = node["symbol"].Text(),
                        .checked = node["checked"].Number(),
                        .partly_checked = node["partly_checked"].Number(),
                        .unfinished = node["unfinished"].Number(),
                        .skipped = node["skipped"].Number()});
  }
  for (const Node& node : root["findings"].Items()) {
    report.entries.Add(ReadEntry(node));
  }
  for (const Node& node : root["suppressions"].Items()) {
    report.AddSuppression({node["origin"].Text(), node["text"].Text()});
  }
  return report;
}

}  // namespace

Report ParseJson(std::string_view text, const std::string& file_name) try {
  if (Trimmed(text).empty()) {
    throw InputError("the file is empty");
  }
  return ReadReport(Json::parse(text));
} catch (const Json::exception& error) {
  const std::string_view message = error.what();  // "[json.exception.KIND] MESSAGE"
  throw InputError(
      fmt::format("{}: not valid JSON: {}", file_name, message.substr(message.find(' ') + 1)));
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: {}", file_name, error.what()));
}

}  // namespace ksan::report
