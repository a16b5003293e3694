// The forms in which a kernel is compiled for one combination of types: one for each tiling key.
#pragma once

#include <optional>

#include "sdk/opbuild/macro_calls.h"
#include "sdk/operator/operator.h"

namespace ksan::op {

struct Variant {
  size_t combination = 0;
  std::optional<uint64_t> key;  // A kernel that tests no key serves all.
  std::string template_arguments;
  // From REGISTER_TILING_DEFAULT or a selection. Else the host's registered class is written out.
  std::string tiling_struct;
  bool defines_tiling_structs = false;
  std::string kernel_type;     // A KernelMetaType that overrides the default for this key.
  std::string core_attribute;  // Such as __mix__(1, 2).
};

// Reads the preprocessed text of a scan.
std::vector<Variant> ListVariants(const Operator& op, size_t combination, std::string_view text);

// The variants that the ASCENDC_TPL_ macros allow, each starting from `base`.
std::vector<Variant> ListTemplateVariants(const Operator& op, const Variant& base,
                                          const MacroCall& declaration, const MacroCall& selection);

// Throws, naming the keys that there are.
const Variant& FindVariant(const Operator& op, const std::vector<Variant>& variants, uint64_t key);

}  // namespace ksan::op
