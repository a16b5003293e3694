// What ksan-cc tells the plugin. The frontend fills it in, and the IR passes read it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/abi/compiler.h"

namespace ksan::plugin {

enum class Side { kHost, kVector, kCube };

struct Settings {
  Side side = Side::kHost;
  uint32_t arch = 0;
  uint32_t build_flags = 0;
  bool relocatable = false;
  // Host code may call a kernel like a function, as ICPU_RUN_KF does.
  bool cpu_debug = false;
  // The folder for aclrtlaunch_*.h. Empty unless the source belongs to a kernel library.
  std::string launch_headers;
  // These end in a slash.
  std::string bundled_headers;
  std::vector<std::string> vendor_headers;
  // Tells this file's static kernels from those of other files.
  std::string unit;
  // The vector pass writes this file if a cube pass must follow, and that pass reads it. Empty if
  // the pass stands alone.
  std::string plan_file;
  // Whether a kernel that declares no type may get cores of the other pass.
  bool infers_cores = true;
  // Found while lexing.
  bool user_tests_core_type = false;

  bool on_device() const { return side != Side::kHost; }
  bool sanitized() const { return (build_flags & KSAN_BUILD_SANITIZED) != 0; }
};

// clang gives a frontend plugin and a pass plugin no channel but their common library.
inline Settings& CurrentSettings() {
  static Settings settings;
  return settings;
}

}  // namespace ksan::plugin
