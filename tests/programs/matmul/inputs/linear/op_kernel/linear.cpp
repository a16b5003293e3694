// It names no kernel type: REGIST_MATMUL_OBJ makes it a mixed kernel.
#include "kernel_operator.h"
#include "lib/matmul_intf.h"

using namespace AscendC;

template <typename T>
using InGm = MatmulType<TPosition::GM, CubeFormat::ND, T>;

extern "C" __global__ __aicore__ void linear(GM_ADDR x, GM_ADDR weight, GM_ADDR y,
                                             GM_ADDR /*workspace*/, GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
  const TCubeTiling& cube = data.cube;
  TPipe pipe;
  Matmul<InGm<half>, InGm<half>, InGm<float>> mm;
  REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &cube);
  if (GetBlockIdx() >= cube.usedCoreNum) {
    return;
  }
  const int64_t row = GetBlockIdx() / data.column_blocks * cube.singleCoreM;
  const int64_t column = GetBlockIdx() % data.column_blocks * cube.singleCoreN;
  GlobalTensor<half> x_gm, weight_gm;
  GlobalTensor<float> y_gm;
  x_gm.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(x));
  weight_gm.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(weight));
  y_gm.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y));
  mm.SetTensorA(x_gm[row * cube.Ka]);
  mm.SetTensorB(weight_gm[column]);
#ifndef WITHOUT_TAIL
  mm.SetTail(row + cube.singleCoreM > cube.M ? static_cast<int>(cube.M - row) : -1,
             column + cube.singleCoreN > cube.N ? static_cast<int>(cube.N - column) : -1);
#endif
  mm.IterateAll(y_gm[row * cube.N + column]);
  mm.End();
}
