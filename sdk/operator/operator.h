// An operator as one family of chips sees it: its OpDef joined with its IMPL_OP functions.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ksan/operator/registry.h"
#include "register/op_attr_def.h"

namespace ksan::op {

// One column of the OpDef's table: an entry for each input, then for each output.
struct Combination {
  std::vector<ge::DataType> types;
  std::vector<ge::Format> formats;
};

struct KSAN_OPERATOR_API Operator {
  std::string name;
  // Without its extension; and the name of the __global__ function.
  std::string kernel_file;
  std::string kernel_function;
  std::vector<Parameter> inputs;
  std::vector<Parameter> outputs;
  std::vector<Attribute> attributes;
  std::vector<Combination> combinations;
  Functions functions;
  std::vector<std::string> socs;  // As given to AddConfig.
  bool has_strict_formats = false;
  bool launches_when_empty = false;
  const Registry* registry = nullptr;

  // A parameter by its place in a Combination.
  const Parameter& At(size_t index) const {
    return index < inputs.size() ? inputs[index] : outputs[index - inputs.size()];
  }
  // inputs.size() if there is none.
  size_t FindInput(const ge::AscendString& input) const;
  // Whether inference or tiling reads the input's values.
  bool IsReadByHost(size_t input) const;
  bool HasComputedShapes() const;
};

// "ascend910b" or "ascend910_93" for a chip or family that ksan models, in any case; else empty.
KSAN_OPERATOR_API std::string FamilyOf(std::string_view soc);
// "AddCustom" gives "add_custom".
KSAN_OPERATOR_API std::string SnakeCase(std::string_view name);

KSAN_OPERATOR_API std::vector<std::string> OperatorNames(const Registry& registry);
// Takes the configuration for `soc`, or else for the other family. Throws if the OpDef is unsound.
KSAN_OPERATOR_API Operator FindOperator(const Registry& registry, std::string_view name,
                                        std::string_view soc = "ascend910b");

}  // namespace ksan::op
