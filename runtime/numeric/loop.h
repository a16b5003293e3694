// A loop over lanes that lie side by side: the unit that arithmetic and conversions are made of.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/numeric/float16.h"

namespace ksan::runtime {

// An array that is read either is `to`, lane for lane, or lies apart from it.
struct Run {
  std::byte* to;
  const std::byte* first;
  const std::byte* second;
  const std::byte* old;  // The results' earlier values, for operations that accumulate.
  size_t count;
  uint32_t scalar;
  Rounding rounding;
};

using Loop = void (*)(const Run&);

}  // namespace ksan::runtime
