#include "runtime/cube/fractal.h"

namespace ksan::runtime {

KSAN_API void ksan_cube_set_register(KsanCubeRegister which, uint64_t value) {
  Core& core = Core::Current();
  if (!core.is_cube()) {
    return;
  }
  core.modes().cube.registers.at(which) = value;
  if (which == KSAN_FIXPIPE_CONFIG && Field(value, 63, 1) != 0) {
    core.ClearUnitFlags();
  }
}

KSAN_API uint64_t ksan_cube_register(KsanCubeRegister which) {
  return Core::Current().modes().cube.registers.at(which);
}

}  // namespace ksan::runtime
