#include "sdk/opcheck/text.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdio>

#include "sdk/opbuild/tools.h"

namespace ksan::opcheck {
namespace {

bool says_to_stderr = false;

std::string Quoted(const std::string& word) {
  const bool is_plain = !word.empty() && std::ranges::all_of(word, [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-+=.,/:@").find(c) != std::string_view::npos;
  });
  if (is_plain) {
    return word;
  }
  std::string quoted = "'";
  for (const char c : word) {
    quoted += c == '\'' ? "'\\''" : std::string(1, c);
  }
  return quoted + "'";
}

}  // namespace

std::string Trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(kBlanks) + 1));
}

std::string LowerCase(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
  return text;
}

Words Split(std::string_view text, char separator) {
  Words pieces;
  if (Trimmed(text).empty()) {
    return pieces;
  }
  for (size_t start = 0; start <= text.size();) {
    const size_t end = std::min(text.find(separator, start), text.size());
    pieces.push_back(Trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  return pieces;
}

std::string Join(const Words& words, std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < words.size(); ++i) {
    text.append(i == 0 ? "" : separator).append(words[i]);
  }
  return text;
}

void Append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

std::optional<int64_t> ToInteger(std::string_view text) {
  int64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

std::optional<long double> ToNumber(std::string_view text) {
  const std::string whole(text);
  char* end = nullptr;
  const long double number = std::strtold(whole.c_str(), &end);
  return !whole.empty() && *end == '\0' ? std::optional(number) : std::nullopt;
}

std::string ShellCommand(const Words& words) {
  Words quoted(words.size());
  std::ranges::transform(words, quoted.begin(), Quoted);
  return Join(quoted, " ");
}

std::string Shown(const fs::path& path) {
  const fs::path relative = fs::absolute(path).lexically_proximate(fs::current_path());
  return *relative.begin() == ".." ? path : relative;
}

std::string ReadUserText(const fs::path& path) {
  constexpr std::string_view kMark = "\xef\xbb\xbf";
  const std::string text = op::ReadText(path);
  if (text.find('\0') != std::string::npos) {
    Refuse("'{}' is not UTF-8 text; if it is UTF-16, save it as UTF-8", Shown(path));
  }
  return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

void Say(std::string_view line) {
  std::FILE* stream = says_to_stderr ? stderr : stdout;
  std::fputs(fmt::format("[ksan op] {}\n", line).c_str(), stream);
  std::fflush(stream);
}

void SayToStderr() { says_to_stderr = true; }

void SayError(std::string_view text) {
  std::fflush(stdout);
  std::fputs(fmt::format("[ksan op] ERROR: {}\n", text).c_str(), stderr);
}

}  // namespace ksan::opcheck
