#include "sdk/opcheck/cmake_file.h"

#include <algorithm>
#include <cctype>

namespace ksan::opcheck {
namespace {

// A few lines that each double a variable would otherwise fill the memory.
constexpr size_t kMostExpandedBytes = 16 << 20;

// The grammar is that of cmake-language(7).
class Reader {
 public:
  Reader(const fs::path& file, const CmakeVariables& variables)
      : file_(file), text_(ReadUserText(file)), variables_(variables) {}

  std::optional<CmakeCall> Next() {
    SkipBlanks();
    if (at_ == text_.size()) {
      return std::nullopt;
    }
    CmakeCall call{.line = 1 + static_cast<int>(std::count(&text_[0], &text_[at_], '\n'))};
    line_ = call.line;
    call.name = LowerCase(Word());
    SkipBlanks();
    if (Take() != '(') {
      Fail(fmt::format("'(' must follow '{}'", call.name));
    }
    for (int depth = 1;;) {
      SkipBlanks();
      if (text_[at_] == '(' || text_[at_] == ')' || at_ == text_.size()) {
        const char bracket = Take();
        depth += bracket == '(' ? 1 : -1;
        if (depth == 0) {
          return call;
        }
        call.arguments.emplace_back(1, bracket);
      } else {
        Append(call.arguments, Argument());
      }
    }
  }

 private:
  [[noreturn]] void Fail(std::string_view why) const {
    Refuse("{}:{}: {}", Shown(file_), line_, why);
  }

  char Take() {
    if (at_ == text_.size()) {
      Fail("the file ends within this command");
    }
    return text_[at_++];
  }

  // [[text]], with any number of '=' between the brackets.
  std::optional<std::string> Bracketed() {
    const size_t second = text_.find_first_not_of('=', at_ + 1);
    if (text_[at_] != '[' || second == std::string::npos || text_[second] != '[') {
      return std::nullopt;
    }
    const std::string closing = "]" + std::string(second - at_ - 1, '=') + "]";
    const size_t end = text_.find(closing, second);
    if (end == std::string::npos) {
      Fail("a bracket that opens here or below is never closed");
    }
    at_ = end + closing.size();
    return text_.substr(second + 1, end - second - 1);
  }

  void SkipBlanks() {
    while (std::isspace(static_cast<unsigned char>(text_[at_])) != 0 || text_[at_] == '#') {
      if (text_[at_++] == '#' && !Bracketed()) {
        at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
      }
    }
  }

  static char Unescaped(char c) { return c == 't' ? '\t' : c == 'r' ? '\r' : c == 'n' ? '\n' : c; }

  // Up to a blank or a parenthesis outside quotes. Quotes that open the word are dropped.
  std::string Word() {
    const bool is_quoted = text_[at_] == '"';
    bool is_inside = false;
    std::string word;
    while (is_inside || (at_ < text_.size() &&
                         std::string_view(" \t\r\n()#").find(text_[at_]) == std::string::npos)) {
      const char c = Take();
      if (c == '\\') {
        at_ += text_[at_] == '\r' ? 1 : 0;
        const char escaped = Take();
        word.append(escaped == '\n' ? 0 : 1, Unescaped(escaped));
      } else {
        is_inside = is_inside != (c == '"');
        word.append(c == '"' && is_quoted ? 0 : 1, c);
      }
    }
    return word;
  }

  Words Argument() {
    if (const auto literal = Bracketed()) {
      return {*literal};
    }
    const bool is_quoted = text_[at_] == '"';
    std::string word = Word();
    // From the right, so that inner references come first.
    for (size_t start = word.size(); start-- > 0;) {
      const size_t end = word.compare(start, 2, "${") == 0 ? word.find('}', start) : word.npos;
      const auto found = end == std::string::npos
                             ? variables_.end()
                             : variables_.find(word.substr(start + 2, end - start - 2));
      if (found != variables_.end()) {
        expanded_bytes_ += found->second.size();
        if (expanded_bytes_ > kMostExpandedBytes) {
          Fail(fmt::format("the variables expand to more than {} MiB", kMostExpandedBytes >> 20));
        }
        word.replace(start, end + 1 - start, found->second);
      }
    }
    return is_quoted ? Words{word} : Split(word, ';');
  }

  fs::path file_;
  std::string text_;
  const CmakeVariables& variables_;
  size_t at_ = 0;
  size_t expanded_bytes_ = 0;
  int line_ = 1;
};

// One if() and its later branches.
struct Choice {
  bool is_possible = true;
  bool is_certain = true;
  bool was_taken = false;
  bool may_have_been_taken = false;

  void Enter(std::optional<bool> condition) {
    is_possible = !was_taken && condition != false;
    is_certain = !may_have_been_taken && condition == true;
    was_taken = was_taken || condition == true;
    may_have_been_taken = may_have_been_taken || is_possible;
  }
};

void Assign(const CmakeCall& call, CmakeVariables& variables) {
  const Words& words = call.arguments;
  if (call.name == "set" && !words.empty()) {
    const auto end = std::ranges::find(words.begin() + 1, words.end(), "CACHE");
    variables[words[0]] = Join({words.begin() + 1, end}, ";");
  } else if (call.name == "list" && words.size() > 2 && words[0] == "APPEND") {
    std::string& list = variables[words[1]];
    list += (list.empty() ? "" : ";") + Join({words.begin() + 2, words.end()}, ";");
  }
}

}  // namespace

std::vector<CmakeCall> ReadCmakeCalls(const fs::path& file, CmakeVariables& variables) {
  variables["CMAKE_CURRENT_SOURCE_DIR"] = variables["CMAKE_CURRENT_LIST_DIR"] =
      fs::absolute(file).parent_path();
  std::vector<CmakeCall> calls;
  std::vector<Choice> choices;
  Reader reader(file, variables);
  while (std::optional<CmakeCall> call = reader.Next()) {
    if (call->name == "if") {
      choices.emplace_back().Enter(EvaluateCmakeCondition(call->arguments, variables));
    } else if (call->name == "elseif" || call->name == "else" || call->name == "endif") {
      if (choices.empty()) {
        Refuse("{}:{}: {}() has no if()", Shown(file), call->line, call->name);
      }
      if (call->name == "endif") {
        choices.pop_back();
      } else {
        choices.back().Enter(
            call->name == "else" ? true : EvaluateCmakeCondition(call->arguments, variables));
      }
    } else if (std::ranges::all_of(choices, &Choice::is_possible)) {
      call->is_certain = std::ranges::all_of(choices, &Choice::is_certain);
      Assign(*call, variables);
      calls.push_back(std::move(*call));
    }
  }
  return calls;
}

}  // namespace ksan::opcheck
