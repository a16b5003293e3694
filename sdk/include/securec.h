// The bounds-checking functions that operators' host code uses, after Annex K of C11. A call that
// does not fit fails, and clears its destination.
#pragma once

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef int errno_t;

#define EOK 0
#define EINVAL_AND_RESET 150
#define ERANGE_AND_RESET 162
#define EOVERLAP_AND_RESET 182
#define SECUREC_MEM_MAX_LEN 0x7fffffffUL
#define SECUREC_STRING_MAX_LEN 0x7fffffffUL

static inline errno_t ksan_check_destination(const void* dest, size_t destMax) {
  return destMax == 0 || destMax > SECUREC_MEM_MAX_LEN ? ERANGE : !dest ? EINVAL : EOK;
}

static inline errno_t memset_s(void* dest, size_t destMax, int c, size_t count) {
  const errno_t error = ksan_check_destination(dest, destMax);
  if (error != EOK) {
    return error;
  }
  memset(dest, c, count < destMax ? count : destMax);
  return count > destMax ? ERANGE_AND_RESET : EOK;
}

static inline errno_t memmove_s(void* dest, size_t destMax, const void* src, size_t count) {
  const errno_t error = ksan_check_destination(dest, destMax);
  if (error != EOK) {
    return error;
  }
  if (!src || count > destMax) {
    memset(dest, 0, destMax);
    return !src ? EINVAL_AND_RESET : ERANGE_AND_RESET;
  }
  memmove(dest, src, count);
  return EOK;
}

static inline errno_t memcpy_s(void* dest, size_t destMax, const void* src, size_t count) {
  const size_t distance = dest > src ? (size_t)dest - (size_t)src : (size_t)src - (size_t)dest;
  if (ksan_check_destination(dest, destMax) == EOK && src && count <= destMax && distance != 0 &&
      distance < count) {
    memset(dest, 0, destMax);
    return EOVERLAP_AND_RESET;
  }
  return memmove_s(dest, destMax, src, count);
}

// Puts at most `count` characters of `src` at dest[start], and ends the string.
static inline errno_t ksan_place_string(char* dest, size_t destMax, size_t start, const char* src,
                                        size_t count) {
  size_t length = 0;
  while (src && length < count && src[length] != '\0') {
    ++length;
  }
  if (!src || start + length >= destMax) {
    dest[0] = '\0';
    return !src ? EINVAL_AND_RESET : ERANGE_AND_RESET;
  }
  memmove(dest + start, src, length);
  dest[start + length] = '\0';
  return EOK;
}

static inline errno_t strncpy_s(char* dest, size_t destMax, const char* src, size_t count) {
  const errno_t error = ksan_check_destination(dest, destMax);
  return error != EOK ? error : ksan_place_string(dest, destMax, 0, src, count);
}

static inline errno_t strncat_s(char* dest, size_t destMax, const char* src, size_t count) {
  const errno_t error = ksan_check_destination(dest, destMax);
  const char* end = error == EOK ? (const char*)memchr(dest, 0, destMax) : dest;
  return error != EOK
             ? error
             : ksan_place_string(dest, destMax, end ? (size_t)(end - dest) : destMax, src, count);
}

static inline errno_t strcpy_s(char* dest, size_t destMax, const char* src) {
  return strncpy_s(dest, destMax, src, destMax);
}

static inline errno_t strcat_s(char* dest, size_t destMax, const char* src) {
  return strncat_s(dest, destMax, src, destMax);
}

// The printing functions return the length, or -1. These two keep what fitted in `count`.
static inline int vsnprintf_s(char* dest, size_t destMax, size_t count, const char* format,
                              va_list values) {
  const size_t room = count < destMax ? count + 1 : destMax;
  const int length = ksan_check_destination(dest, destMax) == EOK && format
                         ? vsnprintf(dest, room, format, values)
                         : -1;
  return length >= 0 && (size_t)length < room ? length : -1;
}

static inline int snprintf_s(char* dest, size_t destMax, size_t count, const char* format, ...) {
  va_list values;
  va_start(values, format);
  const int length = vsnprintf_s(dest, destMax, count, format, values);
  va_end(values);
  return length;
}

static inline int vsprintf_s(char* dest, size_t destMax, const char* format, va_list values) {
  const int length = vsnprintf_s(dest, destMax, destMax, format, values);
  if (length < 0 && ksan_check_destination(dest, destMax) == EOK) {
    dest[0] = '\0';
  }
  return length;
}

static inline int sprintf_s(char* dest, size_t destMax, const char* format, ...) {
  va_list values;
  va_start(values, format);
  const int length = vsprintf_s(dest, destMax, format, values);
  va_end(values);
  return length;
}
