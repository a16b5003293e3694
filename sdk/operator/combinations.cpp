#include "sdk/operator/combinations.h"

#include <algorithm>

#include "sdk/operator/call.h"
#include "sdk/operator/error.h"
#include "sdk/operator/types.h"

namespace ksan::op {
namespace {

constexpr size_t kMostCombinations = 100000;

// The types of the parameters, or their formats.
template <typename Value>
struct Aspect {
  std::vector<Value> Parameter::* listed;
  bool Parameter::* is_free;
  std::vector<Value> Combination::* chosen;
  ops::FollowType follow_type;
  Value fallback;
};

constexpr Aspect<ge::DataType> kTypes{&Parameter::types, &Parameter::has_free_types,
                                      &Combination::types, ops::FollowType::DTYPE,
                                      ge::DT_UNDEFINED};
constexpr Aspect<ge::Format> kFormats{&Parameter::formats, &Parameter::has_free_formats,
                                      &Combination::formats, ops::FollowType::FORMAT,
                                      ge::FORMAT_ND};

size_t CountColumns(const Operator& op) {
  size_t columns = 1;
  for (size_t i = 0; i < op.inputs.size() + op.outputs.size(); ++i) {
    const Parameter& parameter = op.At(i);
    for (const size_t count : {parameter.has_free_types ? 0 : parameter.types.size(),
                               parameter.has_free_formats ? 0 : parameter.formats.size()}) {
      if (count > 1 && columns > 1 && count != columns) {
        throw Error(ACLNN_ERR_INNER, "{}: {} lists {} types or formats, where others list {}",
                    op.name, parameter.name.GetString(), count, columns);
      }
      columns = std::max(columns, count);
    }
  }
  return columns;
}

// Gives each combination of one column the value of the parameter at `index`.
template <typename Value>
void Extend(std::vector<Combination>& combinations, const Operator& op, size_t index, size_t column,
            const Aspect<Value>& aspect) {
  const Parameter& parameter = op.At(index);
  std::vector<Value> values = parameter.*aspect.listed;
  const bool follows = parameter.follows != "" && (parameter.follows_in == ops::FollowType::ALL ||
                                                   parameter.follows_in == aspect.follow_type);
  const size_t leader = op.FindInput(parameter.follows);
  if (follows && leader >= std::min(index, op.inputs.size())) {
    throw Error(ACLNN_ERR_INNER, "{}: {} follows {}, which is not an earlier input", op.name,
                parameter.name.GetString(), parameter.follows.GetString());
  }
  if (follows || values.empty()) {
    values = {aspect.fallback};
  } else if (!(parameter.*aspect.is_free)) {
    values = {values[std::min(column, values.size() - 1)]};
  }
  if (combinations.size() * values.size() > kMostCombinations) {
    throw Error(ACLNN_ERR_INNER, "{} has over {} combinations", op.name, kMostCombinations);
  }
  std::vector<Combination> extended;
  for (const Combination& combination : combinations) {
    for (const Value value : values) {
      (extended.emplace_back(combination).*aspect.chosen)
          .push_back(follows ? (combination.*aspect.chosen)[leader] : value);
    }
  }
  combinations = std::move(extended);
}

bool Fits(const Combination& combination, const Call& call, bool exact_formats) {
  for (size_t i = 0; i < combination.types.size(); ++i) {
    const ge::Format format = combination.formats[i];
    for (const Tensor& tensor : call.At(i)) {
      // An output without a type has yet to be inferred.
      if (tensor.type != ge::DT_UNDEFINED &&
          (tensor.type != combination.types[i] ||
           (tensor.format != format &&
            (exact_formats || !IsPlainFormat(format) || !IsPlainFormat(tensor.format))))) {
        return false;
      }
    }
  }
  return true;
}

std::string Describe(const Parameter& parameter, ge::DataType type, ge::Format format) {
  return fmt::format(" {}={}{}", parameter.name.GetString(), TypeName(type),
                     format == ge::FORMAT_ND ? "" : std::string("/") + ge::GetFormatName(format));
}

}  // namespace

bool IsPlainFormat(ge::Format format) {
  constexpr ge::Format kPlain[] = {ge::FORMAT_ND,    ge::FORMAT_NCHW,  ge::FORMAT_NHWC,
                                   ge::FORMAT_HWCN,  ge::FORMAT_NCDHW, ge::FORMAT_NDHWC,
                                   ge::FORMAT_DHWCN, ge::FORMAT_NC,    ge::FORMAT_NCL};
  return std::ranges::count(kPlain, format) != 0;
}

std::vector<Combination> ListCombinations(const Operator& op) {
  std::vector<Combination> all;
  for (size_t column = 0, columns = CountColumns(op); column < columns; ++column) {
    std::vector<Combination> combinations(1);
    for (size_t i = 0; i < op.inputs.size() + op.outputs.size(); ++i) {
      Extend(combinations, op, i, column, kTypes);
      Extend(combinations, op, i, column, kFormats);
      if (combinations.front().types.back() == ge::DT_UNDEFINED) {
        throw Error(ACLNN_ERR_INNER, "{}: {} has no DataType", op.name, op.At(i).name.GetString());
      }
    }
    std::ranges::move(combinations, std::back_inserter(all));
  }
  return all;
}

size_t MatchCombination(const Operator& op, const Call& call) {
  for (const bool exact_formats : {true, op.has_strict_formats}) {
    for (size_t i = 0; i < op.combinations.size(); ++i) {
      if (Fits(op.combinations[i], call, exact_formats)) {
        return i;
      }
    }
  }
  constexpr size_t kMostShown = 12;
  std::string given;
  std::string taken;
  const size_t parameters = op.inputs.size() + op.outputs.size();
  for (size_t i = 0; i < parameters; ++i) {
    for (const Tensor& tensor : call.At(i)) {
      given +=
          tensor.type != ge::DT_UNDEFINED ? Describe(op.At(i), tensor.type, tensor.format) : "";
    }
  }
  for (size_t row = 0; row < std::min(op.combinations.size(), kMostShown); ++row) {
    taken += "\n ";
    for (size_t i = 0; i < parameters; ++i) {
      taken += Describe(op.At(i), op.combinations[row].types[i], op.combinations[row].formats[i]);
    }
  }
  throw Error(ACLNN_ERR_PARAM_INVALID, "{} does not take{}; it takes:{}{}", op.name, given, taken,
              op.combinations.size() > kMostShown ? "\n  and more" : "");
}

}  // namespace ksan::op
