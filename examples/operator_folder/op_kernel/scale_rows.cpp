// This kernel has a fault that round shapes hide, and that `ksan op --sweep` finds. -DMENDED
// removes it.
#include "kernel_operator.h"
#include "scale_rows_tiling.h"

using namespace AscendC;
using T = DTYPE_X;

extern "C" __global__ __aicore__ void scale_rows(GM_ADDR x, GM_ADDR gamma, GM_ADDR y,
                                                 GM_ADDR /*workspace*/, GM_ADDR tiling) {
  REGISTER_TILING_DEFAULT(ScaleRowsTiling);
  GET_TILING_DATA(sizes, tiling);
  GlobalTensor<T> x_gm, gamma_gm, y_gm;
  x_gm.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(x));
  gamma_gm.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(gamma));
  y_gm.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(y));

  const uint32_t row_size = sizes.columns * sizeof(T);
  const DataCopyExtParams one_row{1, row_size, 0, 0, 0};
  TPipe pipe;
  TQue<TPosition::VECIN, 1> gammas, inputs;
  TQue<TPosition::VECOUT, 1> outputs;
  pipe.InitBuffer(gammas, 1, row_size);
  pipe.InitBuffer(inputs, 2, row_size);
  pipe.InitBuffer(outputs, 2, row_size);

  LocalTensor<T> scale = gammas.AllocTensor<T>();
  DataCopyPad(scale, gamma_gm, one_row, {});
  gammas.EnQue(scale);
  scale = gammas.DeQue<T>();

  const int64_t first = GetBlockIdx() * sizes.rows_per_block;
  int64_t end = first + sizes.rows_per_block;
#ifdef MENDED
  end = end < sizes.rows ? end : sizes.rows;  // The last block may have fewer rows.
#endif
  for (int64_t row = first; row < end; ++row) {
    LocalTensor<T> input = inputs.AllocTensor<T>();
    DataCopyPad(input, x_gm[row * sizes.columns], one_row, {});
    inputs.EnQue(input);

    input = inputs.DeQue<T>();
    LocalTensor<T> output = outputs.AllocTensor<T>();
    Mul(output, input, scale, sizes.columns);
    PipeBarrier<PIPE_V>();
    Adds(output, output, static_cast<T>(sizes.shift), sizes.columns);
    inputs.FreeTensor(input);
    outputs.EnQue(output);

    output = outputs.DeQue<T>();
    DataCopyPad(y_gm[row * sizes.columns], output, one_row);
    outputs.FreeTensor(output);
  }
  gammas.FreeTensor(scale);
}
