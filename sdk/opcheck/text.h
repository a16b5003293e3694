// Small things that every part of `ksan op` does with text.
#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sdk/operator/error.h"

namespace ksan::opcheck {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

template <typename... Values>
[[noreturn]] void Refuse(fmt::format_string<Values...> text, Values&&... values) {
  throw op::Error(ACLNN_ERR_PARAM_INVALID, text, std::forward<Values>(values)...);
}

std::string Trimmed(std::string_view text);
std::string LowerCase(std::string text);
// The trimmed pieces; none for a blank text.
Words Split(std::string_view text, char separator);
std::string Join(const Words& words, std::string_view separator);
void Append(Words& words, const Words& more);

// Both take the whole text or nothing. A long double holds every 64-bit integer.
std::optional<int64_t> ToInteger(std::string_view text);
std::optional<long double> ToNumber(std::string_view text);

// A command that a shell reads back as these words.
std::string ShellCommand(const Words& words);
// Relative to the working folder, if the path is under it.
std::string Shown(const fs::path& path);
// Without a byte-order mark.
std::string ReadUserText(const fs::path& path);

// Prints a line of ksan op's own account, to stdout unless a report has taken that.
void Say(std::string_view line);
void SayToStderr();
void SayError(std::string_view text);

}  // namespace ksan::opcheck
