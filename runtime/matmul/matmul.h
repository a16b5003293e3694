// What a kernel's Matmul object stands for: an engine on a cube core, or a client of one.
#pragma once

#include "runtime/abi/matmul.h"

struct KsanMatmul {
  virtual ~KsanMatmul() = default;

  virtual KsanMatmulMemory Init(const KsanMatmulTiling& tiling, KsanMatmulMemory start) = 0;
  virtual void SetHf32(bool is_on, bool rounds_away) = 0;
  virtual bool Iterate(KsanMatmulInputs& inputs, const KsanMatmulCall& call) = 0;
  virtual void Get(KsanMatmulInputs& inputs, const KsanMatmulCall& call) = 0;
  virtual void IterateAll(KsanMatmulInputs& inputs, const KsanMatmulCall& call) = 0;
  virtual void IterateBatch(KsanMatmulInputs& inputs, const KsanMatmulCall& call) = 0;
  virtual void End() = 0;
};
