// The double-buffered path of a tile from GM through UB and back.
#pragma once

#include "kernel_operator.h"
#include "measure.h"

namespace bench {

constexpr uint32_t kBlocks = 8;

template <typename T>
__aicore__ inline AscendC::GlobalTensor<T> Gm(GM_ADDR address) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
  return tensor;
}

// The items that fall to this block.
struct Share {
  __aicore__ explicit Share(uint64_t items)
      : first(items * AscendC::GetBlockIdx() / kBlocks),
        end(items * (AscendC::GetBlockIdx() + 1) / kBlocks) {}

  uint64_t first;
  uint64_t end;
};

template <typename Result = float>
class TilePath {
 public:
  __aicore__ explicit TilePath(AscendC::TPipe& pipe) {
    pipe.InitBuffer(in_, 2, kTile * sizeof(float));
    pipe.InitBuffer(out_, 2, kTile * sizeof(Result));
  }

  // compute(result, source) works in UB. `reading` and `writing` are a count or DataCopyParams.
  template <typename Compute, typename Layout = uint32_t>
  __aicore__ void Run(const AscendC::GlobalTensor<Result>& to,
                      const AscendC::GlobalTensor<float>& from, Compute&& compute,
                      Layout reading = kTile, Layout writing = kTile) {
    AscendC::LocalTensor<float> source = in_.AllocTensor<float>();
    AscendC::DataCopy(source, from, reading);
    in_.EnQue(source);

    source = in_.DeQue<float>();
    AscendC::LocalTensor<Result> result = out_.AllocTensor<Result>();
    compute(result, source);
    out_.EnQue(result);
    in_.FreeTensor(source);

    result = out_.DeQue<Result>();
    AscendC::DataCopy(to, result, writing);
    out_.FreeTensor(result);
  }

 private:
  AscendC::TQue<AscendC::TPosition::VECIN, 2> in_;
  AscendC::TQue<AscendC::TPosition::VECOUT, 2> out_;
};

}  // namespace bench
