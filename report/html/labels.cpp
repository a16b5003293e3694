#include "report/html/labels.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>

#include "report/names.h"

namespace ksan::report::html {

int WidthOf(std::string_view text, Font font) {
  constexpr int kPercentOfSize = 61;  // The widest of the usual fonts.
  const int columns = llvm::sys::unicode::columnWidthUTF8(text);
  return (columns < 0 ? static_cast<int>(text.size()) : columns) * static_cast<int>(font) *
         kPercentOfSize / 100;
}

std::string Fitted(std::string_view text, Font font, int width) {
  constexpr size_t kShortest = 3;
  std::string whole = Printable(text);
  if (WidthOf(whole, font) <= width) {
    return whole;
  }
  size_t kept = 0;
  for (size_t next = 0; next < whole.size() && WidthOf(whole.substr(0, next) + "…", font) <= width;
       next += llvm::getNumBytesForUTF8(whole[next])) {
    kept = next;
  }
  return kept < kShortest ? "" : whole.substr(0, kept) + "…";
}

bool LabelRoom::Take(int left, int right, int y) {
  constexpr int kSpace = 4;
  const bool is_free = std::ranges::none_of(taken_, [&](const Taken& other) {
    return other.y == y && left < other.right + kSpace && other.left < right + kSpace;
  });
  if (is_free) {
    taken_.push_back({left, right, y});
  }
  return is_free;
}

}  // namespace ksan::report::html
