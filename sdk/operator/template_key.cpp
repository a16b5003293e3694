#include "sdk/operator/template_key.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "sdk/operator/error.h"

namespace ksan::op {
namespace {

constexpr uint64_t kLongestRange = 1 << 16;

bool Selects(const TemplateParameters& selection, const TemplateParameters& declared,
             const std::vector<uint64_t>& values) {
  for (size_t i = 0; i < declared.size(); ++i) {
    const auto choice =
        std::ranges::find(selection, std::string_view(declared[i].name), &TemplateParameter::name);
    if (choice == selection.end() || std::ranges::count(AllowedValues(*choice), values[i]) == 0) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::vector<uint64_t> AllowedValues(const TemplateParameter& parameter) {
  const std::vector<TemplateNumber>& written = parameter.values;
  size_t next = 0;
  const auto take = [&] {
    if (next == written.size()) {
      throw Error(ACLNN_ERR_INNER, "the template parameter {} lacks values", parameter.name);
    }
    return written[next++].value;
  };
  std::vector<uint64_t> values;
  if (parameter.kind == TemplateParameter::Kind::kUnsigned && take() != ASCENDC_TPL_UI_LIST) {
    for (uint64_t ranges = take(); ranges > 0; --ranges) {
      const uint64_t first = take();
      const uint64_t last = take();
      if (last < first || last - first >= kLongestRange) {
        throw Error(ACLNN_ERR_INNER, "the template parameter {} has the range {} to {}",
                    parameter.name, first, last);
      }
      for (uint64_t step = 0; step <= last - first; ++step) {
        values.push_back(first + step);
      }
    }
  }
  while (next < written.size()) {
    const uint64_t value = take();
    if (parameter.kind == TemplateParameter::Kind::kUnsigned || value < kTemplateInput) {
      values.push_back(value);
    }
  }
  return values;
}

uint64_t PackTemplateKey(const TemplateParameters& declared, const std::vector<uint64_t>& values) {
  uint64_t key = 0;
  uint32_t shift = 0;
  for (size_t i = 0; i < declared.size(); ++i) {
    const TemplateParameter& parameter = declared[i];
    uint64_t field = values[i];
    if (parameter.kind == TemplateParameter::Kind::kUnsigned) {
      const std::vector<uint64_t> allowed = AllowedValues(parameter);
      field = std::ranges::find(allowed, values[i]) - allowed.begin();
      if (field == allowed.size()) {
        throw Error(ACLNN_ERR_INNER, "{} is not declared for {}", values[i], parameter.name);
      }
    }
    if (shift >= 64 || parameter.bits > 64 - shift) {
      throw Error(ACLNN_ERR_INNER, "the template parameters need more than 64 bits");
    }
    if (parameter.bits < 64 && field >> parameter.bits != 0) {
      throw Error(ACLNN_ERR_INNER, "the value {} of {} does not fit its {} bits", values[i],
                  parameter.name, parameter.bits);
    }
    key |= field << shift;
    shift += parameter.bits;
  }
  return key;
}

uint64_t EncodeTemplateKey(const TemplateParameters& declared,
                           const std::vector<TemplateParameters>& selections,
                           const std::vector<TemplateNumber>& values) try {
  std::vector<uint64_t> numbers;
  std::ranges::transform(values, std::back_inserter(numbers), &TemplateNumber::value);
  if (numbers.size() != declared.size()) {
    throw Error(ACLNN_ERR_INNER, "{} values are given for {} template parameters", numbers.size(),
                declared.size());
  }
  if (std::ranges::none_of(selections, [&](const TemplateParameters& selection) {
        return Selects(selection, declared, numbers);
      })) {
    throw Error(ACLNN_ERR_INNER, "no ASCENDC_TPL_ARGS_SEL allows ({})", fmt::join(numbers, ", "));
  }
  return PackTemplateKey(declared, numbers);
} catch (const Error& error) {
  fmt::print(stderr, "[ksan] GET_TPL_TILING_KEY: {}\n", error.what());
  return INVALID_TILING_KEY;
}

}  // namespace ksan::op
