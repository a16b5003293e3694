#include "report/suppressions.h"

#include <fmt/format.h>
#include <fnmatch.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "report/files.h"
#include "report/kinds.h"
#include "report/names.h"
#include "report/stacks.h"

namespace ksan::report {
namespace {

// Splits at white space outside double quotes, up to a word that starts with '#'.
std::vector<std::string> Words(std::string_view line) {
  std::vector<std::string> words;
  bool is_in_word = false;
  bool is_quoted = false;
  for (const char c : line) {
    if (!is_quoted && llvm::isSpace(c)) {
      is_in_word = false;
      continue;
    }
    if (!is_in_word) {
      if (c == '#') {
        break;
      }
      words.emplace_back();
      is_in_word = true;
    }
    is_quoted = is_quoted != (c == '"');
    words.back() += c;
  }
  if (is_quoted) {
    throw InputError("a double quote is not closed");
  }
  for (const std::string& word : words) {
    if (Printable(word) != word) {
      throw InputError(
          "the line holds a control character, such as a colour code, or is not UTF-8");
    }
  }
  return words;
}

void CheckId(const std::string& id) {
  if (id == Id(Kind::kUnsupported)) {
    throw InputError("'unsupported' cannot be suppressed, since the check is incomplete");
  }
  std::set<std::string_view> ids;
  for (const KindInfo& info : AllKinds()) {
    if (info.kind != Kind::kUnsupported) {
      ids.insert(info.id);
    }
  }
  if (id != "*" && !ids.contains(id)) {
    throw InputError(
        fmt::format("'{}' is not a finding id; the ids are {}", id, fmt::join(ids, ", ")));
  }
}

bool Matches(const std::string& pattern, const std::string& text) {
  return !text.empty() && fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

// "add.asc" and "src/add.asc" both match /work/src/add.asc.
bool MatchesFile(const std::string& pattern, const Source& source) {
  return Matches(pattern, source.file) || Matches("*/" + pattern, source.file) ||
         Matches(pattern, source.repository_file);
}

// "Copy" matches "void Kernel<half>::Copy<4>(int)", which line tables alone record as "Copy<4>".
bool MatchesFunction(const std::string& pattern, const std::string& function) {
  for (const char* before : {"", "*::", "* "}) {
    for (const char* after : {"", "(*", "<*>", "<*>(*"}) {
      if (Matches(before + pattern + after, function)) {
        return true;
      }
    }
  }
  return false;
}

// A pattern that matches the text. '?' stands in for what the syntax would misread.
std::string Literal(std::string_view text) {
  std::string pattern = Printable(text);
  for (char& c : pattern) {
    c = llvm::StringRef("\"*[\\\n").contains(c) ? '?' : c;
  }
  return pattern.find_first_of(" \t") == std::string::npos ? pattern : '"' + pattern + '"';
}

std::string GenerateRule(const Entry& entry) {
  std::vector<std::string> words{std::string(Id(entry.finding.kind))};
  if (!entry.kernel.empty()) {
    words.push_back("kernel=" + Literal(KernelName(entry.kernel, Demangle::kSimple)));
  }
  for (const Site& site : entry.finding.sites) {
    const Frame* frame = UserFrame(site.stack);
    if (frame == nullptr || (frame->source.line == 0 && frame->source.function.empty())) {
      continue;
    }
    const Source& source = frame->source;
    std::string file = source.repository_file.empty()
                           ? std::filesystem::path(source.file).filename().string()
                           : source.repository_file;
    std::replace(file.begin(), file.end(), ':', '?');
    const std::string word = source.line == 0
                                 ? "function=" + Literal(source.function)
                                 : fmt::format("frame={}:{}", Literal(file), source.line);
    if (!llvm::is_contained(words, word)) {
      words.push_back(word);
    }
  }
  return llvm::join(words, " ");
}

}  // namespace

Suppressions Suppressions::Load(const std::vector<std::string>& paths) {
  Suppressions suppressions;
  for (const std::string& path : paths) {
    suppressions.Parse(ReadTextFile(path), path);
  }
  return suppressions;
}

void Suppressions::Parse(std::string_view text, const std::string& file_name) {
  int number = 0;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    const std::string origin = fmt::format("{}:{}", file_name, ++number);
    try {
      if (const std::vector<std::string> words = Words(line); !words.empty()) {
        rules_.push_back(ParseRule(words));
        rules_.back().source = {origin, llvm::join(words, " ")};
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", origin, error.what()));
    }
  }
}

Suppressions::Rule Suppressions::ParseRule(const std::vector<std::string>& words) {
  Rule rule{.id = words.front()};
  CheckId(rule.id);
  for (const std::string& word : llvm::drop_begin(words)) {
    rule.conditions.push_back(ParseCondition(word));
  }
  return rule;
}

Suppressions::Condition Suppressions::ParseCondition(const std::string& word) {
  std::string unquoted = word;
  std::erase(unquoted, '"');
  const auto [key, value] = llvm::StringRef(unquoted).split('=');
  if (value.empty() || (key != "kernel" && key != "frame" && key != "function")) {
    throw InputError(
        fmt::format("expected kernel=NAME, frame=FILE[:LINE] or function=NAME, not '{}'", word));
  }
  if (key != "frame") {
    return {key == "kernel" ? Condition::Field::kKernel : Condition::Field::kFunction, value.str()};
  }
  const auto [file, line] = value.split(':');
  Condition frame{Condition::Field::kFrame, file.str()};
  if (file.empty() || (file != value && (line.getAsInteger(10, frame.line) || frame.line == 0))) {
    throw InputError(fmt::format("expected frame=FILE or frame=FILE:LINE, not '{}'", word));
  }
  return frame;
}

bool Suppressions::Holds(const Condition& condition, const Entry& entry) {
  if (condition.field == Condition::Field::kKernel) {
    return llvm::any_of(std::array{Demangle::kNo, Demangle::kSimple, Demangle::kFull},
                        [&](Demangle demangle) {
                          return Matches(condition.pattern, KernelName(entry.kernel, demangle));
                        });
  }
  const auto matches = [&](const Frame& frame) {
    const Source& source = frame.source;
    if (condition.field == Condition::Field::kFunction) {
      return MatchesFunction(condition.pattern, source.function);
    }
    return (condition.line == 0 || condition.line == source.line) &&
           MatchesFile(condition.pattern, source);
  };
  return llvm::any_of(entry.finding.sites,
                      [&](const Site& site) { return llvm::any_of(site.stack, matches); });
}

void Suppressions::Apply(Entry& entry) const {
  if (entry.finding.level == Level::kUnsupported) {
    return;
  }
  for (const Rule& rule : rules_) {
    if ((rule.id == "*" || rule.id == Id(entry.finding.kind)) &&
        llvm::all_of(rule.conditions,
                     [&](const Condition& condition) { return Holds(condition, entry); })) {
      entry.suppressed_by = rule.source.text;
      return;
    }
  }
}

void Suppressions::ListIn(Report& report) const {
  for (const Rule& rule : rules_) {
    report.AddSuppression(rule.source);
  }
}

std::string GenerateSuppressions(const Report& report) {
  std::string text;
  std::set<std::string> written;
  for (const Entry& entry : report.entries) {
    if (entry.is_suppressed() || entry.finding.level == Level::kUnsupported) {
      continue;
    }
    if (const std::string rule = GenerateRule(entry); written.insert(rule).second) {
      const std::string title = Printable(Title(entry.finding));
      text += fmt::format("# {}\n{}\n", title.substr(0, title.find('\n')), rule);
    }
  }
  return text;
}

}  // namespace ksan::report
