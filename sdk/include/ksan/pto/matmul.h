// The matrix products. Their extents are the valid regions of the two factors.
#pragma once

#include "ksan/intrinsics/cube_compute.h"
#include "ksan/pto/view.h"

namespace ksan::tiles {

enum class Start { kZero, kSum, kBias };

template <typename C, typename A, typename B>
AICORE inline void Multiply(pto::AccPhase phase, Start start, C& c, A& a, B& b, uint64_t bias = 0) {
  using pto::TileType;
  static_assert(C::Loc == TileType::Acc && A::Loc == TileType::Left && B::Loc == TileType::Right,
                "a product takes an Acc, a Left and a Right tile");
  constexpr KsanType kType = FactorType<ElementOf<C>, ElementOf<A>, ElementOf<B>>();
  constexpr int64_t kLongest = 4095;
  const uint32_t m = a.GetValidRow();
  if (CheckRange("m", m, 0, kLongest) && CheckRange("k", a.GetValidCol(), 0, kLongest) &&
      CheckRange("n", b.GetValidCol(), 0, kLongest)) {
    // With one row, the cube unit would take the left factor for a plain vector.
    Mad(kType, AddressOf(c) | bias << 32, AddressOf(a), AddressOf(b), m == 1 ? 16 : m,
        a.GetValidCol(), b.GetValidCol(), static_cast<uint8_t>(phase),
        kType == KSAN_F32 && (a.GetKAligned() || b.GetKAligned()), start == Start::kBias,
        start == Start::kZero);
  }
}

}  // namespace ksan::tiles

namespace pto {

// NOLINTBEGIN(bugprone-macro-parentheses): `head` begins a list of template parameters.
#define KSAN_TMATMUL(head, phase)                                                               \
  template <KSAN_LIST head typename C, typename A, typename B, KSAN_EVENT_TYPES>                \
  PTO_INST RecordEvent TMATMUL(C& cMatrix, A& aMatrix, B& bMatrix, KSAN_EVENTS) {               \
    KSAN_AWAIT_EVENTS;                                                                          \
    ksan::tiles::Multiply(phase, ksan::tiles::Start::kZero, cMatrix, aMatrix, bMatrix);         \
    return {};                                                                                  \
  }                                                                                             \
  template <KSAN_LIST head typename C, typename A, typename B, KSAN_EVENT_TYPES>                \
  PTO_INST RecordEvent TMATMUL_ACC(C& cMatrix, A& aMatrix, B& bMatrix, KSAN_EVENTS) {           \
    KSAN_AWAIT_EVENTS;                                                                          \
    ksan::tiles::Multiply(phase, ksan::tiles::Start::kSum, cMatrix, aMatrix, bMatrix);          \
    return {};                                                                                  \
  }                                                                                             \
  template <KSAN_LIST head typename C, typename A, typename B, KSAN_EVENT_TYPES,                \
            ksan::tiles::IfTile<B> = 0>                                                         \
  PTO_INST RecordEvent TMATMUL_ACC(C& cOutMatrix, C& cInMatrix, A& aMatrix, B& bMatrix,         \
                                   KSAN_EVENTS) {                                               \
    KSAN_AWAIT_EVENTS;                                                                          \
    if (cOutMatrix.data() != cInMatrix.data()) {                                                \
      ksan_invalid_parameter("the cube unit adds in place, but cOutMatrix is not cInMatrix");   \
    }                                                                                           \
    ksan::tiles::Multiply(phase, ksan::tiles::Start::kSum, cOutMatrix, aMatrix, bMatrix);       \
    return {};                                                                                  \
  }                                                                                             \
  template <KSAN_LIST head typename C, typename A, typename B, typename Bias, KSAN_EVENT_TYPES> \
  PTO_INST RecordEvent TMATMUL_BIAS(C& cMatrix, A& aMatrix, B& bMatrix, Bias& biasData,         \
                                    KSAN_EVENTS) {                                              \
    static_assert(                                                                              \
        Bias::Loc == TileType::Bias && Bias::Rows == 1 && ksan::tiles::kShareElement<C, Bias>,  \
        "TMATMUL_BIAS takes a Bias tile of one row, of the result's element type");             \
    KSAN_AWAIT_EVENTS;                                                                          \
    ksan::tiles::Multiply(phase, ksan::tiles::Start::kBias, cMatrix, aMatrix, bMatrix,          \
                          ksan::tiles::AddressOf(biasData));                                    \
    return {};                                                                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)

KSAN_TMATMUL((), AccPhase::Unspecified)
KSAN_TMATMUL((AccPhase kPhase, ), kPhase)
#undef KSAN_TMATMUL

}  // namespace pto
