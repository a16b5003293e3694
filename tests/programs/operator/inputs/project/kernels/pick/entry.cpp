#include "keys.h"

template <typename T, int OFFSETS>
__global__ __aicore__ void pick(GM_ADDR x, GM_ADDR indices, GM_ADDR scale, GM_ADDR picked,
                                GM_ADDR shape, GM_ADDR workspace, GM_ADDR tiling_bytes) {
  REGISTER_TILING_DEFAULT(PickTiling);
  GET_TILING_DATA_PTR_WITH_STRUCT(PickTiling, tiling, tiling_bytes);
  GET_TILING_DATA_MEMBER(PickTiling, count, count, tiling_bytes);
  for (uint32_t i = 0; i < count; ++i) {
    const int64_t index = i == 0 ? tiling->first_index : ((__gm__ int64_t*)indices)[i];
    ((__gm__ T*)picked)[i] += *(__gm__ T*)scale * ((__gm__ T*)x)[index] + OFFSETS * PICK_OFFSET;
  }
  ((__gm__ uint64_t*)shape)[0] = 1;
  ((__gm__ uint64_t*)shape)[1] = count;
}
