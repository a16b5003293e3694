// The element-wise operations that take more than one vector instruction, or the scalar unit.
#pragma once

#include "ksan/pto/view.h"

namespace ksan::tiles {

AICORE inline void Bitwise(KsanLaneOp op, const View& to, const View& first, const View& second) {
  const View a = first.AsHalfWords();
  Apply(Describe(op, to.AsHalfWords(), a, op == KSAN_LANE_NOT ? 1 : 2), to.AsHalfWords(), a,
        second.AsHalfWords());
}

// The second operand passes through `to`.
AICORE inline void BitwiseWithScalar(KsanLaneOp op, const View& to, const View& from,
                                     uint32_t bits) {
  Fill(to, bits);
  Barrier();
  Bitwise(op, to, from, to);
}

AICORE inline void Xor(const View& to, const View& first, const View& second, const View& scratch) {
  Bitwise(KSAN_LANE_AND, scratch.Like(to), first, second);
  Barrier();
  Bitwise(KSAN_LANE_OR, to, first, second);
  Bitwise(KSAN_LANE_NOT, scratch.Like(to), scratch, scratch);
  Barrier();
  Bitwise(KSAN_LANE_AND, to, to, scratch);
}

// to = first - round(first / second) * second, by way of `quotient`.
AICORE inline void Remainder(const View& to, const View& first, const View& second,
                             const View& quotient, KsanRounding rounding) {
  Binary(KSAN_LANE_DIV, quotient, first, second);
  Barrier();
  Convert(quotient, quotient, rounding);
  Barrier();
  Binary(KSAN_LANE_MUL, quotient, quotient, second);
  Barrier();
  Binary(KSAN_LANE_SUB, to, first, quotient);
  Barrier();
}

// to = first - round(first / divisor) * divisor, likewise.
AICORE inline void Remainder(const View& to, const View& first, float divisor, const View& quotient,
                             KsanRounding rounding) {
  Fill(quotient, BitsOf(divisor));
  Barrier();
  Binary(KSAN_LANE_DIV, quotient, first, quotient);
  Barrier();
  Convert(quotient, quotient, rounding);
  Barrier();
  Unary(KSAN_LANE_MUL, quotient, quotient, BitsOf(divisor));
  Barrier();
  Binary(KSAN_LANE_SUB, to, first, quotient);
  Barrier();
}

// to[line][element] = value_at(line, element).
template <typename T, typename ValueAt>
AICORE inline void ComputeOnScalarUnit(const View& to, ValueAt value_at) {
  OnScalarUnit([&] {
    for (uint32_t line = 0; line < to.lines; ++line) {
      for (uint32_t element = 0; element < to.length; ++element) {
        ElementAt<T>(to, line, element) = static_cast<T>(value_at(line, element));
      }
    }
  });
}

// The integer operations are defined for all operands, since padding may hold anything.
using IntegerOperation = int64_t (*)(int64_t, int64_t);

AICORE constexpr int64_t ShiftLeft(int64_t a, int64_t b) {
  return b < 0 || b > 31 ? 0 : static_cast<int64_t>(static_cast<uint64_t>(a) << b);
}
AICORE constexpr int64_t ShiftRight(int64_t a, int64_t b) {
  return a >> (b < 0 || b > 32 ? 32 : b);
}
AICORE constexpr int64_t Quotient(int64_t a, int64_t b) { return b == 0 ? 0 : a / b; }
AICORE constexpr int64_t FlooredRemainder(int64_t a, int64_t b) {
  return b == 0 ? 0 : (a % b + b) % b;
}
AICORE constexpr int64_t Power(int64_t base, int64_t exponent) {
  if (exponent < 0) {
    return base == 1 || base == -1 ? (exponent % 2 != 0 ? base : 1) : 0;
  }
  uint64_t result = 1;
  for (uint64_t square = base; exponent != 0; exponent /= 2, square *= square) {
    result *= exponent % 2 != 0 ? square : 1;
  }
  return static_cast<int64_t>(result);
}

template <typename T>
AICORE inline int64_t IntegerAt(const View& view, uint32_t line, uint32_t element) {
  return ElementAt<T>(view, line, element);
}
template <typename T>
AICORE inline int64_t IntegerAt(int64_t scalar, uint32_t /*line*/, uint32_t /*element*/) {
  return scalar;
}

// Each operand is a View or a scalar.
template <typename T, typename First, typename Second>
AICORE inline void Integers(IntegerOperation operation, const View& to, const First& first,
                            const Second& second) {
  ComputeOnScalarUnit<T>(to, [&](uint32_t line, uint32_t element) {
    return operation(IntegerAt<T>(first, line, element), IntegerAt<T>(second, line, element));
  });
}

// Where only one source is valid, it is copied. The other must cover `to`.
AICORE inline void Partial(KsanLaneOp op, const View& to, const View& first, const View& second) {
  const auto covers = [&](const View& view) {
    return view.lines >= to.lines && view.length >= to.length;
  };
  if (to.empty()) {
    return;
  }
  if (!covers(first) && !covers(second)) {
    ksan_invalid_parameter("neither source's valid region covers that of dst");
    return;
  }
  const View& small = covers(first) ? second : first;
  if (!covers(small)) {
    Copy(to, covers(first) ? first : second);
    Barrier();
  }
  Binary(op, to.Part(0, 0, Least(to.lines, small.lines), Least(to.length, small.length)), first,
         second);
}

}  // namespace ksan::tiles
