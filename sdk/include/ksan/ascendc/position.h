// Logical positions, and the memories that they stand for.
#pragma once

#include "ksan/intrinsics/types.h"

namespace AscendC {

enum class TPosition : uint8_t {
  GM,
  A1,
  A2,
  B1,
  B2,
  C1,
  C2,
  CO1,
  CO2,
  VECIN,
  VECOUT,
  VECCALC,
  LCM = VECCALC,
  SPM,
  SHM = SPM,
  TSCM,
  C2PIPE2GM,
  C2PIPE2LOCAL,
  MAX,
};
using QuePosition = TPosition;

// In the order of KsanSpace.
enum class Hardware : uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS, FIXBUF, MAX };

__aicore__ constexpr Hardware GetPhyType(TPosition position) {
  switch (position) {
    case TPosition::GM:
    case TPosition::CO2:
      return Hardware::GM;
    case TPosition::A1:
    case TPosition::B1:
    case TPosition::C1:
    case TPosition::SPM:
    case TPosition::TSCM:
      return Hardware::L1;
    case TPosition::A2:
      return Hardware::L0A;
    case TPosition::B2:
      return Hardware::L0B;
    case TPosition::C2:
      return Hardware::BIAS;
    case TPosition::CO1:
      return Hardware::L0C;
    case TPosition::C2PIPE2GM:
      return Hardware::FIXBUF;
    default:
      return Hardware::UB;
  }
}

}  // namespace AscendC

namespace ksan {

__aicore__ constexpr uint32_t SpaceOf(AscendC::TPosition position) {
  return static_cast<uint32_t>(AscendC::GetPhyType(position));
}

__aicore__ constexpr AscendC::TPosition PositionIn(AscendC::Hardware memory) {
  using AscendC::TPosition;
  constexpr TPosition kPositions[] = {TPosition::GM, TPosition::VECCALC,  TPosition::A1,
                                      TPosition::A2, TPosition::B2,       TPosition::CO1,
                                      TPosition::C2, TPosition::C2PIPE2GM};
  return kPositions[static_cast<int>(memory)];
}

}  // namespace ksan
