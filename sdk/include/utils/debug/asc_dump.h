// Prints the elements at a pointer, as DumpTensor does for a tensor.
#pragma once

#include "kernel_operator.h"

namespace ksan {

// Stands in for a tensor.
template <typename T>
struct DumpedPointer {
  KsanSpace space;
  T* pointer;

  __aicore__ T* GetPhyAddr() const { return pointer; }
};

template <typename T>
__aicore__ inline KsanSpace DumpedSpace(const DumpedPointer<T>& dumped) {
  return dumped.space;
}

}  // namespace ksan

#define KSAN_DEFINE_DUMP(name, qualifier, space)                                              \
  template <typename T>                                                                       \
  static __aicore__ inline void name(qualifier T* input, uint32_t desc, uint32_t dump_size) { \
    const ksan::DumpedPointer<qualifier T> dumped{space, input};                              \
    ksan::DumpElements<std::remove_cv_t<T>>(dumped, desc, 0, dump_size);                      \
  }
#define KSAN_DEFINE_DUMPS(name, qualifier, space) \
  KSAN_DEFINE_DUMP(asc_dump, qualifier, space)    \
  KSAN_DEFINE_DUMP(name, qualifier, space)

KSAN_DEFINE_DUMPS(asc_dump_gm, __gm__, KSAN_GM)
KSAN_DEFINE_DUMPS(asc_dump_ubuf, __ubuf__, KSAN_UB)
KSAN_DEFINE_DUMPS(asc_dump_l1buf, __cbuf__, KSAN_L1)
KSAN_DEFINE_DUMPS(asc_dump_cbuf, __cc__, KSAN_L0C)
#undef KSAN_DEFINE_DUMPS
#undef KSAN_DEFINE_DUMP
