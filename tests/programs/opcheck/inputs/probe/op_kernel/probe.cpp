#include "kernel_operator.h"
#include "kernel_operator_list_tensor_intf.h"
#include "op_kernel/math_util.h"

using namespace AscendC;

// Production kernels test for other chips. That must not make them look like cube code.
#ifdef __DAV_C310__
#error This is not that chip.
#endif

extern "C" __global__ __aicore__ void probe(GM_ADDR, GM_ADDR counter, GM_ADDR parts, GM_ADDR,
                                            GM_ADDR total, GM_ADDR copy, GM_ADDR, GM_ADDR tiling) {
  GET_TILING_DATA(sizes, tiling);
  if (TILING_KEY_IS(5)) {
    GlobalTensor<float> part_gm, total_gm, copy_gm;
    part_gm.SetGlobalBuffer(ListTensorDesc(parts).GetDataPtr<float>(0));
    total_gm.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(total));
    copy_gm.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(copy));
    const LocalTensor<float> part(TPosition::VECCALC, 0, 8), sum(TPosition::VECCALC, 32, 8);
    const DataCopyExtParams all(1, sizes.count * sizeof(float), 0, 0, 0);
    DataCopyPad(part, part_gm, all, {});
    DataCopyPad(sum, total_gm, all, {});
    PipeBarrier<PIPE_ALL>();
    Add(sum, sum, part, sizes.count);
    // Only auto-sync orders these two.
    Add(sum, sum, part, sizes.count);
    PipeBarrier<PIPE_ALL>();
    DataCopyPad(total_gm, sum, all);
    // A whole block, whose end DataCopyPad has filled with the first element.
    DataCopy(copy_gm, part, Ops::Base::CeilAlign<int64_t>(sizes.count, 8));
    ++*reinterpret_cast<__gm__ int32_t*>(counter);
  }
}
