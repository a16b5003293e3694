// Uses what the real header expects of the vendor's compiler.
#pragma once

uint32_t get_block_idx();

namespace stand_in {

using __cce_scalar::addr_cal_mode_t;

template <typename T>
struct Plain {
  static constexpr bool kIsPrimary = true;
};
template <typename T>
struct Plain<__gm__ T> {
  static constexpr bool kIsPrimary = false;
};

__tf__ __aicore__ inline void Store(__gm__ float32_t* __out__ to, float16_t __in__ value) {
  __cce_get_tile_ptr(to)[get_block_idx() * 16] = value;
}

template <typename Event, pipe_t kFrom, pipe_t kTo, bool kChooses, event_t kId>
struct EventBase {
  __aicore__ void Init() { set_flag(kFrom, kTo, kChooses ? EVENT_ID7 : kId); }
};

enum class Mode : uint8_t { kFirst = 1 };

// Built-ins take a scoped enumerator for a number. Leaves 0, 2, 4... in `to`, if `from` counts.
__aicore__ inline void KeepEven(__ubuf__ __fp16* to, __ubuf__ half* from) {
  vreducev2(to, from, from, 1, 1, Mode::kFirst, 8, 0);
}

}  // namespace stand_in
