// The host's log. Records go to stderr, from the level that ASCEND_GLOBAL_LOG_LEVEL names; errors
// alone by default.
#pragma once

#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#define DLOG_DEBUG 0
#define DLOG_INFO 1
#define DLOG_WARN 2
#define DLOG_ERROR 3
#define DLOG_NULL 4
#define DLOG_EVENT 0x10
#define MSG_LENGTH 1024

// The modules under which operators log.
enum { APP = 33, TBE = 57, OP = 63 };

inline int32_t CheckLogLevel(int32_t /*moduleId*/, int32_t level) {
  const char* setting = std::getenv("ASCEND_GLOBAL_LOG_LEVEL");
  const int32_t lowest = setting != nullptr && *setting != '\0' ? std::atoi(setting) : DLOG_ERROR;
  return (level == DLOG_EVENT ? DLOG_INFO : level) >= lowest ? 1 : 0;
}

namespace ksan {

inline void WriteLogRecord(int32_t level, const char* format, va_list values) {
  static const char* const kLevels[] = {"DEBUG", "INFO", "WARNING", "ERROR"};
  std::fprintf(stderr, "[%s] ", level >= 0 && level <= DLOG_ERROR ? kLevels[level] : "EVENT");
  std::vfprintf(stderr, format, values);
  if (*format == '\0' || format[std::strlen(format) - 1] != '\n') {
    std::fputc('\n', stderr);
  }
}

}  // namespace ksan

inline void DlogRecord(int32_t /*moduleId*/, int32_t level, const char* format, ...) {
  va_list values;
  va_start(values, format);
  ksan::WriteLogRecord(level, format, values);
  va_end(values);
}

#define KSAN_DLOG(moduleId, level, ...)         \
  do {                                          \
    if (CheckLogLevel(moduleId, level) == 1) {  \
      DlogRecord(moduleId, level, __VA_ARGS__); \
    }                                           \
  } while (false)

#define dlog_debug(moduleId, ...) KSAN_DLOG(moduleId, DLOG_DEBUG, __VA_ARGS__)
#define dlog_info(moduleId, ...) KSAN_DLOG(moduleId, DLOG_INFO, __VA_ARGS__)
#define dlog_warn(moduleId, ...) KSAN_DLOG(moduleId, DLOG_WARN, __VA_ARGS__)
#define dlog_error(moduleId, ...) KSAN_DLOG(moduleId, DLOG_ERROR, __VA_ARGS__)
