// An input or an output of an OpDef.
#pragma once

#include <type_traits>
#include <utility>
#include <vector>

#include "graph/ascend_string.h"
#include "graph/types.h"

// A method of a definition that makes a change and returns the definition.
#define KSAN_CHAINED(Class, Method, parameters, ...)                  \
  Class& Method parameters { /* NOLINT(bugprone-macro-parentheses) */ \
    __VA_ARGS__;                                                      \
    return *this;                                                     \
  }

namespace ops {

enum Option { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class FollowType : uint32_t { ALL, DTYPE, FORMAT, SHAPE };
enum class DependScope : uint32_t { ALL, TILING };

enum class ScalarType : uint32_t {
  UINT64,
  INT64,
  UINT32,
  INT32,
  UINT16,
  INT16,
  UINT8,
  INT8,
  FLOAT32,
  FLOAT16
};

struct ScalarVar {
  template <typename T, typename = typename std::enable_if<std::is_arithmetic<T>::value>::type>
  ScalarVar(ScalarType type, T number) : scalar_type(type), value(number) {}

  ScalarType scalar_type;
  long double value;  // Holds every 64-bit integer.
};

}  // namespace ops

namespace ksan {
namespace op {

struct Parameter {
  enum class Form { kTensor, kScalar, kScalarList };
  enum class Strides { kRefused, kCopied, kIgnored };

  ge::AscendString name;
  ops::Option option = ops::REQUIRED;
  // One for each combination, unless they are free: then each goes with every combination.
  std::vector<ge::DataType> types;
  std::vector<ge::Format> formats;
  bool has_free_types = false;
  bool has_free_formats = false;
  ge::AscendString follows;
  ops::FollowType follows_in = ops::FollowType::ALL;
  Form form = Form::kTensor;
  ge::DataType converted_to = ge::DT_UNDEFINED;
  ge::AscendString converted_like;
  Strides strides = Strides::kRefused;
  bool is_value_dependent = false;
  bool has_computed_shape = false;
  bool starts_as_zero = false;
  std::vector<ops::ScalarVar> initial_values;
  uint32_t version = 0;
};

}  // namespace op
}  // namespace ksan

namespace ops {

class OpParamDef {
  using Parameter = ksan::op::Parameter;
  using Types = std::vector<ge::DataType>;
  using Formats = std::vector<ge::Format>;

 public:
  explicit OpParamDef(const char* name) { data.name = name; }

#define KSAN_SETS(...) KSAN_CHAINED(OpParamDef, __VA_ARGS__)
  KSAN_SETS(ParamType, (Option option), data.option = option)
  KSAN_SETS(DataType, (Types types), data.types = std::move(types))
  KSAN_SETS(DataTypeList, (Types types), data.types = std::move(types), data.has_free_types = true)
  KSAN_SETS(Format, (Formats formats), data.formats = std::move(formats))
  KSAN_SETS(FormatList, (Formats formats), data.formats = std::move(formats),
            data.has_free_formats = true)
  KSAN_SETS(Follow, (const char* input, FollowType in = FollowType::ALL), data.follows = input,
            data.follows_in = in)
  KSAN_SETS(Scalar, (), data.form = Parameter::Form::kScalar)
  KSAN_SETS(ScalarList, (), data.form = Parameter::Form::kScalarList)
  KSAN_SETS(To, (ge::DataType type), data.converted_to = type)
  KSAN_SETS(To, (const char* input), data.converted_like = input)
  KSAN_SETS(AutoContiguous, (), data.strides = Parameter::Strides::kCopied)
  KSAN_SETS(IgnoreContiguous, (), data.strides = Parameter::Strides::kIgnored)
  KSAN_SETS(ValueDepend, (Option, DependScope = DependScope::ALL), data.is_value_dependent = true)
  KSAN_SETS(OutputShapeDependOnCompute, (), data.has_computed_shape = true)
  KSAN_SETS(InitValue, (uint64_t /*zero*/), data.starts_as_zero = true)
  KSAN_SETS(InitValue, (const ScalarVar& value), data.initial_values.assign(1, value))
  KSAN_SETS(InitValue, (const std::vector<ScalarVar>& values), data.initial_values = values)
  KSAN_SETS(Version, (uint32_t version), data.version = version)
  // These concern the graph runtime, the vendor's search for binaries, or its documents.
  KSAN_SETS(UnknownShapeFormat, (const Formats&), )
  KSAN_SETS(DataTypeForBinQuery, (const Types&), )
  KSAN_SETS(FormatForBinQuery, (const Formats&), )
  KSAN_SETS(Comment, (const char*), )
#undef KSAN_SETS

  Parameter data;
};

}  // namespace ops
