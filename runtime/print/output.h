#pragma once

#include <cstdio>
#include <string_view>

namespace ksan::runtime {

// Flushed, so that it keeps its place among the lines that ksan prints.
inline void Emit(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

}  // namespace ksan::runtime
