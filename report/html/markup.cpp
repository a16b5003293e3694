#include "report/html/markup.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

#include "report/names.h"

namespace ksan::report::html {

std::string Escaped(std::string_view text) {
  const auto is_plain = [](char c) {
    return llvm::isPrint(c) && c != '&' && c != '<' && c != '>' && c != '"' && c != '\'';
  };
  if (std::ranges::all_of(text, is_plain)) {
    return std::string(text);
  }
  std::string escaped;
  llvm::raw_string_ostream stream(escaped);
  llvm::printHTMLEscaped(Printable(text), stream);
  return escaped;
}

}  // namespace ksan::report::html
