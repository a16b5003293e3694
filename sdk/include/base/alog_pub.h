// The newer names of the host's log.
#pragma once

#include "toolchain/slog.h"

enum { DLOG_TYPE_DEBUG, DLOG_TYPE_RUN };

inline int32_t AlogCheckDebugLevel(uint32_t moduleId, int32_t level) {
  return CheckLogLevel(moduleId, level);
}

inline int32_t AlogRecord(uint32_t /*moduleId*/, uint32_t /*logType*/, int32_t level,
                          const char* format, ...) {
  va_list values;
  va_start(values, format);
  ksan::WriteLogRecord(level, format, values);
  va_end(values);
  return 0;
}
