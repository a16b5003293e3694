// Template tiling keys: the host packs a kernel's template arguments into its tiling key.
#pragma once

#include <cstdint>

#include "graph/c_types.h"

#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8

#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2

#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7
#define ASCENDC_TPL_AICORE 8
#define ASCENDC_TPL_VECTORCORE 9
#define ASCENDC_TPL_MIX_AICORE 10
#define ASCENDC_TPL_MIX_VECTOR_CORE 11

constexpr uint64_t INVALID_TILING_KEY = UINT64_MAX;

#if defined(KSAN_OPERATOR_SCAN)

// The declarations stay in the preprocessed text, where the kernel's build reads them.

#elif defined(KSAN_OPERATOR_KERNEL)

#define ASCENDC_TPL_ARGS_DECL(...) static_assert(true)
#define ASCENDC_TPL_SEL(...) static_assert(true)

#else

#include <initializer_list>
#include <vector>

namespace ksan {
namespace op {

// Stands among a parameter's values for the type or format of an input or output.
constexpr uint64_t kTemplateInput = uint64_t{1} << 62;
constexpr uint64_t kTemplateOutput = uint64_t{1} << 63;

struct TemplateNumber {
  template <typename T>
  TemplateNumber(T number) : value(static_cast<uint64_t>(number)) {}

  uint64_t value;
};

struct TemplateParameter {
  // A key holds the place of a kUnsigned value among those declared, and any other value itself.
  enum class Kind { kValue, kUnsigned, kNotInKey };

  const char* name;
  Kind kind;
  uint32_t bits;
  std::vector<TemplateNumber> values;  // For kUnsigned, as written: the mode comes first.
};

using TemplateParameters = std::vector<TemplateParameter>;

// INVALID_TILING_KEY, with the reason on stderr, unless a selection allows `values`.
KSAN_OPERATOR_API uint64_t EncodeTemplateKey(const TemplateParameters& declared,
                                             const std::vector<TemplateParameters>& selections,
                                             const std::vector<TemplateNumber>& values);

}  // namespace op
}  // namespace ksan

#define KSAN_TPL(name, kind, bits, ...)                                    \
  ::ksan::op::TemplateParameter {                                          \
    name, ::ksan::op::TemplateParameter::Kind::kind, bits, { __VA_ARGS__ } \
  }

#define ASCENDC_TPL_INPUT(index) (::ksan::op::kTemplateInput + (index))
#define ASCENDC_TPL_OUTPUT(index) (::ksan::op::kTemplateOutput + (index))

#define ASCENDC_TPL_DTYPE_DECL(name, ...) KSAN_TPL(#name, kValue, 8, __VA_ARGS__)
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) KSAN_TPL(#name, kValue, 8, __VA_ARGS__)
#define ASCENDC_TPL_FORMAT_DECL(name, ...) KSAN_TPL(#name, kValue, 8, __VA_ARGS__)
#define ASCENDC_TPL_KERNEL_TYPE_DECL(name, ...) KSAN_TPL(#name, kValue, 8, __VA_ARGS__)
#define ASCENDC_TPL_BOOL_DECL(name, ...) KSAN_TPL(#name, kValue, 1, __VA_ARGS__)
#define ASCENDC_TPL_UINT_DECL(name, bits, ...) KSAN_TPL(#name, kUnsigned, bits, __VA_ARGS__)

#define ASCENDC_TPL_DTYPE_SEL(name, ...) KSAN_TPL(#name, kValue, 0, __VA_ARGS__)
#define ASCENDC_TPL_DATATYPE_SEL(name, ...) KSAN_TPL(#name, kValue, 0, __VA_ARGS__)
#define ASCENDC_TPL_FORMAT_SEL(name, ...) KSAN_TPL(#name, kValue, 0, __VA_ARGS__)
#define ASCENDC_TPL_SHARED_KERNEL_TYPE_SEL(name, ...) KSAN_TPL(#name, kValue, 0, __VA_ARGS__)
#define ASCENDC_TPL_BOOL_SEL(name, ...) KSAN_TPL(#name, kValue, 0, __VA_ARGS__)
#define ASCENDC_TPL_UINT_SEL(name, ...) KSAN_TPL(#name, kUnsigned, 0, __VA_ARGS__)
#define ASCENDC_TPL_KERNEL_TYPE_SEL(...) KSAN_TPL("", kNotInKey, 0, )
#define ASCENDC_TPL_DETERMINISTIC_SEL(...) KSAN_TPL("", kNotInKey, 0, )
#define ASCENDC_TPL_TILING_STRUCT_SEL(...) KSAN_TPL("", kNotInKey, 0, )

#define ASCENDC_TPL_ARGS_DECL(op_type, ...) \
  static const ::ksan::op::TemplateParameters g_tilingDeclareParams { __VA_ARGS__ }
#define ASCENDC_TPL_ARGS_SEL(...) \
  ::ksan::op::TemplateParameters { __VA_ARGS__ }
#define ASCENDC_TPL_SEL(...) \
  static const std::vector<::ksan::op::TemplateParameters> g_tilingSelectParams { __VA_ARGS__ }

#define GET_TPL_TILING_KEY(...) \
  ::ksan::op::EncodeTemplateKey(g_tilingDeclareParams, g_tilingSelectParams, {__VA_ARGS__})
#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__))

#endif
