// Brings A or B from GM through L1 to L0, and keeps in L1 what the tiling has room for.
//
// A strip is the part of a band of base blocks that lies along K. A buffer holds a step of strips
// that span all of K if they fit, and otherwise one strip that is as long as fits.
#pragma once

#include "runtime/matmul/block_load.h"
#include "runtime/matmul/product.h"

namespace ksan::runtime::matmul {

class InputFeed {
 public:
  InputFeed(Core& core, const KsanMatmulType& type, bool is_a);

  // Returns the address after its buffers.
  uint32_t Place(const KsanMatmulTiling& tiling, uint32_t address);
  void Begin(const Product& product, const KsanMatmulInputs& inputs);

  // `band` and `k` count base blocks. These are apart so that L1 fills while L0 is still in use.
  void BringToL1(uint32_t band, uint32_t k);
  void BringToL0(uint32_t band, uint32_t k, uint64_t address);

  BufferRing& buffers() { return buffers_; }

 private:
  // Its first element and its size, in the matrix as it is stored.
  struct Region {
    uint64_t row, column, rows, columns;
  };

  uint64_t BlockBytes(bool rows_are_k) const;
  Region RegionOf(uint32_t band, uint32_t first_k, uint32_t k_blocks) const;
  uint64_t StripAddress(uint32_t band) const;
  void LoadRows(const Region& region, uint64_t to, uint64_t pitch) const;
  void LoadFractals(const Region& region, uint64_t to) const;
  void LoadSparse(const Region& region, uint64_t to) const;
  void CallKernel(uint32_t band, uint32_t k) const;

  Core& core_;
  const KsanMatrixType& matrix_type_;
  const bool is_a_;
  const bool is_sparse_;
  const KsanMatmulCallback callback_;
  BufferRing buffers_;

  uint32_t base_lines_ = 0;
  uint32_t base_k_ = 0;
  uint32_t step_ = 0;
  uint64_t buffer_bytes_ = 0;

  Matrix matrix_;
  KsanMatmulOperand indices_{};
  uint64_t index_rows_ = 0;
  uint64_t user_tiling_ = 0;
  uint64_t user_data_ = 0;
  uint32_t lines_ = 0;
  uint32_t k_ = 0;
  bool rows_are_k_ = false;
  uint32_t strip_blocks_ = 0;
  uint32_t strips_ = 0;

  // What the held buffer is for, in steps of strips, and which of its strips have been loaded.
  std::pair<uint32_t, uint32_t> held_group_;
  std::vector<bool> is_loaded_;
};

// Copies a row of up to 65,535 bytes to L1, and fills its last block with zeros.
void LoadVector(uint64_t to, uint64_t from, uint64_t bytes);

}  // namespace ksan::runtime::matmul
