// Where the matrices of a batch lie.
#pragma once

#include "runtime/matmul/product.h"

namespace ksan::runtime::matmul {

class Batch {
 public:
  Batch(const KsanMatmulType& type, const KsanMatmulTiling& tiling, const KsanMatmulInputs& inputs,
        const KsanMatmulCall& call);

  uint32_t products() const { return products_; }
  uint32_t results() const { return products_ / products_per_result_; }
  // The products along G are summed if C has no such axis.
  bool AddsToEarlier(uint32_t index) const { return index % products_per_result_ != 0; }

  // `loop` counts IterateNBatch's batches, and `index` the products in one.
  Product ProductAt(uint32_t loop, uint32_t index) const;
  Matrix ResultAt(uint32_t loop, uint32_t index) const;

 private:
  const KsanMatmulType& type_;
  const KsanMatmulTiling& tiling_;
  const KsanMatmulInputs& inputs_;
  const KsanMatmulCall& call_;
  const KsanMatmulShape size_;
  const uint32_t products_;
  uint32_t products_per_result_ = 1;
};

}  // namespace ksan::runtime::matmul
