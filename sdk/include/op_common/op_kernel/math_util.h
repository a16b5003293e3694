// Rounding of sizes in kernels.
#pragma once

#include "kernel_operator.h"

namespace Ops::Base {

template <typename T>
__aicore__ inline T FloorDiv(T dividend, T divisor) {
  return dividend / divisor;
}

template <typename T>
__aicore__ inline T CeilDiv(T dividend, T divisor) {
  return dividend / divisor + (dividend % divisor > 0 ? 1 : 0);
}

template <typename T>
__aicore__ inline T FloorAlign(T value, T unit) {
  return value - value % unit;
}

template <typename T>
__aicore__ inline T CeilAlign(T value, T unit) {
  return Base::CeilDiv(value, unit) * unit;
}

}  // namespace Ops::Base
