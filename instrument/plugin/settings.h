// What ksan-cc tells the plugin. The frontend fills it in, and the IR passes read it.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/abi/compiler.h"

namespace ksan::plugin {

enum class Side {
  kHost,
  kVector,
  // Emits nothing: it learns whether a kernel of no declared type has code for cube cores.
  kCubeProbe
};

struct Settings {
  Side side = Side::kHost;
  uint32_t arch = 0;
  uint32_t build_flags = 0;
  bool relocatable = false;
  // Host code may call a kernel like a function, as ICPU_RUN_KF does.
  bool cpu_debug = false;
  // The folder for aclrtlaunch_*.h. Empty unless the source belongs to a kernel library.
  std::string launch_headers;
  std::string bundled_headers;
  // Tells this file's static kernels from those of other files.
  std::string unit;
  // Where the vector pass leaves its code sites for the cube probe.
  std::string sites_file;
  // Found while lexing.
  bool user_tests_core_type = false;

  bool sanitized() const { return (build_flags & KSAN_BUILD_SANITIZED) != 0; }
};

// clang gives a frontend plugin and a pass plugin no channel but their common library.
inline Settings& CurrentSettings() {
  static Settings settings;
  return settings;
}

}  // namespace ksan::plugin
