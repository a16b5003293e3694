// The element-wise instructions on tiles. Each works on the valid region of dst.
#pragma once

#include "ksan/pto/compare.h"
#include "ksan/pto/lanewise.h"

// A row of these tables names an instruction, its element types, and what it does with the views
// `to`, `a`, `b`, `c` and `scratch`, whose elements are of type T.
#define KSAN_PLAIN
#define KSAN_PRECISE(algorithm) auto kPrecision = algorithm##Algorithm::DEFAULT,

#define KSAN_TILE_BODY(name, tile_types, types, ...)     \
  KSAN_REQUIRE_TILES(name, tile_types, KSAN_LIST types); \
  using namespace ksan::tiles;                           \
  using T [[maybe_unused]] = ElementOf<Dst>;             \
  KSAN_AWAIT_EVENTS;                                     \
  const View to = RowsOf(dst);                           \
  const View a = RowsOf(src0);                           \
  __VA_ARGS__;                                           \
  return {}

#define KSAN_IN_PIECES(second, ...) \
  InPieces(to, a, second,           \
           [&](const View& to, const View& a, [[maybe_unused]] const View& b) { __VA_ARGS__; })

// NOLINTBEGIN(bugprone-macro-parentheses): `head` begins a list of template parameters.
#define KSAN_TILE_UNARY(head, name, types, ...)                 \
  template <head typename Dst, typename Src, KSAN_EVENT_TYPES>  \
  PTO_INST RecordEvent name(Dst& dst, Src& src0, KSAN_EVENTS) { \
    KSAN_TILE_BODY(name, (Dst, Src), types, __VA_ARGS__);       \
  }

#define KSAN_TILE_BINARY(head, name, types, ...)                               \
  template <head typename Dst, typename Src0, typename Src1, KSAN_EVENT_TYPES> \
  PTO_INST RecordEvent name(Dst& dst, Src0& src0, Src1& src1, KSAN_EVENTS) {   \
    const auto b = ksan::tiles::RowsOf(src1);                                  \
    KSAN_TILE_BODY(name, (Dst, Src0, Src1), types, __VA_ARGS__);               \
  }

#define KSAN_TILE_BINARY_WITH_TMP(head, name, types, ...)                                    \
  template <head typename Dst, typename Src0, typename Src1, typename Tmp, KSAN_EVENT_TYPES> \
  PTO_INST RecordEvent name(Dst& dst, Src0& src0, Src1& src1, Tmp& tmp, KSAN_EVENTS) {       \
    const auto b = ksan::tiles::RowsOf(src1);                                                \
    [[maybe_unused]] const auto scratch = ksan::tiles::ScratchOf(tmp);                       \
    KSAN_TILE_BODY(name, (Dst, Src0, Src1), types, KSAN_IN_PIECES(b, __VA_ARGS__));          \
  }

#define KSAN_TILE_TERNARY(name, op)                                                                \
  template <typename Dst, KSAN_EVENT_TYPES>                                                        \
  PTO_INST RecordEvent name(Dst& dst, Dst& src0, Dst& src1, Dst& src2, KSAN_EVENTS) {              \
    KSAN_TILE_BODY(name, (Dst), (KSAN_SIGNED_NUMBERS), Binary(op, to, a, RowsOf(src1)); Barrier(); \
                   Binary(KSAN_LANE_ADD, to, to, RowsOf(src2)));                                   \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace pto {

// clang-format off
KSAN_TILE_UNARY(KSAN_PLAIN, TABS, (KSAN_FLOATS), Unary(KSAN_LANE_ABS, to, a))
KSAN_TILE_UNARY(KSAN_PLAIN, TRELU, (int32_t, KSAN_FLOATS), Unary(KSAN_LANE_RELU, to, a))
KSAN_TILE_UNARY(KSAN_PLAIN, TNOT, (KSAN_ANY_INTEGER), Bitwise(KSAN_LANE_NOT, to, a, a))
KSAN_TILE_UNARY(KSAN_PLAIN, TNEG, (KSAN_SIGNED_NUMBERS),
                Unary(KSAN_LANE_MUL, to, a, ksan::BitsOf<T>(-1)))
KSAN_TILE_UNARY(KSAN_PRECISE(Exp), TEXP, (KSAN_FLOATS), Unary(KSAN_LANE_EXP, to, a))
KSAN_TILE_UNARY(KSAN_PRECISE(Log), TLOG, (KSAN_FLOATS), Unary(KSAN_LANE_LN, to, a))
KSAN_TILE_UNARY(KSAN_PRECISE(Sqrt), TSQRT, (KSAN_FLOATS), Unary(KSAN_LANE_SQRT, to, a))
KSAN_TILE_UNARY(KSAN_PRECISE(Rsqrt), TRSQRT, (KSAN_FLOATS), Unary(KSAN_LANE_RSQRT, to, a))

KSAN_TILE_BINARY(KSAN_PLAIN, TADD, (KSAN_SIGNED_NUMBERS), Binary(KSAN_LANE_ADD, to, a, b))
KSAN_TILE_BINARY(KSAN_PLAIN, TSUB, (KSAN_SIGNED_NUMBERS), Binary(KSAN_LANE_SUB, to, a, b))
KSAN_TILE_BINARY(KSAN_PLAIN, TMUL, (KSAN_SIGNED_NUMBERS), Binary(KSAN_LANE_MUL, to, a, b))
KSAN_TILE_BINARY(KSAN_PLAIN, TMAX, (KSAN_SIGNED_NUMBERS), Binary(KSAN_LANE_MAX, to, a, b))
KSAN_TILE_BINARY(KSAN_PLAIN, TMIN, (KSAN_SIGNED_NUMBERS), Binary(KSAN_LANE_MIN, to, a, b))
KSAN_TILE_BINARY(KSAN_PRECISE(Div), TDIV, (KSAN_FLOATS), Binary(KSAN_LANE_DIV, to, a, b))
KSAN_TILE_BINARY(KSAN_PLAIN, TSUBRELU, (int16_t, KSAN_FLOATS), Binary(KSAN_LANE_SUB_RELU, to, a, b))
KSAN_TILE_BINARY(KSAN_PLAIN, TMULADDDST, (KSAN_FLOATS), Binary(KSAN_LANE_MLA, to, a, b))
KSAN_TILE_BINARY(KSAN_PLAIN, TFUSEDMULADD, (KSAN_FLOATS), Binary(KSAN_LANE_MADD, to, a, b))
KSAN_TILE_BINARY(KSAN_PLAIN, TFUSEDMULADDRELU, (KSAN_FLOATS), Binary(KSAN_LANE_MADD_RELU, to, a, b))
KSAN_TILE_BINARY(KSAN_PLAIN, TAND, (KSAN_ANY_INTEGER), Bitwise(KSAN_LANE_AND, to, a, b))
KSAN_TILE_BINARY(KSAN_PLAIN, TOR, (KSAN_ANY_INTEGER), Bitwise(KSAN_LANE_OR, to, a, b))
KSAN_TILE_BINARY(KSAN_PLAIN, TSHL, (KSAN_ANY_INTEGER), Integers<T>(ShiftLeft, to, a, b))
KSAN_TILE_BINARY(KSAN_PLAIN, TSHR, (KSAN_ANY_INTEGER), Integers<T>(ShiftRight, to, a, b))
KSAN_TILE_BINARY(KSAN_PRECISE(Fmod), TFMOD, (float),
    KSAN_IN_PIECES(b, Remainder(to, a, b, kIs950 ? RegistersFor(to) : to, KSAN_ROUND_TRUNCATE)))
KSAN_TILE_BINARY(KSAN_PLAIN, TPARTADD, (KSAN_SIGNED_NUMBERS), Partial(KSAN_LANE_ADD, to, a, b))
KSAN_TILE_BINARY(KSAN_PLAIN, TPARTMUL, (KSAN_SIGNED_NUMBERS), Partial(KSAN_LANE_MUL, to, a, b))
KSAN_TILE_BINARY(KSAN_PLAIN, TPARTMAX, (KSAN_SIGNED_NUMBERS), Partial(KSAN_LANE_MAX, to, a, b))
KSAN_TILE_BINARY(KSAN_PLAIN, TPARTMIN, (KSAN_SIGNED_NUMBERS), Partial(KSAN_LANE_MIN, to, a, b))

KSAN_TILE_BINARY_WITH_TMP(KSAN_PLAIN, TXOR, (KSAN_ANY_INTEGER), Xor(to, a, b, scratch))
KSAN_TILE_BINARY_WITH_TMP(KSAN_PLAIN, TPRELU, (KSAN_FLOATS),
    Binary(KSAN_LANE_MUL, to, a, b);
    Barrier();
    CompareWithScalar(CmpMode::GT, scratch, a.Like(to), 0);
    Barrier();
    Select(to, scratch, a, to, scratch.At(to.lines, 0)))
KSAN_TILE_BINARY_WITH_TMP(KSAN_PRECISE(Pow), TPOW, (float, KSAN_ANY_INTEGER),
    if constexpr (std::is_integral_v<T>) {
      Integers<T>(Power, to, a, b);
    } else {
      Binary(KSAN_LANE_POWER, to, a, b);
      Barrier();
    })
KSAN_TILE_BINARY_WITH_TMP(KSAN_PRECISE(Rem), TREM, (float, int32_t),
    if constexpr (std::is_integral_v<T>) {
      Integers<T>(FlooredRemainder, to, a, b);
    } else {
      for (uint32_t row = 0; row < to.lines; ++row) {
        const View quotient = {scratch.address, 1, to.length, 0, to.size, to.type};
        Remainder(to.Line(row), a.Line(row), b.Line(row), quotient, KSAN_ROUND_FLOOR);
      }
    })

KSAN_TILE_TERNARY(TADDC, KSAN_LANE_ADD)
KSAN_TILE_TERNARY(TSUBC, KSAN_LANE_SUB)
// clang-format on

template <KSAN_PRECISE(Rsqrt) typename Dst, typename Src, typename Tmp, KSAN_EVENT_TYPES,
          ksan::tiles::IfTile<Tmp> = 0>
PTO_INST RecordEvent TRSQRT(Dst& dst, Src& src0, Tmp& /*tmp*/, KSAN_EVENTS) {
  KSAN_TILE_BODY(TRSQRT, (Dst, Src), (KSAN_FLOATS), Unary(KSAN_LANE_SQRT, to, a); Barrier();
                 Unary(KSAN_LANE_RECIPROCAL, to, to));
}

}  // namespace pto

#undef KSAN_TILE_BINARY
#undef KSAN_TILE_BINARY_WITH_TMP
#undef KSAN_TILE_TERNARY
