// What kernels print. It goes to the program's stdout at once.
#pragma once

#include "common.h"

enum KsanPrintKind { KSAN_PRINT_INTEGER, KSAN_PRINT_POINTER, KSAN_PRINT_REAL };

struct KsanPrintArgument {
  enum KsanPrintKind kind;
  uint64_t bits;  // Of an integer, extended by its sign, or of a pointer.
  double real;
};

// Both return the length of the formatted text. The second stands for C's printf in device code
// that includes none of ksan's headers.
KSAN_API int ksan_print(const char* format, const struct KsanPrintArgument* arguments,
                        uint32_t count);
KSAN_API int ksan_printf(const char* format, ...);

// Prints, then ends the launch.
KSAN_API __attribute__((noreturn)) void ksan_fail_assertion(
    const char* condition, const char* file, uint32_t line, const char* format,
    const struct KsanPrintArgument* arguments, uint32_t count);

struct KsanDump {
  uint64_t address;
  enum KsanSpace space;
  enum KsanType type;
  uint32_t is_bool;
  uint32_t label;
  uint32_t count;
  uint32_t rank;  // 0 for a flat list.
  const uint32_t* shape;
};

KSAN_API void ksan_dump(const struct KsanDump* dump);
KSAN_API void ksan_print_time_stamp(uint32_t label, uint64_t cycle);
