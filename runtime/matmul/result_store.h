// Takes a tile out of L0C, scaling and narrowing it on the way.
#pragma once

#include "runtime/abi/cube.h"
#include "runtime/matmul/product.h"

namespace ksan::runtime::matmul {

struct Destination {
  Matrix matrix;
  uint8_t atomic = KSAN_ATOMIC_NONE;
  bool is_sequential = false;  // The tile goes to the matrix's start, and has no gaps.
};

class ResultStore {
 public:
  ResultStore(Core& core, const KsanMatmulType& type)
      : core_(core), type_(type), scales_(core, KSAN_PIPE_MTE2, KSAN_PIPE_FIX) {}

  // Returns the address after its buffer in L1.
  uint32_t Place(const KsanMatmulTiling& tiling, uint32_t address);
  void Store(const KsanLocalTensor& sums, const Tile& tile, const Destination& to,
             const KsanMatmulInputs& inputs);
  void End() { scales_.Settle(); }

 private:
  bool needs_scale() const;
  uint8_t QuantizationFor(const KsanMatmulInputs& inputs) const;
  KsanFixpipe Describe(const KsanLocalTensor& sums, const Tile& tile, const Destination& to) const;
  uint64_t LoadScales(const KsanMatmulOperand& scales, const Tile& tile);
  void CheckRoom(const KsanFixpipe& copy, const KsanMatmulOperand& tensor) const;

  Core& core_;
  const KsanMatmulType& type_;
  KsanMatmulShape base_{};
  BufferRing scales_;
};

inline KsanType SumTypeOf(const KsanMatmulType& type) {
  return SizeInBits(type.a.element) <= 8 ? KSAN_I32 : KSAN_F32;
}

}  // namespace ksan::runtime::matmul
