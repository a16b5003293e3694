#include "sdk/opbuild/variants.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "sdk/operator/error.h"

namespace ksan::op {

std::vector<Variant> ListVariants(const Operator& op, size_t combination, std::string_view text) {
  Variant base{.combination = combination};
  std::set<uint64_t> keys;
  std::map<uint64_t, std::string> kernel_types;
  std::optional<MacroCall> declaration;
  MacroCall selection;
  for (MacroCall& call :
       FindMacroCalls(text, {"TILING_KEY_", "REGISTER_", "KERNEL_TASK_TYPE", "ASCENDC_TPL_",
                             "__vector__", "__cube__", "__mix__"})) {
    if (call.name == "TILING_KEY_IS" || call.name == "TILING_KEY_LIST") {
      for (const std::string& key : call.arguments) {
        keys.insert(ParseConstant(key, call.name));
      }
    } else if (call.name == "REGISTER_TILING_DEFAULT" || call.name == "REGISTER_NONE_TILING") {
      base.tiling_struct = call.Joined();
      base.defines_tiling_structs = true;
    } else if (call.name == "KERNEL_TASK_TYPE" && call.arguments.size() == 2) {
      kernel_types[ParseConstant(call.arguments[0], call.name)] = call.arguments[1];
    } else if (call.name == "ASCENDC_TPL_ARGS_DECL") {
      declaration = std::move(call);
    } else if (call.name == "ASCENDC_TPL_SEL") {
      selection = std::move(call);
    } else if (call.name == "__vector__" || call.name == "__cube__") {
      base.core_attribute = call.name;
    } else if (call.name == "__mix__") {
      base.core_attribute = fmt::format("__mix__({})", call.Joined());
    }
  }
  if (declaration) {
    return ListTemplateVariants(op, base, *declaration, selection);
  }
  if (keys.empty()) {
    base.kernel_type = kernel_types[0];
    return {base};
  }
  std::vector<Variant> variants;
  for (const uint64_t key : keys) {
    Variant& variant = variants.emplace_back(base);
    variant.key = key;
    variant.kernel_type = kernel_types[key];
  }
  return variants;
}

const Variant& FindVariant(const Operator& op, const std::vector<Variant>& variants, uint64_t key) {
  std::vector<uint64_t> keys;
  for (const Variant& variant : variants) {
    if (variant.key.value_or(key) == key) {
      return variant;
    }
    keys.push_back(*variant.key);
  }
  throw Error(ACLNN_ERR_INNER_FIND_KERNEL_ERROR,
              "the tiling of {} chose the key {}, but for these types its kernel has the keys [{}]",
              op.name, key, fmt::join(keys, ", "));
}

}  // namespace ksan::op
