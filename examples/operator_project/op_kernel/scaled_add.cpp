// z = x + alpha * y. The blocks take turns at the tiles, of which the last may be short.
#include "kernel_operator.h"
#include "scaled_add_tiling.h"

using namespace AscendC;

class ScaledAdd {
 public:
  __aicore__ ScaledAdd(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t tile) {
    x_.SetGlobalBuffer((__gm__ DTYPE_X*)x);
    y_.SetGlobalBuffer((__gm__ DTYPE_Y*)y);
    z_.SetGlobalBuffer((__gm__ DTYPE_Z*)z);
    pipe_.InitBuffer(inputs_, 2, tile * sizeof(DTYPE_X));
    pipe_.InitBuffer(outputs_, 1, tile * sizeof(DTYPE_Z));
  }

  __aicore__ void Process(uint32_t start, uint32_t count, float alpha) {
    const DataCopyExtParams bytes{1, static_cast<uint32_t>(count * sizeof(DTYPE_X)), 0, 0, 0};
    Load(x_[start], bytes);
    Load(y_[start], bytes);
    LocalTensor<DTYPE_X> x = inputs_.DeQue<DTYPE_X>();
    LocalTensor<DTYPE_Y> y = inputs_.DeQue<DTYPE_Y>();
    LocalTensor<DTYPE_Z> z = outputs_.AllocTensor<DTYPE_Z>();
    Muls(z, y, alpha, count);
    Add(z, z, x, count);
    inputs_.FreeTensor(x);
    inputs_.FreeTensor(y);
    outputs_.EnQue(z);
    z = outputs_.DeQue<DTYPE_Z>();
    DataCopyPad(z_[start], z, bytes);
    outputs_.FreeTensor(z);
  }

 private:
  __aicore__ void Load(const GlobalTensor<DTYPE_X>& source, const DataCopyExtParams& bytes) {
    LocalTensor<DTYPE_X> tile = inputs_.AllocTensor<DTYPE_X>();
    DataCopyPad(tile, source, bytes, DataCopyPadExtParams<DTYPE_X>{});
    inputs_.EnQue(tile);
  }

  TPipe pipe_;
  TQue<TPosition::VECIN, 2> inputs_;
  TQue<TPosition::VECOUT, 1> outputs_;
  GlobalTensor<DTYPE_X> x_;
  GlobalTensor<DTYPE_Y> y_;
  GlobalTensor<DTYPE_Z> z_;
};

extern "C" __global__ __aicore__ void scaled_add(GM_ADDR x, GM_ADDR y, GM_ADDR z, GM_ADDR workspace,
                                                 GM_ADDR tiling_bytes) {
  REGISTER_TILING_DEFAULT(ScaledAddTiling);
  GET_TILING_DATA(tiling, tiling_bytes);
  ScaledAdd op(x, y, z, tiling.tile);
  const uint32_t step = GetBlockNum() * tiling.tile;
  for (uint32_t start = GetBlockIdx() * tiling.tile; start < tiling.length; start += step) {
    const uint32_t left = tiling.length - start;
    op.Process(start, left < tiling.tile ? left : tiling.tile, tiling.alpha);
  }
}
