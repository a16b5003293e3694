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

}  // namespace stand_in
