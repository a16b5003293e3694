// What the calls of the advanced API share. Each describes itself to the runtime, whose recipe of
// that name checks it, computes it and orders it as the device's series of instructions does.
#pragma once

#include "kernel_tiling/kernel_tiling.h"
#include "ksan/abi/advanced.h"
#include "ksan/ascendc/pipe.h"
#include "ksan/ascendc/tensor.h"
#include "ksan/intrinsics/elementwise_call.h"

namespace ksan {

template <typename T>
using Ref = const AscendC::LocalTensor<T>&;

// The scratch of a call that is given none.
__aicore__ inline AscendC::LocalTensor<uint8_t> FreeSpace() {
  using namespace AscendC;
  if (GetTPipePtr() == nullptr) {
    return {KSAN_FREE_SPACE, TPosition::LCM, 0, 0};
  }
  LocalTensor<uint8_t> space;
  PopStackBuffer<uint8_t, TPosition::LCM>(space);
  return space;
}

// Holds the place of a tensor that a form of a call lacks.
struct NoTensor {};

class Series {
 public:
  template <typename... Tensors>
  __aicore__ explicit Series(const char* name, const Tensors&... tensors) : call_{name} {
    KsanSeriesTensor* next = call_.tensors;
    (Describe(tensors, *next++), ...);
  }

  __aicore__ Series& Without(int tensor, bool is_absent) {
    call_.tensors[tensor].is_given = is_absent ? 0 : 1;
    return *this;
  }
  __aicore__ Series& Rows(uint32_t rows, uint32_t columns, uint32_t used_columns) {
    call_.rows = rows;
    call_.columns = columns;
    call_.used_columns = used_columns;
    return *this;
  }
  __aicore__ Series& Rows(uint32_t rows, uint32_t columns) { return Rows(rows, columns, columns); }
  __aicore__ Series& Count(uint32_t count) { return Rows(1, count); }
  __aicore__ Series& Planned(uint32_t rows) {
    call_.planned_rows = rows;
    return *this;
  }
  template <typename... Integers>
  __aicore__ Series& Extents(Integers... extents) {
    uint32_t* next = call_.extents;
    ((*next++ = static_cast<uint32_t>(extents)), ...);
    return *this;
  }
  template <typename... Numbers>
  __aicore__ Series& Scalars(Numbers... scalars) {
    float* next = call_.scalars;
    ((*next++ = static_cast<float>(scalars)), ...);
    return *this;
  }
  template <typename T>
  __aicore__ Series& Element(T value) {
    call_.element = BitsOf(value);
    return *this;
  }
  __aicore__ Series& Flag(KsanSeriesFlag flag, bool is_set = true) {
    call_.flags |= is_set ? flag : 0;
    return *this;
  }
  __aicore__ Series& Reusing(bool is_set) { return Flag(KSAN_SERIES_REUSES_SOURCE, is_set); }

  __aicore__ void Run(Ref<uint8_t> scratch = {}) {
    if ASCEND_IS_NOT_AIC {
      call_.scratch = scratch.view();
      ksan_series(&call_);
    }
  }

 private:
  template <typename T>
  __aicore__ static void Describe(Ref<T> tensor, KsanSeriesTensor& described) {
    described = {tensor.view(), TypeOf<T>(), 1};
  }
  __aicore__ static void Describe(NoTensor, KsanSeriesTensor&) {}

  KsanSeries call_;
};

}  // namespace ksan
