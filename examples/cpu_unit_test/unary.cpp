// y = |x| or y = max(x, 0), as the tiling key says.
#include "kernel_operator.h"
#include "unary_tiling.h"

extern "C" __global__ __aicore__ void unary(GM_ADDR x, GM_ADDR y, GM_ADDR tiling) {
  using namespace AscendC;
  REGISTER_TILING_DEFAULT(UnaryTiling);
  GET_TILING_DATA(data, tiling);
  TPipe pipe;
  TQue<TPosition::VECIN, 1> inputs;
  TQue<TPosition::VECOUT, 1> outputs;
  pipe.InitBuffer(inputs, 1, data.per_block * sizeof(float));
  pipe.InitBuffer(outputs, 1, data.per_block * sizeof(float));
  GlobalTensor<float> gm_x, gm_y;
  gm_x.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x) + GetBlockIdx() * data.per_block);
  gm_y.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y) + GetBlockIdx() * data.per_block);

  LocalTensor<float> in = inputs.AllocTensor<float>();
  DataCopy(in, gm_x, data.per_block);
  inputs.EnQue(in);

  in = inputs.DeQue<float>();
  LocalTensor<float> out = outputs.AllocTensor<float>();
  if (TILING_KEY_IS(kAbsKey)) {
    Abs(out, in, data.per_block);
  } else if (TILING_KEY_IS(kReluKey)) {
    Relu(out, in, data.per_block);
  }
  outputs.EnQue(out);
  inputs.FreeTensor(in);

  out = outputs.DeQue<float>();
  DataCopy(gm_y, out, data.per_block);
  outputs.FreeTensor(out);
}
