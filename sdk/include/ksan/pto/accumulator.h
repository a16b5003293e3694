// The way out of L0C, which TSTORE, TMOV and TEXTRACT share.
#pragma once

#include "ksan/intrinsics/cube_compute.h"
#include "ksan/pto/view.h"

namespace ksan::tiles {

// What a result's way out of L0C takes beside its place.
struct Drain {
  pto::STPhase phase = pto::STPhase::Unspecified;
  pto::ReluPreMode relu = pto::ReluPreMode::NoRelu;
  uint64_t scale = 0;
  pto::AccToVecMode receivers = pto::AccToVecMode::SingleModeVec0;
};

template <typename To, typename From, bool kIsScaled>
AICORE constexpr QuantMode_t Quantization() {
  constexpr bool kIsFloat = std::is_same_v<From, float>;
  if constexpr (kIsScaled) {
    static_assert(kIsOneOf<To, int8_t, uint8_t> || (!kIsFloat && std::is_same_v<To, half>),
                  "a scaled Acc tile becomes int8_t or uint8_t, or half if it holds int32_t");
    return kIsFloat ? QF322B8_PRE : sizeof(To) == 1 ? REQ8 : DEQF16;
  } else {
    static_assert(std::is_same_v<To, From> || (kIsFloat && kIsOneOf<To, half, bfloat16_t>),
                  "without a scale, an Acc tile keeps its type, or its floats become 16-bit ones");
    return std::is_same_v<To, From> ? NoQuant : std::is_same_v<To, half> ? F322F16 : F322BF16;
  }
}

// The caller fills in the destination.
template <typename To, bool kIsScaled, typename Src>
AICORE inline KsanFixpipe DescribeDrain(const Src& src, const Drain& drain) {
  if constexpr (kIsScaled) {
    set_quant_pre(drain.scale);
  }
  KsanFixpipe call = {};
  call.source = AddressOf(src);
  call.from_type = TypeOf<ElementOf<Src>>();
  call.to_bits = sizeof(To) * 8;
  call.m = src.GetValidRow();
  call.n = src.GetValidCol();
  call.source_stride =
      Src::Compact == pto::CompactMode::Normal ? pto::CeilAlignment(call.m, 16) : Src::Rows;
  call.unit_flag = static_cast<uint8_t>(drain.phase);
  call.quantization = Quantization<To, ElementOf<Src>, kIsScaled>();
  call.relu = static_cast<uint8_t>(drain.relu);
  return call;
}

}  // namespace ksan::tiles
