// The element-wise instructions that take a tile and a scalar.
#pragma once

#include "ksan/pto/elementwise.h"

namespace ksan::tiles {

template <typename T>
AICORE inline void Divide(const View& to, const View& from, T divisor) {
  if constexpr (std::is_integral_v<T>) {
    Integers<T>(Quotient, to, from, int64_t{divisor});
  } else if (to.address == from.address) {
    Unary(KSAN_LANE_MUL, to, from, BitsOf<T>(1.0F / divisor));
  } else {
    Fill(to, BitsOf(divisor));
    Barrier();
    Binary(KSAN_LANE_DIV, to, from, to);
  }
}

// For the instructions that put their scalar into dst first.
AICORE inline void RequireApart(const View& to, const View& from) {
  if (to.address == from.address && !to.empty()) {
    ksan_invalid_parameter("dst and src are the same memory, which this instruction cannot take");
  }
}

template <typename T>
AICORE inline void DivideScalar(const View& to, T dividend, const View& from) {
  if constexpr (std::is_integral_v<T>) {
    Integers<T>(Quotient, to, int64_t{dividend}, from);
  } else {
    InPieces(to, from, from, [&](const View& quotient, const View& divisor, const View&) {
      const View spread = kIs950 ? RegistersFor(quotient) : quotient;
      RequireApart(spread, divisor);
      Fill(spread, BitsOf(dividend));
      Barrier();
      Binary(KSAN_LANE_DIV, quotient, spread, divisor);
    });
  }
}

}  // namespace ksan::tiles

// The rows may use `scalar` and its `bits` as well.
// NOLINTBEGIN(bugprone-macro-parentheses): `head` begins a list of template parameters.
#define KSAN_TILE_SCALAR(head, name, types, ...)                                            \
  template <head typename Dst, typename Src, KSAN_EVENT_TYPES>                              \
  PTO_INST RecordEvent name(Dst& dst, Src& src0, typename Src::DType scalar, KSAN_EVENTS) { \
    [[maybe_unused]] const uint32_t bits = ksan::BitsOf(scalar);                            \
    KSAN_TILE_BODY(name, (Dst, Src), types, __VA_ARGS__);                                   \
  }

#define KSAN_TILE_SCALAR_WITH_TMP(head, name, types, ...)                              \
  template <head typename Dst, typename Src, typename Tmp, KSAN_EVENT_TYPES>           \
  PTO_INST RecordEvent name(Dst& dst, Src& src0, typename Src::DType scalar, Tmp& tmp, \
                            KSAN_EVENTS) {                                             \
    [[maybe_unused]] const auto scratch = ksan::tiles::ScratchOf(tmp);                 \
    KSAN_TILE_BODY(name, (Dst, Src), types, KSAN_IN_PIECES(a, __VA_ARGS__));           \
  }

#define KSAN_TILE_SCALAR_THEN_ADD(name, addend)                                         \
  template <typename Dst, KSAN_EVENT_TYPES>                                             \
  PTO_INST RecordEvent name(Dst& dst, Dst& src0, typename Dst::DType scalar, Dst& src1, \
                            KSAN_EVENTS) {                                              \
    KSAN_TILE_BODY(name, (Dst), (KSAN_SIGNED_NUMBERS),                                  \
                   Unary(KSAN_LANE_ADD, to, a, ksan::BitsOf<T>(addend));                \
                   Barrier(); Binary(KSAN_LANE_ADD, to, to, RowsOf(src1)));             \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace pto {

// clang-format off
KSAN_TILE_SCALAR(KSAN_PLAIN, TADDS, (KSAN_SIGNED_NUMBERS), Unary(KSAN_LANE_ADD, to, a, bits))
KSAN_TILE_SCALAR(KSAN_PLAIN, TSUBS, (KSAN_SIGNED_NUMBERS),
                 Unary(KSAN_LANE_ADD, to, a, ksan::BitsOf<T>(-scalar)))
KSAN_TILE_SCALAR(KSAN_PLAIN, TMULS, (KSAN_SIGNED_NUMBERS), Unary(KSAN_LANE_MUL, to, a, bits))
KSAN_TILE_SCALAR(KSAN_PLAIN, TMAXS, (KSAN_SIGNED_NUMBERS), Unary(KSAN_LANE_MAX, to, a, bits))
KSAN_TILE_SCALAR(KSAN_PLAIN, TMINS, (KSAN_SIGNED_NUMBERS), Unary(KSAN_LANE_MIN, to, a, bits))
KSAN_TILE_SCALAR(KSAN_PRECISE(Div), TDIVS, (KSAN_SIGNED_NUMBERS), Divide(to, a, scalar))
KSAN_TILE_SCALAR(KSAN_PLAIN, TLRELU, (KSAN_FLOATS), Unary(KSAN_LANE_LEAKY_RELU, to, a, bits))
KSAN_TILE_SCALAR(KSAN_PLAIN, TSHLS, (KSAN_INTEGERS), Unary(KSAN_LANE_SHIFT_LEFT, to, a, scalar))
KSAN_TILE_SCALAR(KSAN_PLAIN, TSHRS, (KSAN_INTEGERS), Unary(KSAN_LANE_SHIFT_RIGHT, to, a, scalar))
KSAN_TILE_SCALAR(KSAN_PLAIN, TANDS, (KSAN_ANY_INTEGER),
                 RequireApart(to, a); BitwiseWithScalar(KSAN_LANE_AND, to, a, bits))
KSAN_TILE_SCALAR(KSAN_PLAIN, TORS, (KSAN_ANY_INTEGER),
                 RequireApart(to, a); BitwiseWithScalar(KSAN_LANE_OR, to, a, bits))
KSAN_TILE_SCALAR(KSAN_PRECISE(FmodS), TFMODS, (float),
    KSAN_IN_PIECES(a, const View quotient = kIs950 ? RegistersFor(to) : to;
                   RequireApart(quotient, a);
                   Remainder(to, a, scalar, quotient, KSAN_ROUND_TRUNCATE)))
KSAN_TILE_UNARY(KSAN_PRECISE(Recip), TRECIP, (KSAN_SIGNED_NUMBERS), DivideScalar<T>(to, 1, a))

KSAN_TILE_SCALAR_WITH_TMP(KSAN_PLAIN, TXORS, (KSAN_ANY_INTEGER),
    RequireApart(to, a);
    Fill(to, ksan::BitsOf(scalar));
    Barrier();
    Xor(to, a, to, scratch))
KSAN_TILE_SCALAR_WITH_TMP(KSAN_PRECISE(Pow), TPOWS, (float, KSAN_ANY_INTEGER),
    if constexpr (std::is_integral_v<T>) {
      Integers<T>(Power, to, a, int64_t{scalar});
    } else {
      Unary(KSAN_LANE_POWER, to, a, ksan::BitsOf(scalar));
      Barrier();
    })
KSAN_TILE_SCALAR_WITH_TMP(KSAN_PRECISE(RemS), TREMS, (float, int32_t),
    if constexpr (std::is_integral_v<T>) {
      Integers<T>(FlooredRemainder, to, a, int64_t{scalar});
    } else {
      for (uint32_t row = 0; row < to.lines; ++row) {
        Remainder(to.Line(row), a.Line(row), scalar, scratch.Like(to).Line(0), KSAN_ROUND_FLOOR);
      }
    })

KSAN_TILE_SCALAR_THEN_ADD(TADDSC, scalar)
KSAN_TILE_SCALAR_THEN_ADD(TSUBSC, -scalar)
// clang-format on

template <KSAN_PRECISE(Div) typename Dst, typename Src, KSAN_EVENT_TYPES,
          ksan::tiles::IfTile<Src> = 0>
PTO_INST RecordEvent TDIVS(Dst& dst, typename Dst::DType scalar, Src& src0, KSAN_EVENTS) {
  KSAN_TILE_BODY(TDIVS, (Dst, Src), (KSAN_SIGNED_NUMBERS), DivideScalar(to, scalar, a));
}

template <typename Dst, typename Src, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TAXPY(Dst& dst, Src& src0, typename Src::DType scalar, KSAN_EVENTS) {
  static_assert(ksan::kIsOneOf<ksan::TypePair<typename Dst::DType, typename Src::DType>,
                               KSAN_ACCUMULATING_PAIRS>,
                "TAXPY adds half to half, or half or float to float");
  KSAN_TILE_BODY(TAXPY, (Dst), (KSAN_FLOATS), Unary(KSAN_LANE_MLA, to, a, ksan::BitsOf(scalar)));
}

}  // namespace pto

#undef KSAN_TILE_SCALAR
#undef KSAN_TILE_SCALAR_WITH_TMP
#undef KSAN_TILE_SCALAR_THEN_ADD
