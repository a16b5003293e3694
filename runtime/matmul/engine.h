// A Matmul on a cube core: the loops over its tiles, and the flags between their steps.
//
// No call waits for its result. Kernels that read C must order that after PIPE_FIX themselves.
#pragma once

#include <functional>

#include "runtime/matmul/input_feed.h"
#include "runtime/matmul/matmul.h"
#include "runtime/matmul/result_store.h"

namespace ksan::runtime::matmul {

class Engine final : public KsanMatmul {
 public:
  Engine(Core& core, const KsanMatmulType& type);

  KsanMatmulMemory Init(const KsanMatmulTiling& tiling, KsanMatmulMemory start) override;
  void SetHf32(bool is_on, bool rounds_away) override;
  bool Iterate(KsanMatmulInputs& inputs, const KsanMatmulCall& call) override;
  void Get(KsanMatmulInputs& inputs, const KsanMatmulCall& call) override;
  void IterateAll(KsanMatmulInputs& inputs, const KsanMatmulCall& call) override;
  void IterateBatch(KsanMatmulInputs& inputs, const KsanMatmulCall& call) override {
    IterateBatches(inputs, call, [] {});
  }
  // Waits until the pipes have finished with the buffers, which another object may use next.
  void End() override;

  // For a server. Sequential tiles go a base block apart, and done() follows each tile or batch.
  void IterateTiles(KsanMatmulInputs& inputs, const KsanMatmulCall& call,
                    const std::function<void()>& done);
  void IterateBatches(KsanMatmulInputs& inputs, const KsanMatmulCall& call,
                      const std::function<void()>& done);

 private:
  uint32_t PlaceInL1(const KsanMatmulTiling& tiling, uint32_t address);
  uint32_t BiasRoom() const;
  void FitInL1(bool uses_bias);
  // False if nothing has been set since the last product began.
  bool BeginIfSet(KsanMatmulInputs& inputs);
  void Begin(const Product& product, const KsanMatmulInputs& inputs);
  bool ComputeNext(const KsanMatmulInputs& inputs, const KsanMatmulCall& call);
  void Multiply(const KsanLocalTensor& sums, const KsanMatmulOperand& bias, bool adds);
  void LoadBias(const KsanMatmulOperand& bias);
  void Store(const KsanMatmulInputs& inputs, const Destination& to);
  bool IsSkipped(const Tile& tile) const;

  Core& core_;
  const KsanMatmulType type_;
  KsanMatmulTiling tiling_{};
  bool has_tiling_ = false;
  shadow::Range in_l1_;
  InputFeed a_;
  InputFeed b_;
  BufferRing bias_;
  BufferRing sums_;
  ResultStore store_;
  uint32_t l0_half_ = 0;

  Product product_;
  uint64_t tiles_ = 0;
  uint64_t next_tile_ = 0;
  bool is_broken_ = false;  // The product has been reported, and is not computed.
  Tile tile_;
};

}  // namespace ksan::runtime::matmul
