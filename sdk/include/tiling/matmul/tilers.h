// The classes that work out a Matmul's tiling: for one core, for many, and for a batch.
#pragma once

#include "tiling/matmul/tiler_base.h"

namespace matmul_tiling {
inline namespace ksan_bundled {

class MatmulApiTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;
  MatmulApiTiling() = default;
};

class MultiCoreMatmulTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;
  MultiCoreMatmulTiling() = default;

  int32_t SetDim(int32_t dim) {
    request_.cores = dim;
    return dim > 0 ? 0 : -1;
  }
  int32_t SetSingleShape(int32_t singleMIn = -1, int32_t singleNIn = -1, int32_t singleKIn = -1) {
    return SetAxes(&ksan::matmul::AxisRequest::single, singleMIn, singleNIn, singleKIn);
  }
  int32_t SetSingleRange(int32_t maxM = -1, int32_t maxN = -1, int32_t maxK = -1, int32_t minM = -1,
                         int32_t minN = -1, int32_t minK = -1) {
    SetAxes(&ksan::matmul::AxisRequest::max_single, maxM, maxN, maxK);
    return SetAxes(&ksan::matmul::AxisRequest::min_single, minM, minN, minK);
  }
  int32_t SetAlignSplit(int32_t alignM, int32_t alignN, int32_t alignK) {
    return SetAxes(&ksan::matmul::AxisRequest::single_unit, alignM, alignN, alignK);
  }
  void EnableMultiCoreSplitK(bool flag) { request_.may_split_k = flag; }
  void SetSplitK(bool flag) { EnableMultiCoreSplitK(flag); }

  int32_t GetSingleShape(int32_t& shapeM, int32_t& shapeN, int32_t& shapeK) {
    shapeM = result_.singleCoreM;
    shapeN = result_.singleCoreN;
    shapeK = result_.singleCoreK;
    return result_.usedCoreNum > 0 ? 0 : -1;
  }
  int32_t GetCoreNum(int32_t& dim, int32_t& mDim, int32_t& nDim) {
    if (result_.usedCoreNum == 0) {
      return -1;
    }
    dim = result_.usedCoreNum;
    mDim = Shares(request_.m.size > 0 ? request_.m.size : result_.M, result_.singleCoreM);
    nDim = Shares(request_.n.size > 0 ? request_.n.size : result_.N, result_.singleCoreN);
    return 0;
  }

 private:
  static int32_t Shares(int32_t size, int32_t single) { return (size - 1) / single + 1; }
};

// One core computes the whole batch.
class BatchMatmulTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;
  BatchMatmulTiling() = default;

  int32_t GetCoreNum(int32_t& dim, int32_t& mDim, int32_t& nDim, int32_t& batchCoreM,
                     int32_t& batchCoreN) {
    dim = mDim = nDim = batchCoreM = batchCoreN = result_.usedCoreNum;
    return result_.usedCoreNum > 0 ? 0 : -1;
  }
};

}  // namespace ksan_bundled
}  // namespace matmul_tiling
