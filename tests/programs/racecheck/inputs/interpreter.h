// The kernel that runs a random program.
#pragma once

#include <algorithm>

#include "host.h"
#include "kernel_operator.h"
#include "oracle.h"

namespace random_programs {

constexpr uint32_t kMostCores = 4;
constexpr uint32_t kResultBytes = kGmBytes + kMostCores * kUbBytes;

struct Flattened {
  Step steps[Oracle::kMostSteps];
  uint16_t ends[kMostCores];
};

__aicore__ inline pipe_t PipeOf(Unit unit) {
  return unit == kScalar   ? PIPE_S
         : unit == kVector ? PIPE_V
         : unit == kLoader ? PIPE_MTE2
                           : PIPE_MTE3;
}

__aicore__ inline __ubuf__ float* InUb(Operand operand) {
  return reinterpret_cast<__ubuf__ float*>(uintptr_t{operand.address});
}

// Intrinsics, since the compiler puts no synchronisation around them.
__aicore__ inline void Access(const Step& step, GM_ADDR gm, float& scalar) {
  const uint32_t padded = (step.length + 31) / 32 * 32;
  if (step.op == Op::kLoad) {
    copy_gm_to_ubuf_align_b32(InUb(step.to), gm + step.from.address, 0, step.bursts, step.length, 0,
                              0, step.from.stride - step.length, (step.to.stride - padded) / 32);
  } else if (step.unit == kStorer) {
    step.op == Op::kAtomicStore ? set_atomic_add() : set_atomic_none();
    copy_ubuf_to_gm_align_b32(gm + step.to.address, InUb(step.from), 0, step.bursts, step.length, 0,
                              0, (step.from.stride - padded) / 32, step.to.stride - step.length);
  } else if (step.op == Op::kCompute) {
    set_vector_mask(0, step.mask);
    vabs(InUb(step.to), InUb(step.from), step.bursts, 1, 1, step.to.stride / 32,
         step.from.stride / 32);
  } else if (step.op == Op::kFill) {
    set_vector_mask(0, step.mask);
    vector_dup(InUb(step.to), ++scalar, step.bursts, 1, 1, step.to.stride / 32, 0);
  } else if (step.op == Op::kScalarRead) {
    scalar += *InUb(step.from);
  } else {
    *InUb(step.to) = ++scalar;
  }
}

// Each core's UB ends up after the program's own GM.
__global__ __mix__(0, 1) void interpret(Flattened program, GM_ADDR gm) {
  const int64_t core = get_block_idx();
  float scalar = static_cast<float>(core);
  set_atomic_f32();
  for (uint32_t i = core == 0 ? 0 : program.ends[core - 1]; i < program.ends[core]; ++i) {
    const Step& step = program.steps[i];
    switch (step.op) {
      case Op::kSet:
        set_flag(PipeOf(step.unit), PipeOf(step.peer), step.id);
        break;
      case Op::kWait:
        wait_flag(PipeOf(step.peer), PipeOf(step.unit), step.id);
        break;
      case Op::kBarrier:
        pipe_barrier(PipeOf(step.unit));
        break;
      case Op::kBarrierAll:
        pipe_barrier(PIPE_ALL);
        break;
      case Op::kCrossSet:
        ffts_cross_core_sync(PipeOf(step.unit), 1 | step.id << 8);
        break;
      case Op::kCrossWait:
        wait_flag_dev(step.id);
        break;
      default:
        Access(step, gm, scalar);
    }
  }
  pipe_barrier(PIPE_ALL);
  set_atomic_none();
  copy_ubuf_to_gm(gm + kGmBytes + core * kUbBytes, InUb({}), 0, 1, kUbBytes / 32, 0, 0);
}

// `gm` holds kResultBytes.
inline void Run(const Program& program, const test::Device& device, uint8_t* gm) {
  Flattened flattened{};
  Step* end = flattened.steps;
  for (size_t core = 0; core < program.size(); ++core) {
    end = std::copy(program[core].begin(), program[core].end(), end);
    flattened.ends[core] = end - flattened.steps;
  }
  interpret<<<program.size(), nullptr, device.stream>>>(flattened, gm);
  device.Wait();
}

}  // namespace random_programs
