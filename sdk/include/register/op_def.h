// An operator's prototype. The public data members are for ksan's library.
#pragma once

#include <deque>
#include <map>

#include "graph/operator.h"
#include "register/op_attr_def.h"
#include "register/op_impl_registry.h"

namespace optiling {
using OP_CHECK_FUNC = ge::graphStatus (*)(const ge::Operator&, ge::AscendString&);
using PARAM_GENERALIZE_FUNC = ge::graphStatus (*)(const ge::Operator&, const ge::AscendString&,
                                                  ge::AscendString&);
}  // namespace optiling

namespace ksan {
namespace op {

template <typename Definition>
Definition& FindOrAdd(std::deque<Definition>& definitions, const char* name) {
  for (Definition& definition : definitions) {
    if (definition.data.name == name) {
      return definition;
    }
  }
  definitions.emplace_back(name);
  return definitions.back();
}

}  // namespace op
}  // namespace ksan

namespace ops {

enum class CommentSection : uint32_t {
  CATEGORY,
  BRIEF,
  CONSTRAINTS,
  RESTRICTIONS,
  SEE,
  THIRDPARTYFWKCOMPAT
};
enum class FormatCheckOption : uint32_t { DEFAULT, STRICT };

// What differs for one family of chips.
class OpAICoreConfig {
 public:
  OpAICoreConfig() = default;
  explicit OpAICoreConfig(const char* /*soc*/) {}

  OpParamDef& Input(const char* name) { return ksan::op::FindOrAdd(inputs, name); }
  OpParamDef& Output(const char* name) { return ksan::op::FindOrAdd(outputs, name); }

#define KSAN_SETS(...) KSAN_CHAINED(OpAICoreConfig, __VA_ARGS__)
  KSAN_SETS(ExtendCfgInfo, (const char* key, const char* value), settings[key] = value)
  // These concern the graph runtime alone.
  KSAN_SETS(DynamicCompileStaticFlag, (bool), )
  KSAN_SETS(DynamicFormatFlag, (bool), )
  KSAN_SETS(DynamicRankSupportFlag, (bool), )
  KSAN_SETS(DynamicShapeSupportFlag, (bool), )
  KSAN_SETS(NeedCheckSupportFlag, (bool), )
  KSAN_SETS(PrecisionReduceFlag, (bool), )
#undef KSAN_SETS

  std::deque<OpParamDef> inputs;
  std::deque<OpParamDef> outputs;
  std::map<ge::AscendString, ge::AscendString> settings;
};

class OpAICoreDef {
 public:
#define KSAN_SETS(...) KSAN_CHAINED(OpAICoreDef, __VA_ARGS__)
  KSAN_SETS(SetTiling, (gert::OpImplRegisterV2::TilingKernelFunc function), tiling = function)
  KSAN_SETS(AddConfig, (const char* soc, const OpAICoreConfig& config = OpAICoreConfig()),
            configs[soc] = config)
  KSAN_SETS(LaunchWithZeroEleOutputTensors, (bool launches), launches_when_empty = launches)
  // These concern the graph runtime alone.
  KSAN_SETS(SetCheckSupport, (optiling::OP_CHECK_FUNC), )
  KSAN_SETS(SetOpSelectFormat, (optiling::OP_CHECK_FUNC), )
  KSAN_SETS(SetOpSupportInfo, (optiling::OP_CHECK_FUNC), )
  KSAN_SETS(SetOpSpecInfo, (optiling::OP_CHECK_FUNC), )
  KSAN_SETS(SetParamGeneralize, (optiling::PARAM_GENERALIZE_FUNC), )
#undef KSAN_SETS

  gert::OpImplRegisterV2::TilingKernelFunc tiling = nullptr;
  std::map<ge::AscendString, OpAICoreConfig> configs;
  bool launches_when_empty = false;
};

class OpDef {
  using Implementation = gert::OpImplRegisterV2;

 public:
  explicit OpDef(const char* /*type*/) {}

  OpParamDef& Input(const char* name) { return ksan::op::FindOrAdd(ksan_inputs, name); }
  OpParamDef& Output(const char* name) { return ksan::op::FindOrAdd(ksan_outputs, name); }
  OpAttrDef& Attr(const char* name) { return ksan::op::FindOrAdd(ksan_attributes, name); }
  OpAICoreDef& AICore() { return ksan_core; }

#define KSAN_SETS(...) KSAN_CHAINED(OpDef, __VA_ARGS__)
  KSAN_SETS(SetInferShape, (Implementation::InferShapeKernelFunc function),
            ksan_functions.infer_shape = function)
  KSAN_SETS(SetInferDataType, (Implementation::InferDataTypeKernelFunc function),
            ksan_functions.infer_type = function)
  KSAN_SETS(FormatMatchMode, (FormatCheckOption option),
            ksan_has_strict_formats = option == FormatCheckOption::STRICT)
  // These concern the graph runtime, or the vendor's documents.
  KSAN_SETS(SetInferShapeRange, (Implementation::InferShapeRangeKernelFunc), )
  KSAN_SETS(EnableFallBack, (), )
  KSAN_SETS(Comment, (CommentSection, const char*), )
#undef KSAN_SETS

  template <typename Never = void>
  void MC2() {
    static_assert(!std::is_void<Never>::value, "ksan does not model operators that use HCCL (MC2)");
  }
  template <typename Never = void>
  void AICPU() {
    static_assert(!std::is_void<Never>::value, "ksan does not model AI CPU operators");
  }

  // Prefixed, since users derive from this class.
  std::deque<OpParamDef> ksan_inputs;
  std::deque<OpParamDef> ksan_outputs;
  std::deque<OpAttrDef> ksan_attributes;
  OpAICoreDef ksan_core;
  ksan::op::Functions ksan_functions;
  bool ksan_has_strict_formats = false;
};

}  // namespace ops
