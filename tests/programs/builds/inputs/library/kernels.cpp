#include "kernel_operator.h"
#include "tiling.h"

#if defined(__NPU_HOST__) != defined(ON_HOST)
#error "a forwarded option belongs to the host side alone"
#endif

extern "C" __global__ __aicore__ void measure(GM_ADDR out, GM_ADDR workspace, Tiling tiling) {
  auto* values = reinterpret_cast<__gm__ int64_t*>(out);
  values[0] = workspace - GetSysWorkSpacePtr();
  values[1] = SCALE * (tiling.first + tiling.second + tiling.third);
}

void Measure(void* stream, uint8_t* out, void* workspace) {
  measure<<<1, nullptr, stream>>>(out, workspace, {100, 20, 3});
}

__global__ __aicore__ void idle(GM_ADDR workspace, GM_ADDR tiling);

void Idle(void* stream, void* workspace) {
  idle<<<1, nullptr, stream>>>(workspace, nullptr);
  idle<<<1, nullptr, stream>>>(nullptr, nullptr);
}

__global__ __aicore__ void idle(GM_ADDR /*workspace*/, GM_ADDR /*tiling*/) {}
