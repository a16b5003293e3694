#include "sdk/opgen/code_text.h"

#include <fmt/core.h>

namespace ksan::opgen {
namespace {

constexpr std::string_view kKeywords =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl"
    " concept const consteval constexpr constinit const_cast continue decltype default delete do"
    " double dynamic_cast else enum explicit export extern false float for friend goto half if"
    " inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private"
    " protected public register reinterpret_cast requires restrict return short signed sizeof"
    " static static_assert static_cast struct switch template this thread_local throw true try"
    " typedef typeid typename union unsigned using virtual void volatile while xor xor_eq ";

}  // namespace

std::string StringLiteral(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    const auto code = static_cast<unsigned char>(c);
    if (c == '"' || c == '\\' || c == '?') {
      literal += {'\\', c};
    } else {
      literal += code < ' ' || code > '~' ? fmt::format("\\{:03o}", code) : std::string(1, c);
    }
  }
  return literal + '"';
}

std::string ParameterNames::Add(std::string name) {
  while (kKeywords.find(" " + name + " ") != kKeywords.npos || !taken_.insert(name).second) {
    name += '_';
  }
  return name;
}

}  // namespace ksan::opgen
