// Finds NAME(arguments) in preprocessed C++, where a scan has left the macro unexpanded.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ksan::op {

struct MacroCall {
  std::string name;
  std::vector<std::string> arguments;  // Trimmed, and without an empty last one.

  // For a type, whose own commas split it.
  std::string Joined() const;
};

// The outermost uses of the names that start with one of `prefixes`, in order. Literals are
// skipped.
std::vector<MacroCall> FindMacroCalls(std::string_view text,
                                      const std::vector<std::string_view>& prefixes);

// An integer literal, true or false, or a C_DT_ or C_FORMAT_ name, in any parentheses. Else throws.
uint64_t ParseConstant(std::string_view text, std::string_view macro);

}  // namespace ksan::op
