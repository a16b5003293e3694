#include "sdk/operator/operator.h"

#include <algorithm>
#include <cctype>

#include "register/op_def.h"
#include "sdk/operator/combinations.h"
#include "sdk/operator/error.h"

namespace ksan::op {
namespace {

using Configs = std::map<ge::AscendString, ops::OpAICoreConfig>;

ops::OpAICoreConfig ChooseConfig(const Configs& configs, std::string_view soc) {
  ops::OpAICoreConfig chosen;
  for (const auto& [name, config] : configs) {
    const std::string family = FamilyOf(name.GetString());
    if (!family.empty()) {
      chosen = config;
      if (family == FamilyOf(soc)) {
        break;
      }
    }
  }
  return chosen;
}

// A configuration restates the types and formats of some parameters.
std::vector<Parameter> Merge(const std::deque<ops::OpParamDef>& general,
                             const std::deque<ops::OpParamDef>& for_chip) {
  std::vector<Parameter> merged;
  for (const ops::OpParamDef& definition : general) {
    Parameter& parameter = merged.emplace_back(definition.data);
    for (const ops::OpParamDef& other : for_chip) {
      const Parameter& change = other.data;
      if (change.name != parameter.name) {
        continue;
      }
      if (!change.types.empty()) {
        parameter.types = change.types;
        parameter.has_free_types = change.has_free_types;
      }
      if (!change.formats.empty()) {
        parameter.formats = change.formats;
        parameter.has_free_formats = change.has_free_formats;
      }
      parameter.strides = std::max(parameter.strides, change.strides);
      parameter.is_value_dependent |= change.is_value_dependent;
      parameter.starts_as_zero |= change.starts_as_zero;
      if (!change.initial_values.empty()) {
        parameter.initial_values = change.initial_values;
      }
    }
  }
  return merged;
}

void AddFunctions(Functions& to, const Functions& from) {
  const auto take = [&](auto Functions::* member) {
    if (from.*member != nullptr) {
      to.*member = from.*member;
    }
  };
  take(&Functions::infer_shape);
  take(&Functions::infer_type);
  take(&Functions::tiling);
  take(&Functions::tiling_parse);
  take(&Functions::make_compile_info);
  std::ranges::copy(from.inputs_read_by_host, std::back_inserter(to.inputs_read_by_host));
}

// The names go into generated code.
void RequireIdentifier(const Operator& op, std::string_view name) {
  const auto is_allowed = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ||
      !std::ranges::all_of(name, is_allowed)) {
    throw Error(ACLNN_ERR_INNER, "{}: the name '{}' is not a C identifier", op.name, name);
  }
}

void CheckNames(const Operator& op) {
  for (size_t i = 0; i < op.inputs.size() + op.outputs.size(); ++i) {
    RequireIdentifier(op, op.At(i).name.GetString());
  }
  for (const Attribute& attribute : op.attributes) {
    RequireIdentifier(op, attribute.name.GetString());
  }
  RequireIdentifier(op, op.kernel_function);
}

}  // namespace

size_t Operator::FindInput(const ge::AscendString& input) const {
  return std::ranges::find(inputs, input, &Parameter::name) - inputs.begin();
}

bool Operator::IsReadByHost(size_t input) const {
  return inputs[input].is_value_dependent ||
         std::ranges::count(functions.inputs_read_by_host, static_cast<int32_t>(input)) != 0;
}

bool Operator::HasComputedShapes() const {
  return std::ranges::any_of(outputs, &Parameter::has_computed_shape);
}

std::string FamilyOf(std::string_view soc) {
  std::string lower(soc);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  for (const char* family : {"ascend910b", "ascend910_93"}) {
    if (lower.starts_with(family)) {
      return family;
    }
  }
  return "";
}

std::string SnakeCase(std::string_view name) {
  const auto at = [&](size_t i) {
    return static_cast<unsigned char>(i < name.size() ? name[i] : 0);
  };
  std::string snake;
  for (size_t i = 0; i < name.size(); ++i) {
    if (i > 0 && std::isupper(at(i)) != 0 && std::isalnum(at(i - 1)) != 0 &&
        (std::isupper(at(i - 1)) == 0 || std::islower(at(i + 1)) != 0)) {
      snake += '_';
    }
    snake += static_cast<char>(std::tolower(at(i)));
  }
  return snake;
}

std::vector<std::string> OperatorNames(const Registry& registry) {
  std::vector<std::string> names;
  for (const auto& definition : registry.definitions) {
    if (std::ranges::count(names, definition.name) == 0) {
      names.emplace_back(definition.name);
    }
  }
  return names;
}

Operator FindOperator(const Registry& registry, std::string_view name, std::string_view soc) {
  const auto maker = std::ranges::find(registry.definitions, name, &Maker<ops::OpDef>::name);
  if (maker == registry.definitions.end()) {
    throw Error(ACLNN_ERR_INNER, "no OP_ADD registers an operator named {}", name);
  }
  const std::shared_ptr<ops::OpDef> definition = maker->make();
  Configs& configs = definition->ksan_core.configs;
  for (const Registry::Config& config : registry.configs) {
    if (config.op == name) {
      configs[config.soc] = config.make();
    }
  }
  const ops::OpAICoreConfig config = ChooseConfig(configs, soc);
  const auto setting = [&](const char* key) {
    const auto found = config.settings.find(key);
    return found != config.settings.end() ? found->second.GetString() : SnakeCase(name);
  };
  Operator op{.name = std::string(name),
              .kernel_file = setting("opFile.value"),
              .kernel_function = setting("opInterface.value"),
              .inputs = Merge(definition->ksan_inputs, config.inputs),
              .outputs = Merge(definition->ksan_outputs, config.outputs),
              .functions = definition->ksan_functions,
              .has_strict_formats = definition->ksan_has_strict_formats,
              .launches_when_empty = definition->ksan_core.launches_when_empty,
              .registry = &registry};
  op.functions.tiling = definition->ksan_core.tiling;
  for (const Registry::Implementation& implementation : registry.implementations) {
    if (implementation.op == name) {
      AddFunctions(op.functions, implementation.functions);
    }
  }
  for (const ops::OpAttrDef& attribute : definition->ksan_attributes) {
    op.attributes.push_back(attribute.data);
  }
  for (const auto& entry : configs) {
    op.socs.emplace_back(entry.first.GetString());
  }
  CheckNames(op);
  op.combinations = ListCombinations(op);
  return op;
}

}  // namespace ksan::op
