// Checks that a tensor lies in the memory that a cube core's call needs.
#pragma once

#include "ksan/ascendc/tensor.h"

namespace ksan {

// On a vector core the cube core's calls do nothing, whatever they are given.
inline constexpr bool kOnCube = g_coreType == AscendC::AIC;
inline constexpr bool kIs3510 = KSAN_ARCH == 3510;

__aicore__ inline void RefuseOn3510(const char* call) {
  if constexpr (kIs3510 && kOnCube) {
    ksan_unsupported(call);
  }
}

template <typename T>
__aicore__ inline KsanSpace SpaceOf(const AscendC::LocalTensor<T>& tensor) {
  return static_cast<KsanSpace>(tensor.view().space);
}

// False if the call is to do nothing. A tensor with no memory passes, for the access to report it.
template <typename T>
__aicore__ inline bool Expect(const AscendC::LocalTensor<T>& tensor, KsanSpace space,
                              const char* otherwise) {
  const bool fits = SpaceOf(tensor) == space || tensor.GetPhyAddr() == KSAN_UNBOUND_ADDRESS;
  if (kOnCube && !fits) {
    ksan_invalid_parameter(otherwise);
  }
  return kOnCube && fits;
}

template <typename T>
__aicore__ inline bool ExpectL1Source(const AscendC::LocalTensor<T>& tensor) {
  return Expect(tensor, KSAN_L1, "the source must lie in L1 (A1, B1 or C1)");
}

template <typename T>
__aicore__ inline KsanSpace FactorSpaceOf(const AscendC::LocalTensor<T>& tensor) {
  return SpaceOf(tensor) == KSAN_L0B ? KSAN_L0B : KSAN_L0A;
}

template <typename T>
__aicore__ inline bool ExpectFactor(const AscendC::LocalTensor<T>& tensor) {
  return Expect(tensor, FactorSpaceOf(tensor), "the destination must lie in L0A (A2) or L0B (B2)");
}

template <typename T>
__aicore__ inline bool ExpectFactorOrL1(const AscendC::LocalTensor<T>& tensor) {
  return Expect(tensor, SpaceOf(tensor) == KSAN_L1 ? KSAN_L1 : FactorSpaceOf(tensor),
                "the destination must lie in L1 (A1 or B1), L0A (A2) or L0B (B2)");
}

}  // namespace ksan
