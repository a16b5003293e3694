// The logging and checking macros of operators' host code.
#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "base/err_msg.h"
#include "graph/utils/type_utils.h"
#include "op_common/log/invalid_argument.h"
#include "register/op_impl_registry.h"
#include "toolchain/slog.h"

namespace Ops {
namespace Base {

// Who is speaking: a name, or the context of an operator.
inline std::string GetOpInfo(const std::string& name) { return name; }
inline std::string GetOpInfo(const char* name) { return name != nullptr ? name : "nil"; }
template <typename Context>
auto GetOpInfo(const Context* context) -> decltype(context->GetNodeType(), std::string()) {
  return GetOpInfo(context != nullptr ? context->GetNodeType() : nullptr);
}

inline std::string ToString(ge::DataType type) {
  return ge::TypeUtils::DataTypeToSerialString(type);
}
inline std::string ToString(ge::Format format) { return ge::GetFormatName(format); }

inline std::string ToString(const gert::Shape& shape) {
  std::string text;
  for (size_t i = 0; i < shape.GetDimNum(); ++i) {
    text += (i == 0 ? "" : ", ") + std::to_string(shape.GetDim(i));
  }
  return "[" + text + "]";
}

inline std::string ToString(const std::vector<const gert::Shape*>& shapes) {
  std::string text;
  for (const gert::Shape* shape : shapes) {
    text += (text.empty() ? "" : ", ") + ToString(*shape);
  }
  return "[" + text + "]";
}

}  // namespace Base
}  // namespace Ops

#ifndef unlikely
#define unlikely(condition) __builtin_expect(static_cast<bool>(condition), 0)
#define likely(condition) __builtin_expect(static_cast<bool>(condition), 1)
#endif

#define KSAN_OP_LOG(level, who, format, ...)                                                 \
  KSAN_DLOG(OP, level, "%s (%s:%d): " format, ::Ops::Base::GetOpInfo(who).c_str(), __FILE__, \
            __LINE__, ##__VA_ARGS__)

#define OP_LOGD(who, ...) KSAN_OP_LOG(DLOG_DEBUG, who, __VA_ARGS__)
#define OP_LOGI(who, ...) KSAN_OP_LOG(DLOG_INFO, who, __VA_ARGS__)
#define OP_LOGW(who, ...) KSAN_OP_LOG(DLOG_WARN, who, __VA_ARGS__)
#define OP_LOGE(who, ...) KSAN_OP_LOG(DLOG_ERROR, who, __VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT(who, ...) KSAN_OP_LOG(DLOG_ERROR, who, __VA_ARGS__)

#define OP_CHECK_IF(has_failed, report, leave) \
  do {                                         \
    if (has_failed) {                          \
      report;                                  \
      leave;                                   \
    }                                          \
  } while (false)

#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer)                          \
  OP_CHECK_IF((pointer) == nullptr, OP_LOGE(context, "%s is null", #pointer), \
              return ge::GRAPH_FAILED)
