#pragma once

#include <cstdio>
#include <string_view>

#include "runtime/core/core.h"

namespace ksan::runtime {

// Flushed, so that it keeps its place among the lines that ksan prints.
inline void Emit(Core& core, std::string_view text) {
  core.TakeTurn();
  core.machine().HideProgress();
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

}  // namespace ksan::runtime
