#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <filesystem>
#include <map>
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

constexpr const char* kSchema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

// SARIF reads braces as placeholders and brackets as links.
Json Message(std::string_view text) {
  std::string escaped;
  for (const char c : Printable(text)) {
    if (c == '{' || c == '}') {
      escaped += c;
    } else if (c == '[' || c == ']') {
      escaped += '\\';
    }
    escaped += c;
  }
  return {{"text", escaped}};
}

std::string UriPath(std::string_view path) {
  std::string uri;
  for (const char c : path) {
    const bool is_plain = llvm::isAlnum(c) || llvm::StringRef("/-._~").contains(c);
    uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

Json Artifact(const Source& source) {
  if (source.repository_file.empty()) {
    return {{"uri", (source.file.starts_with('/') ? "file://" : "") + UriPath(source.file)}};
  }
  return {{"uri", UriPath(source.repository_file)}, {"uriBaseId", "%SRCROOT%"}};
}

// Compilers count bytes, and the run's columnKind says code points.
size_t Column(const Source& source) {
  const std::string before = source.text.substr(0, source.column - 1);
  return source.column -
         std::count_if(before.begin(), before.end(), [](char c) { return (c & 0xc0) == 0x80; });
}

Json Location(const Frame& frame) {
  const Source& source = frame.source;
  Json location = Json::object();
  if (source.line != 0) {
    Json region{{"startLine", source.line}};
    if (source.column != 0) {
      region["startColumn"] = Column(source);
    }
    location["physicalLocation"] = {{"artifactLocation", Artifact(source)}, {"region", region}};
  } else if (!frame.module.empty()) {
    location["physicalLocation"] = {{"artifactLocation", Artifact({.file = frame.module})}};
  }
  if (!source.function.empty()) {
    location["logicalLocations"] = {{{"fullyQualifiedName", Printable(source.function)}}};
  }
  return location;
}

// Code review can only show a line that is in the repository.
const Frame* ReviewableFrame(const Stack& stack) {
  const auto found = std::find_if(stack.begin(), stack.end(), [](const Frame& frame) {
    return !frame.source.repository_file.empty();
  });
  return found == stack.end() ? UserFrame(stack) : &*found;
}

std::string Describe(const Site& site) {
  std::string text = site.operation.empty() ? "access" : site.operation;
  if (site.direction != Direction::kNone) {
    text += fmt::format(" ({})", kDirectionNames.at(static_cast<size_t>(site.direction)));
  }
  if (!site.pipe.empty()) {
    text += " on " + site.pipe;
  }
  return site.block ? text + " in block " + BlockList({*site.block}) : text;
}

std::string Describe(const Entry& entry) {
  const Finding& finding = entry.finding;
  std::string text = Title(finding);
  if (!entry.kernel.empty()) {
    text += " in kernel " + KernelName(entry.kernel, Demangle::kSimple);
  }
  if (!entry.blocks.empty()) {
    text += ", block " + BlockList(entry.blocks);
  }
  if (IsFoundAtExit(finding.kind)) {
    text += fmt::format(": {} allocation(s) of {} byte(s)", entry.count, finding.size);
  }
  if (!finding.subject.empty() && text.find(finding.subject) == std::string::npos) {
    text += '\n' + finding.subject;
  }
  for (const Note& note : finding.notes) {
    text += '\n' + note.text;
  }
  return finding.hint.empty() ? text : text + "\nhint: " + finding.hint;
}

// Of the text of the lines and not of their numbers, so that edits elsewhere leave it alone.
uint64_t Hash(const Entry& entry) {
  const Finding& finding = entry.finding;
  std::set<std::string> sites;
  for (const Site& site : finding.sites) {
    std::string text = std::to_string(static_cast<int>(site.direction));
    for (const Frame* frame : VisibleFrames(site.stack, /*full=*/false)) {
      const Source& source = frame->source;
      text += fmt::format("\n{} {}", std::filesystem::path(source.file).filename().string(),
                          source.text.empty() ? source.function : Trimmed(source.text));
    }
    sites.insert(text);
  }
  // An assertion's message may hold its line number.
  std::string subject = finding.subject;
  std::erase_if(subject, llvm::isDigit);
  return llvm::xxh3_64bits(
      Printable(fmt::format("{}\n{}\n{}\n{}\n{}", Id(finding.kind), subject, finding.space,
                            entry.kernel, fmt::join(sites, "\n"))));
}

// Findings on lines that read the same are numbered from the top of the file.
std::map<const Entry*, std::string> Fingerprints(const Entries& entries) {
  std::map<uint64_t, std::multimap<std::vector<uint32_t>, const Entry*>> groups;
  for (const Entry& entry : entries) {
    std::vector<uint32_t> lines;
    for (const Site& site : entry.finding.sites) {
      for (const Frame* frame : VisibleFrames(site.stack, /*full=*/false)) {
        lines.push_back(frame->source.line);
      }
    }
    groups[Hash(entry)].emplace(lines, &entry);
  }
  std::map<const Entry*, std::string> fingerprints;
  for (const auto& [hash, group] : groups) {
    int number = 0;
    for (const auto& [lines, entry] : group) {
      fingerprints[entry] = fmt::format("{:016x}:{}", hash, ++number);
    }
  }
  return fingerprints;
}

// The first place is the result's own, and the others are related to it.
void AddPlace(const Stack& stack, const std::string& text, Json& result) {
  if (stack.empty()) {
    return;
  }
  Json location = Location(*ReviewableFrame(stack));
  location["message"] = Message(text);
  if (result.contains("locations")) {
    location["id"] = result["relatedLocations"].size();
    result["relatedLocations"].push_back(location);
  } else {
    result["locations"].push_back(location);
  }
  Json frames = Json::array();
  for (const Frame* frame : VisibleFrames(stack, /*full=*/false)) {
    frames.push_back({{"location", Location(*frame)}});
  }
  const Json described{{"message", Message(text)}, {"frames", frames}};
  Json& stacks = result["stacks"];
  if (std::find(stacks.begin(), stacks.end(), described) == stacks.end()) {
    stacks.push_back(described);  // The schema allows no two alike.
  }
}

Json Result(const Entry& entry, const std::string& fingerprint) {
  const Finding& finding = entry.finding;
  Json result{{"ruleId", Id(finding.kind)},
              {"level", finding.level == Level::kWarning ? "warning" : "error"},
              {"message", Message(Describe(entry))},
              {"occurrenceCount", entry.count},
              {"partialFingerprints", {{"ksanFinding/v1", fingerprint}}}};
  for (const Site& site : finding.sites) {
    AddPlace(site.stack, Describe(site), result);
  }
  for (const Note& note : finding.notes) {
    AddPlace(note.stack, note.text, result);
  }
  result["suppressions"] = Json::array();
  if (entry.is_suppressed()) {
    result["suppressions"].push_back(
        {{"kind", "external"}, {"justification", Printable(entry.suppressed_by)}});
  }
  return result;
}

std::string ProgramOf(const Report& report) {
  const bool is_known = !report.runs.empty() && !report.runs.front().command.empty();
  return is_known ? report.runs.front().command.front() : ".";
}

Json Rules() {
  Json rules = Json::array();
  for (const KindInfo& info : AllKinds()) {
    if (info.name == info.id) {
      rules.push_back({{"id", info.id},
                       {"shortDescription", Message(info.description)},
                       {"properties", {{"tags", Json::array({info.tool})}}}});
    }
  }
  return rules;
}

Json Invocation(const Report& report) {
  Json notifications = Json::array();
  for (const std::string& gap : AllGaps(report)) {
    notifications.push_back({{"level", "error"}, {"message", Message(gap)}});
  }
  return {{"executionSuccessful", notifications.empty() && Judge(report) != Verdict::kIncomplete},
          {"exitCode", ExitStatus(report)},
          {"toolExecutionNotifications", notifications}};
}

}  // namespace

std::string FormatSarif(const Report& report) {
  const std::map<const Entry*, std::string> fingerprints = Fingerprints(report.entries);
  Json results = Json::array();
  for (const Entry& entry : report.entries) {
    Json result = Result(entry, fingerprints.at(&entry));
    if (!result.contains("locations")) {
      // GitHub refuses a whole file if one result has no place.
      result["locations"].push_back(Location({.module = ProgramOf(report)}));
    }
    results.push_back(std::move(result));
  }
  const Json driver{{"name", "ksan"}, {"version", KSAN_VERSION}, {"rules", Rules()}};
  const Json run{{"tool", {{"driver", driver}}},
                 {"invocations", Json::array({Invocation(report)})},
                 {"columnKind", "unicodeCodePoints"},
                 {"results", results}};
  const Json log{{"$schema", kSchema}, {"version", "2.1.0"}, {"runs", Json::array({run})}};
  return log.dump(2) + '\n';
}

}  // namespace ksan::report
