#include "kernel_operator.h"
#include "kernel_operator_list_tensor_intf.h"

#define WITHOUT_BIAS 10
#define WITH_BIAS 11UL

static_assert(ORIG_DTYPE_SUM == (std::is_same_v<DTYPE_SUM, float> ? DT_FLOAT : DT_INT32));
static_assert(FORMAT_TERMS == FORMAT_ND);

extern "C" __global__ __aicore__ void weighted_sum(GM_ADDR bias, GM_ADDR terms, GM_ADDR sum,
                                                   GM_ADDR workspace, GM_ADDR tiling_bytes) {
  GET_TILING_DATA(tiling, tiling_bytes);
  const AscendC::ListTensorDesc list(terms);
  auto* partial = (__gm__ DTYPE_SUM*)AscendC::GetUserWorkspace(workspace);
  for (uint32_t i = 0; i < tiling.length; ++i) {
    if (TILING_KEY_IS(WITHOUT_BIAS)) {
      partial[i] = 0;
    } else if (TILING_KEY_IS(WITH_BIAS)) {
      partial[i] = ((__gm__ DTYPE_BIAS*)bias)[i];
    }
    for (uint32_t term = 0; term < list.GetSize(); ++term) {
      partial[i] +=
          tiling.weights.values[term] * list.GetDataPtr<DTYPE_TERMS>(term)[i + tiling.overrun];
    }
    ((__gm__ DTYPE_SUM*)sum)[i] = ((__gm__ DTYPE_SUM*)workspace)[i];
  }
}
