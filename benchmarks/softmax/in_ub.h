// The softmax of a tile's rows, from basic instructions. A repeat takes one slab of a row.
#pragma once

#include "kernel_operator.h"
#include "problem.h"

namespace bench {

class TileSoftmax {
 public:
  using Tensor = AscendC::LocalTensor<float>;

  __aicore__ explicit TileSoftmax(AscendC::TPipe& pipe) {
    pipe.InitBuffer(folded_, kTileRows * kSlab * sizeof(float));
    pipe.InitBuffer(statistics_, kTileRows * sizeof(float));
    pipe.InitBuffer(spread_, kTileRows * kPerBlock * sizeof(float));
  }

  __aicore__ void operator()(const Tensor& to, const Tensor& from) {
    using namespace AscendC;
    const Tensor folded = folded_.Get<float>();
    const Tensor statistics = statistics_.Get<float>();
    const Tensor spread = spread_.Get<float>();
    const BinaryRepeatParams two_slabs(1, 1, 1, kSlabBlocks, kRowBlocks, kRowBlocks);
    const BinaryRepeatParams one_more(1, 1, 1, kSlabBlocks, kRowBlocks, kSlabBlocks);
    const BinaryRepeatParams by_row(1, 1, 0, kRowBlocks, kRowBlocks, 1);

    Max(folded, from, from[kSlab], kSlab, kTileRows, two_slabs);
    for (uint32_t at = 2 * kSlab; at < kColumns; at += kSlab) {
      Max(folded, from[at], folded, kSlab, kTileRows, one_more);
    }
    WholeReduceMax(statistics, folded, kSlab, kTileRows, 1, 1, kSlabBlocks,
                   ReduceOrder::ORDER_ONLY_VALUE);
    Brcb(spread, statistics, kTileRows / kPerBlock, {1, kPerBlock});
    for (uint32_t at = 0; at < kColumns; at += kSlab) {
      Sub(to[at], from[at], spread, kSlab, kTileRows, by_row);
    }
    Exp(to, to, kTile);

    Add(folded, to, to[kSlab], kSlab, kTileRows, two_slabs);
    for (uint32_t at = 2 * kSlab; at < kColumns; at += kSlab) {
      Add(folded, to[at], folded, kSlab, kTileRows, one_more);
    }
    WholeReduceSum(statistics, folded, kSlab, kTileRows, 1, 1, kSlabBlocks);
    Brcb(spread, statistics, kTileRows / kPerBlock, {1, kPerBlock});
    for (uint32_t at = 0; at < kColumns; at += kSlab) {
      Div(to[at], to[at], spread, kSlab, kTileRows, by_row);
    }
  }

 private:
  static constexpr uint32_t kPerBlock = 8;
  static constexpr uint64_t kSlab = 64;
  static constexpr uint8_t kSlabBlocks = kSlab / kPerBlock;
  static constexpr uint8_t kRowBlocks = kColumns / kPerBlock;

  AscendC::TBuf<> folded_, statistics_, spread_;
};

}  // namespace bench
