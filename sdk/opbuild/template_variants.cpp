// Reads the ASCENDC_TPL_ macros of a kernel that is a template.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "sdk/opbuild/variants.h"
#include "sdk/operator/error.h"
#include "sdk/operator/template_key.h"
#include "sdk/operator/types.h"

namespace ksan::op {
namespace {

constexpr size_t kMostVariants = 100000;

MacroCall OnlyCall(const std::string& text) {
  const std::vector<MacroCall> calls = FindMacroCalls(text, {"ASCENDC_TPL_"});
  if (calls.size() != 1 || calls[0].arguments.empty()) {
    throw Error(ACLNN_ERR_INNER, "'{}' is not one ASCENDC_TPL_ macro with its arguments", text);
  }
  return calls[0];
}

uint64_t ParseValue(const std::string& text, const std::string& macro) {
  if (text.find("ASCENDC_TPL_") == text.npos) {
    return ParseConstant(text, macro);
  }
  const MacroCall link = OnlyCall(text);
  return (link.name == "ASCENDC_TPL_INPUT" ? kTemplateInput : kTemplateOutput) +
         ParseConstant(link.arguments[0], link.name);
}

// It points into `call`.
TemplateParameter ParseParameter(const MacroCall& call) {
  const bool is_unsigned = call.name.starts_with("ASCENDC_TPL_UINT_");
  TemplateParameter parameter{
      call.arguments[0].c_str(),
      is_unsigned ? TemplateParameter::Kind::kUnsigned : TemplateParameter::Kind::kValue,
      call.name.starts_with("ASCENDC_TPL_BOOL_") ? 1U : 8U};
  for (size_t i = 1; i < call.arguments.size(); ++i) {
    const uint64_t value = ParseValue(call.arguments[i], call.name);
    if (i == 1 && call.name == "ASCENDC_TPL_UINT_DECL") {
      parameter.bits = value;
    } else {
      parameter.values.emplace_back(value);
    }
  }
  return parameter;
}

std::string KernelType(uint64_t value) {
  constexpr std::pair<uint64_t, const char*> kTypes[] = {
      {ASCENDC_TPL_AIV_ONLY, "AIV_ONLY"},       {ASCENDC_TPL_AIC_ONLY, "AIC_ONLY"},
      {ASCENDC_TPL_MIX_AIV_1_0, "MIX_AIV_1_0"}, {ASCENDC_TPL_MIX_AIC_1_0, "MIX_AIC_1_0"},
      {ASCENDC_TPL_MIX_AIC_1_1, "MIX_AIC_1_1"}, {ASCENDC_TPL_MIX_AIC_1_2, "MIX_AIC_1_2"}};
  for (const auto& [known, name] : kTypes) {
    if (known == value) {
      return std::string("KERNEL_TYPE_") + name;
    }
  }
  throw Error(ACLNN_ERR_INNER, "dav-2201 does not have the kernel type {}", value);
}

class Enumerator {
 public:
  Enumerator(const Operator& op, const Variant& base, const MacroCall& declaration)
      : op_(op), base_(base) {
    for (size_t i = 1; i < declaration.arguments.size(); ++i) {
      macros_.push_back(OnlyCall(declaration.arguments[i]));
    }
    std::ranges::transform(macros_, std::back_inserter(declared_), ParseParameter);
  }

  void AddSelection(const MacroCall& selection) {
    Variant variant = base_;
    bool is_deterministic = false;
    choices_.clear();
    for (const std::string& argument : selection.arguments) {
      const MacroCall call = OnlyCall(argument);
      if (call.name == "ASCENDC_TPL_TILING_STRUCT_SEL") {
        variant.tiling_struct = call.Joined();
      } else if (call.name == "ASCENDC_TPL_KERNEL_TYPE_SEL") {
        variant.kernel_type = KernelType(ParseConstant(call.arguments[0], call.name));
      } else if (call.name == "ASCENDC_TPL_DETERMINISTIC_SEL") {
        is_deterministic = ParseConstant(call.arguments[0], call.name) != 0;
      } else {
        choices_[call.arguments[0]] = AllowedValues(ParseParameter(call));
      }
    }
    std::vector<uint64_t> values;
    Choose(variant, values, is_deterministic ? deterministic_ : variants_);
  }

  std::vector<Variant> Finish() {
    // Deterministic computing is never asked for, so such a variant only fills a gap.
    variants_.merge(deterministic_);
    std::vector<Variant> all;
    for (auto& entry : variants_) {
      all.push_back(std::move(entry.second));
    }
    return all;
  }

 private:
  using ByKey = std::map<uint64_t, Variant>;

  // A parameter that is tied to an input or output can only have that tensor's type or format.
  bool FitsCombination(size_t index, uint64_t value) const {
    const Combination& combination = op_.combinations[base_.combination];
    for (const TemplateNumber& link : declared_[index].values) {
      if (link.value < kTemplateInput || declared_[index].kind != TemplateParameter::Kind::kValue) {
        continue;
      }
      const size_t tensor = link.value >= kTemplateOutput
                                ? link.value - kTemplateOutput + op_.inputs.size()
                                : link.value - kTemplateInput;
      if (tensor >= combination.types.size()) {
        throw Error(ACLNN_ERR_INNER, "the template parameter {} names a tensor that {} lacks",
                    declared_[index].name, op_.name);
      }
      return macros_[index].name == "ASCENDC_TPL_FORMAT_DECL"
                 ? value == static_cast<uint64_t>(combination.formats[tensor])
                 : value == static_cast<uint64_t>(combination.types[tensor]);
    }
    return true;
  }

  void Choose(const Variant& variant, std::vector<uint64_t>& values, ByKey& found) {
    const size_t index = values.size();
    if (index == declared_.size()) {
      Variant complete = Complete(variant, values);
      found.emplace(*complete.key, complete);
      if (found.size() > kMostVariants) {
        throw Error(ACLNN_ERR_INNER, "{} has over {} template keys", op_.name, kMostVariants);
      }
      return;
    }
    const auto choice = choices_.find(declared_[index].name);
    if (choice == choices_.end()) {
      throw Error(ACLNN_ERR_INNER, "an ASCENDC_TPL_ARGS_SEL leaves out {}", declared_[index].name);
    }
    for (const uint64_t value : choice->second) {
      if (FitsCombination(index, value)) {
        values.push_back(value);
        Choose(variant, values, found);
        values.pop_back();
      }
    }
  }

  Variant Complete(Variant variant, const std::vector<uint64_t>& values) const {
    std::vector<std::string> arguments;
    for (size_t i = 0; i < values.size(); ++i) {
      const std::string& macro = macros_[i].name;
      arguments.push_back(macro == "ASCENDC_TPL_DATATYPE_DECL"
                              ? KernelTypeName(static_cast<ge::DataType>(values[i]))
                              : std::to_string(values[i]));
      if (macro == "ASCENDC_TPL_KERNEL_TYPE_DECL") {
        variant.kernel_type = KernelType(values[i]);
      }
    }
    variant.key = PackTemplateKey(declared_, values);
    variant.template_arguments = fmt::format("<{}>", fmt::join(arguments, ", "));
    return variant;
  }

  const Operator& op_;
  const Variant& base_;
  std::vector<MacroCall> macros_;
  TemplateParameters declared_;
  std::map<std::string, std::vector<uint64_t>> choices_;
  ByKey variants_;
  ByKey deterministic_;
};

}  // namespace

std::vector<Variant> ListTemplateVariants(const Operator& op, const Variant& base,
                                          const MacroCall& declaration,
                                          const MacroCall& selection) {
  if (selection.arguments.empty()) {
    throw Error(ACLNN_ERR_INNER, "the kernel of {} has no ASCENDC_TPL_SEL", op.name);
  }
  Enumerator enumerator(op, base, declaration);
  for (const std::string& argument : selection.arguments) {
    enumerator.AddSelection(OnlyCall(argument));
  }
  return enumerator.Finish();
}

}  // namespace ksan::op
