// One call of an operator: inference, tiling and the launch. Failures throw Error.
#pragma once

#include <cstddef>
#include <optional>

#include "sdk/operator/operator.h"

namespace ksan::op {

using Dims = std::vector<int64_t>;

struct KSAN_OPERATOR_API Tensor {
  ge::DataType type = ge::DT_UNDEFINED;
  ge::Format format = ge::FORMAT_ND;
  std::optional<Dims> shape;
  // Where it differs from `shape`: for a private format, or a view that keeps its strides.
  std::optional<Dims> storage_shape;
  void* address = nullptr;  // On the device.
  // The values, for an input that the host reads. If `address` is null, Launch puts them in GM.
  std::optional<std::vector<std::byte>> host_values;
  // The bytes that may be accessed from `address`, where they differ from Size().
  std::optional<uint64_t> extent;

  uint64_t Size() const;
};

// The tensors of one parameter: none for an absent optional one, any number for a list.
using Argument = std::vector<Tensor>;

struct Call {
  // One entry for each that the OpDef declares.
  std::vector<Argument> inputs;
  std::vector<Argument> outputs;
  std::vector<AttributeValue> attributes;

  // An argument by its place in a Combination.
  const Argument& At(size_t index) const {
    return index < inputs.size() ? inputs[index] : outputs[index - inputs.size()];
  }
};

struct Tiling {
  uint64_t key = 0;
  uint32_t blocks = 0;
  uint64_t workspace_size = 0;
  bool initialises_outputs = false;
  std::vector<std::byte> data;
};

// No inputs, one unknown tensor for each output, and the attributes' defaults.
KSAN_OPERATOR_API Call NewCall(const Operator& op);

// Gives each output the type and the shape that it lacks.
KSAN_OPERATOR_API void InferOutputs(const Operator& op, Call& call);

// An index into op.combinations.
KSAN_OPERATOR_API size_t MatchCombination(const Operator& op, const Call& call);

// An operator whose outputs are all empty is neither tiled nor launched.
KSAN_OPERATOR_API bool HasWork(const Operator& op, const Call& call);

// Runs the TilingParse and tiling functions.
KSAN_OPERATOR_API Tiling RunTiling(const Operator& op, const Call& call);

// Declares the tensors' extents and launches. `workspace` is device memory of the tiling's size.
// Shapes that the kernel computes are stored in the call's outputs. A kernel's fault is returned
// by the next synchronisation of `stream`.
KSAN_OPERATOR_API void Launch(const Operator& op, Call& call, const Tiling& tiling,
                              const KsanKernel& kernel, void* workspace, void* stream);

}  // namespace ksan::op
