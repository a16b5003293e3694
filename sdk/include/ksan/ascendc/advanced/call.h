// What the high-level calls share. On the device each is a series of instructions.
#pragma once

#include "ksan/abi/advanced.h"
#include "ksan/ascendc/tensor.h"
#include "ksan/ascendc/vector_forms.h"

namespace ksan {

// The series has barriers between its steps, on which callers rely.
struct VectorSeries {
  __aicore__ VectorSeries() { pipe_barrier(PIPE_V); }
  __aicore__ ~VectorSeries() { pipe_barrier(PIPE_V); }
  VectorSeries(const VectorSeries&) = delete;
  VectorSeries& operator=(const VectorSeries&) = delete;
};

// A work buffer loses its contents, as far as it is as long as the data.
__aicore__ inline void UseAsScratch(const AscendC::LocalTensor<uint8_t>& buffer, uint64_t bytes) {
  pipe_barrier(PIPE_V);
  ksan_spoil(buffer.GetPhyAddr(), bytes < buffer.GetSize() ? bytes : buffer.GetSize());
}

}  // namespace ksan
