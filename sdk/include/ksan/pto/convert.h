// TCVT, the conversion between element types.
#pragma once

#include "ksan/pto/view.h"

namespace ksan::tiles {

template <typename To, typename From>
inline constexpr bool kConverts =
    (kIsOneOf<From, float> && kIsOneOf<To, half, float, bfloat16_t, int16_t, int32_t, int64_t>) ||
    (kIsOneOf<From, half> && kIsOneOf<To, float, int32_t, int16_t, int8_t, uint8_t>) ||
    (kIsOneOf<From, bfloat16_t, int64_t> && kIsOneOf<To, float, int32_t>) ||
    (kIsOneOf<From, int16_t> && kIsOneOf<To, half, float>) ||
    (kIsOneOf<From, int32_t> && kIsOneOf<To, float, int16_t, int64_t, half>) ||
    (kIsOneOf<From, int8_t, uint8_t> && kIsOneOf<To, half>);

// Unless the caller says otherwise, narrowing to a small integer wraps, as it does in PyTorch.
template <typename To, typename From>
inline constexpr pto::SaturationMode kUsualSaturation =
    (std::is_integral_v<To> && sizeof(To) <= 2) || (std::is_integral_v<To> && sizeof(From) == 8)
        ? pto::SaturationMode::OFF
        : pto::SaturationMode::ON;

AICORE inline KsanRounding RoundingOf(pto::RoundMode mode, const View& to, const View& from) {
  constexpr KsanRounding kRoundings[] = {
      KSAN_ROUND_NEAREST_EVEN, KSAN_ROUND_NEAREST_EVEN, KSAN_ROUND_NEAREST_AWAY, KSAN_ROUND_FLOOR,
      KSAN_ROUND_CEIL,         KSAN_ROUND_TRUNCATE,     KSAN_ROUND_ODD};
  const bool to_integer = to.type < KSAN_F16;
  if ((to_integer && from.type < KSAN_F16) || (!to_integer && to.size > from.size)) {
    return KSAN_ROUND_NEAREST_EVEN;  // Nothing is rounded.
  }
  if (mode == pto::RoundMode::CAST_ODD && (to.type != KSAN_F16 || from.type != KSAN_F32)) {
    mode = pto::RoundMode::CAST_NONE;
  }
  return mode == pto::RoundMode::CAST_NONE && to_integer ? KSAN_ROUND_TRUNCATE
                                                         : kRoundings[static_cast<int>(mode)];
}

AICORE inline void ConvertTile(const View& to, const View& from, pto::RoundMode mode,
                               pto::SaturationMode saturation, bool sets_saturation) {
  constexpr uint64_t kWraps = uint64_t{1} << 59;
  const uint64_t ctrl = get_ctrl();
  if (sets_saturation) {
    set_ctrl(saturation == pto::SaturationMode::OFF ? ctrl | kWraps : ctrl & ~kWraps);
  }
  if (to.type == KSAN_F16 && from.type == KSAN_I32) {
    ksan_set_deq_scale(BitsOf<half>(1));
    Barrier();
    Unary(KSAN_LANE_DEQ, to, from);
  } else {
    Convert(to, from, RoundingOf(mode, to, from));
  }
  set_ctrl(ctrl);
}

}  // namespace ksan::tiles

namespace pto {

template <bool kSetsSaturation = true, typename Dst, typename Src, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TCVT(Dst& dst, Src& src, RoundMode mode, SaturationMode satMode, KSAN_EVENTS) {
  using namespace ksan::tiles;
  static_assert(kConverts<ElementOf<Dst>, ElementOf<Src>>,
                "TCVT does not convert between these element types");
  static_assert(Dst::isRowMajor == Src::isRowMajor, "TCVT takes two tiles of one layout");
  KSAN_AWAIT_EVENTS;
  ConvertTile(ViewOf(dst), ViewOf(src), mode, satMode, kSetsSaturation);
  return {};
}

template <bool kSetsSaturation = true, typename Dst, typename Src, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TCVT(Dst& dst, Src& src, RoundMode mode, KSAN_EVENTS) {
  return TCVT<kSetsSaturation>(
      dst, src, mode, ksan::tiles::kUsualSaturation<typename Dst::DType, typename Src::DType>,
      events...);
}

// The model needs no scratch to wrap.
template <bool kSetsSaturation = true, typename Dst, typename Src, typename Tmp, typename... Rest,
          ksan::tiles::IfTile<Tmp> = 0>
PTO_INST RecordEvent TCVT(Dst& dst, Src& src, Tmp& /*tmp*/, RoundMode mode, Rest&&... rest) {
  return TCVT<kSetsSaturation>(dst, src, mode, rest...);
}

}  // namespace pto
