// `dst = src0 + src1` and its like, on whole tensors.
#pragma once

#include "ksan/ascendc/vector_binary.h"
#include "ksan/ascendc/vector_compare.h"

namespace ksan {

// What an operator gives. LocalTensor's assignment runs it, once the destination is known.
template <typename Compute>
struct TensorExpression {
  Compute assign_to;
};
template <typename Compute>
TensorExpression(Compute) -> TensorExpression<Compute>;

}  // namespace ksan

namespace AscendC {

#define KSAN_TENSOR_OPERATOR(symbol, Name, ...)                                                    \
  template <typename T>                                                                            \
  __aicore__ inline auto operator symbol(const LocalTensor<T>& src0, const LocalTensor<T>& src1) { \
    return ksan::TensorExpression{[&](const auto& dst) { Name(dst, src0, src1, __VA_ARGS__); }};   \
  }

KSAN_TENSOR_OPERATOR(+, Add, dst.GetSize())
KSAN_TENSOR_OPERATOR(-, Sub, dst.GetSize())
KSAN_TENSOR_OPERATOR(*, Mul, dst.GetSize())
KSAN_TENSOR_OPERATOR(/, Div, dst.GetSize())
KSAN_TENSOR_OPERATOR(&, And, dst.GetLength() / sizeof(uint16_t))
KSAN_TENSOR_OPERATOR(|, Or, dst.GetLength() / sizeof(uint16_t))
KSAN_TENSOR_OPERATOR(<, Compare, CMPMODE::LT, src0.GetSize())
KSAN_TENSOR_OPERATOR(>, Compare, CMPMODE::GT, src0.GetSize())
KSAN_TENSOR_OPERATOR(==, Compare, CMPMODE::EQ, src0.GetSize())
KSAN_TENSOR_OPERATOR(<=, Compare, CMPMODE::LE, src0.GetSize())
KSAN_TENSOR_OPERATOR(>=, Compare, CMPMODE::GE, src0.GetSize())
KSAN_TENSOR_OPERATOR(!=, Compare, CMPMODE::NE, src0.GetSize())
#undef KSAN_TENSOR_OPERATOR

}  // namespace AscendC
