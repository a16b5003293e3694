// Register-level code is not modelled. Its commonest names are declared, so that a program compiles
// unless it calls a vector function.
#pragma once

#include "ksan/intrinsics/types.h"

#define KSAN_REGISTER_LEVEL KSAN_NOT_MODELLED("register-level vector code")

// As a function template it would only fail to match, and the error would not say why.
template <auto function>
KSAN_REGISTER_LEVEL inline constexpr auto asc_vf_call = function;

namespace AscendC {

__aicore__ constexpr uint32_t GetVecLen() { return 256; }

namespace Reg {

enum class MaskPattern { ALL };
struct MaskReg {};
template <typename T>
struct RegTensor {};

template <typename T, auto... pattern, typename... Operands>
KSAN_REGISTER_LEVEL __aicore__ MaskReg CreateMask(Operands&&... operands);
template <typename T, auto... pattern, typename... Operands>
KSAN_REGISTER_LEVEL __aicore__ MaskReg UpdateMask(Operands&&... operands);

#define KSAN_REGISTER_CALL(Name)                                    \
  template <typename T = void, auto... modes, typename... Operands> \
  KSAN_REGISTER_LEVEL __aicore__ void Name(Operands&&... operands);
KSAN_REGISTER_CALL(LoadAlign)
KSAN_REGISTER_CALL(StoreAlign)
KSAN_REGISTER_CALL(Add)
KSAN_REGISTER_CALL(Sub)
KSAN_REGISTER_CALL(Mul)
KSAN_REGISTER_CALL(Div)
#undef KSAN_REGISTER_CALL

}  // namespace Reg
}  // namespace AscendC

#undef KSAN_REGISTER_LEVEL
