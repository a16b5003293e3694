#include "sdk/opcheck/cmake_regex.h"

#include <algorithm>
#include <cctype>
#include <regex>

namespace ksan::opcheck {
namespace {

// std::regex works by recursion.
constexpr size_t kLongest = 1024;

std::string Literal(char c) {
  return std::ispunct(static_cast<unsigned char>(c)) != 0 ? std::string{'\\', c} : std::string{c};
}

// Takes what follows a '[' from `rest`. A backslash is plain here, and so is a leading ']'.
std::optional<std::string> TakeBrackets(std::string_view& rest) {
  const size_t first = rest.starts_with('^') ? 1 : 0;
  const size_t end = rest.find(']', first + 1);
  if (end == rest.npos) {
    return std::nullopt;
  }
  std::string brackets = first != 0 ? "[^" : "[";
  for (size_t at = first; at < end; ++at) {
    const bool is_range = rest[at] == '-' && at != first && at + 1 != end;
    brackets += is_range ? "-" : Literal(rest[at]);
  }
  rest.remove_prefix(end + 1);
  return brackets + "]";
}

// Takes one character, escape or pair of brackets from `rest`.
std::optional<std::string> TakePiece(std::string_view& rest) {
  const char c = rest.front();
  rest.remove_prefix(1);
  if (c == '[') {
    return TakeBrackets(rest);
  }
  if (c == '\\') {
    if (rest.empty()) {
      return std::nullopt;
    }
    const char escaped = rest.front();
    rest.remove_prefix(1);
    return Literal(escaped);
  }
  // "(?" and "*?" are errors to CMake, and would mean something in ECMAScript.
  if (rest.starts_with('?') && std::string_view("(*+?").find(c) != std::string_view::npos) {
    return std::nullopt;
  }
  if (c == '.') {
    return "[\\s\\S]";
  }
  return std::string_view("^$*+?|()").find(c) != std::string_view::npos ? std::string{c}
                                                                        : Literal(c);
}

}  // namespace

std::optional<bool> CmakeRegexFinds(const std::string& pattern, const std::string& text) try {
  if (std::max(pattern.size(), text.size()) > kLongest) {
    return std::nullopt;
  }
  std::string ecmascript;
  for (std::string_view rest = pattern; !rest.empty();) {
    const std::optional<std::string> piece = TakePiece(rest);
    if (!piece) {
      return std::nullopt;
    }
    ecmascript += *piece;
  }
  // Without libstdc++'s own flag, a pattern such as (a*)*b takes exponential time.
  return std::regex_search(
      text, std::regex(ecmascript, std::regex::ECMAScript | std::regex_constants::__polynomial));
} catch (const std::regex_error&) {
  return std::nullopt;
}

}  // namespace ksan::opcheck
