// How conversions round, and what results do when they overflow.
#pragma once

#include "ksan/intrinsics/control.h"
#include "ksan/intrinsics/scalar.h"

namespace AscendC {

enum class RoundMode : uint8_t {
  CAST_NONE,
  CAST_RINT,
  CAST_FLOOR,
  CAST_CEIL,
  CAST_ROUND,
  CAST_TRUNC,
  CAST_ODD,
  CAST_HYBRID
};

enum class SaturationMode : uint8_t { FLOAT = 0, CAST = 3 };

}  // namespace AscendC

namespace ksan {

// The bit of the control register that turns saturation off.
template <AscendC::SaturationMode mode>
inline constexpr int64_t kNoSaturationBit = mode == AscendC::SaturationMode::FLOAT ? 48 : 59;

}  // namespace ksan

namespace AscendC {

template <SaturationMode mode>
__aicore__ inline void SetSaturationFlag(bool enableSat) {
  constexpr int64_t kBit = ksan::kNoSaturationBit<mode>;
  set_ctrl(enableSat ? sbitset0(get_ctrl(), kBit) : sbitset1(get_ctrl(), kBit));
}

template <SaturationMode mode>
__aicore__ inline bool GetSaturationFlag() {
  return (get_ctrl() >> ksan::kNoSaturationBit<mode> & 1) == 0;
}

}  // namespace AscendC
