// Prints tensors and time stamps. A dump is no access, and orders nothing.
#pragma once

#include "ksan/ascendc/data_copy.h"
#include "ksan/ascendc/system.h"
#include "utils/debug/asc_assert.h"
#include "utils/debug/asc_printf.h"

namespace ksan {

template <typename T>
__aicore__ inline KsanSpace DumpedSpace(const AscendC::LocalTensor<T>& tensor) {
  return static_cast<KsanSpace>(tensor.view().space);
}

template <typename T>
__aicore__ constexpr KsanSpace DumpedSpace(const AscendC::GlobalTensor<T>& /*tensor*/) {
  return KSAN_GM;
}

template <typename T, typename Tensor>
static __aicore__ inline void DumpElements([[maybe_unused]] const Tensor& tensor,
                                           [[maybe_unused]] uint32_t label,
                                           [[maybe_unused]] uint32_t first,
                                           [[maybe_unused]] uint32_t count,
                                           [[maybe_unused]] const AscendC::ShapeInfo& shape = {}) {
#if KSAN_DUMP_ON
  using Element = AscendC::PrimT<T>;
  static_assert(!kIsOneOf<Element, AscendC::int4b_t>, "DumpTensor does not take int4b_t");
  constexpr bool kIsBool = kIsOneOf<Element, bool>;
  const KsanDump dump = {Address(tensor.GetPhyAddr()) + uint64_t{first} * sizeof(Element),
                         DumpedSpace(tensor),
                         TypeOf<std::conditional_t<kIsBool, uint8_t, Element>>(),
                         kIsBool,
                         label,
                         count,
                         shape.shapeDim,
                         shape.shape};
  ksan_dump(&dump);
#endif
}

}  // namespace ksan

namespace AscendC {

#define KSAN_DUMP_FORMS(Tensor)                                                                  \
  template <typename T>                                                                          \
  static __aicore__ inline void DumpTensor(const Tensor<T>& tensor, uint32_t desc,               \
                                           uint32_t dumpSize, const ShapeInfo& shapeInfo = {}) { \
    ksan::DumpElements<T>(tensor, desc, 0, dumpSize, shapeInfo);                                 \
  }                                                                                              \
  template <typename T>                                                                          \
  static __aicore__ inline void DumpAccChkPoint(const Tensor<T>& tensor, uint32_t index,         \
                                                uint32_t countOff, uint32_t dumpSize) {          \
    ksan::DumpElements<T>(tensor, index, countOff, dumpSize);                                    \
  }

KSAN_DUMP_FORMS(LocalTensor)
KSAN_DUMP_FORMS(GlobalTensor)
#undef KSAN_DUMP_FORMS

[[maybe_unused]] static __aicore__ inline void PrintTimeStamp([[maybe_unused]] uint32_t descId) {
#if defined(ASCENDC_TIME_STAMP_ON)
  ksan_print_time_stamp(descId, GetSystemCycle());
#endif
}

}  // namespace AscendC
