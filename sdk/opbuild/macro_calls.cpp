#include "sdk/opbuild/macro_calls.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "graph/utils/type_utils.h"
#include "sdk/operator/error.h"

namespace ksan::op {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

bool IsWordPart(unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }

std::string_view Trim(std::string_view text, std::string_view around = kBlanks) {
  const size_t first = text.find_first_not_of(around);
  return first == text.npos ? "" : text.substr(first, text.find_last_not_of(around) + 1 - first);
}

// Takes a word, a number, a literal or one character from the front of `text`.
std::string_view TakeToken(std::string_view& text) {
  const char first = text.front();
  size_t end = 1;
  if (first == '"' || first == '\'') {
    while (end < text.size() && text[end] != first && text[end] != '\n') {
      end += text[end] == '\\' ? 2 : 1;
    }
    ++end;
  } else if (IsWordPart(first)) {
    const bool is_number = std::isdigit(static_cast<unsigned char>(first)) != 0;
    while (end < text.size() && (IsWordPart(text[end]) || (is_number && text[end] == '\''))) {
      ++end;
    }
  }
  const std::string_view token = text.substr(0, end);
  text.remove_prefix(token.size());
  return token;
}

std::vector<std::string> TakeArguments(std::string_view& text) {
  std::vector<std::string> arguments;
  const size_t open = text.find_first_not_of(kBlanks);
  if (open == text.npos || text[open] != '(') {
    return arguments;
  }
  text.remove_prefix(open + 1);
  std::string current;
  for (int depth = 1; depth > 0 && !text.empty();) {
    const std::string_view token = TakeToken(text);
    depth += (token == "(" ? 1 : 0) - (token == ")" ? 1 : 0);
    if (depth > 1 || (depth == 1 && token != ",")) {
      current += token == "\n" ? " " : token;
    } else if (depth == 1 || !Trim(current).empty()) {
      arguments.emplace_back(Trim(current));
      current.clear();
    }
  }
  return arguments;
}

}  // namespace

std::string MacroCall::Joined() const { return fmt::format("{}", fmt::join(arguments, ", ")); }

std::vector<MacroCall> FindMacroCalls(std::string_view text,
                                      const std::vector<std::string_view>& prefixes) {
  std::vector<MacroCall> calls;
  while (!text.empty()) {
    const std::string_view token = TakeToken(text);
    if (std::ranges::any_of(prefixes, [&](auto prefix) { return token.starts_with(prefix); })) {
      calls.push_back({std::string(token), TakeArguments(text)});
    }
  }
  return calls;
}

uint64_t ParseConstant(std::string_view text, std::string_view macro) {
  std::string word(Trim(text, " \t()"));
  if (word == "true" || word == "false") {
    return word == "true" ? 1 : 0;
  }
  if (word.starts_with("C_DT_")) {
    return ge::TypeUtils::SerialStringToDataType(word.substr(2));
  }
  if (constexpr std::string_view kFormat = "C_FORMAT_"; word.starts_with(kFormat)) {
    return ge::TypeUtils::SerialStringToFormat(word.substr(kFormat.size()));
  }
  std::erase(word, '\'');
  const bool is_binary = word.starts_with("0b") || word.starts_with("0B");
  char* end = nullptr;
  const uint64_t value = std::strtoull(word.c_str() + (is_binary ? 2 : 0), &end, is_binary ? 2 : 0);
  if (end == word.c_str() || !Trim(end, "uUlL").empty()) {
    throw Error(ACLNN_ERR_INNER, "{} is given '{}', but needs a number or a macro that is one",
                macro, text);
  }
  return value;
}

}  // namespace ksan::op
