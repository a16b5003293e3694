// Errors in set forms. Each is logged as what is wrong, and then the macro's arguments in order:
// mostly the parameter, what it is, and what it should be.
#pragma once

#include <sstream>
#include <string>

namespace ksan {

template <typename... Values>
std::string ListValues(const Values&... values) {
  std::ostringstream text;
  const char* separator = "";
  for (const bool printed :
       {static_cast<bool>(text << separator << values) && (separator = "; ")...}) {
    static_cast<void>(printed);
  }
  return text.str();
}

}  // namespace ksan

#define KSAN_LOG_INVALID(what, who, ...) \
  KSAN_OP_LOG(DLOG_ERROR, who, "invalid " what ": %s", ::ksan::ListValues(__VA_ARGS__).c_str())

#define OP_LOGE_FOR_INVALID_ARGUMENT_WITH_REASON(...) KSAN_LOG_INVALID("argument", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE(...) KSAN_LOG_INVALID("dtype", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON(...) KSAN_LOG_INVALID("dtypes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON(...) KSAN_LOG_INVALID("dtype", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT(...) KSAN_LOG_INVALID("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMATS_WITH_REASON(...) KSAN_LOG_INVALID("formats", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON(...) KSAN_LOG_INVALID("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE(...) KSAN_LOG_INVALID("list size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE_WITH_REASON(...) KSAN_LOG_INVALID("list size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE(...) KSAN_LOG_INVALID("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM(...) KSAN_LOG_INVALID("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON(...) KSAN_LOG_INVALID("ranks", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON(...) KSAN_LOG_INVALID("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE(...) KSAN_LOG_INVALID("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON(...) KSAN_LOG_INVALID("sizes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON(...) KSAN_LOG_INVALID("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON(...) KSAN_LOG_INVALID("shapes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(...) KSAN_LOG_INVALID("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_STRIDE(...) KSAN_LOG_INVALID("stride", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUM(...) KSAN_LOG_INVALID("tensor count", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUMS_WITH_REASON(...) \
  KSAN_LOG_INVALID("tensor counts", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE(...) KSAN_LOG_INVALID("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON(...) KSAN_LOG_INVALID("values", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON(...) KSAN_LOG_INVALID("value", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR(...) KSAN_LOG_INVALID("attr", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR_SIZE(...) KSAN_LOG_INVALID("attr size", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT(...) KSAN_LOG_INVALID("input", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_DTYPE(...) KSAN_LOG_INVALID("input dtype", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_FORMAT(...) KSAN_LOG_INVALID("input format", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPE(...) KSAN_LOG_INVALID("input shape", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPESIZE(...) KSAN_LOG_INVALID("input size", __VA_ARGS__)
