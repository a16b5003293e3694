#include "kernel_operator.h"
#include "kernel_operator_list_tensor_intf.h"

extern "C" __global__ __aicore__ void offset_all(GM_ADDR xs, GM_ADDR /*unused*/, GM_ADDR ys,
                                                 GM_ADDR /*workspace*/, GM_ADDR tiling) {
  const auto* words = reinterpret_cast<__gm__ int64_t*>(tiling);
  AscendC::ListTensorDesc inputs(xs), outputs(ys);
  for (int64_t i = 0; i < words[0]; ++i) {
    *outputs.GetDataPtr<int32_t>(i) = words[1] * (*inputs.GetDataPtr<int32_t>(i) + words[2 + i]);
  }
}
