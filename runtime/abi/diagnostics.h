// How the kernel headers report what only they can know. The runtime adds the stack.
#pragma once

#include "common.h"

// "<parameter> is <value>, outside <min> to <max>". The kernel goes on.
KSAN_API void ksan_out_of_range(const char* parameter, int64_t value, int64_t min, int64_t max);
// Any other documented constraint, said as a whole sentence. The kernel goes on.
KSAN_API void ksan_invalid_parameter(const char* message);
// An element count was rounded down to whole 32-byte blocks. The kernel goes on.
KSAN_API void ksan_rounded_down(const char* parameter, int64_t given, int64_t received);

// These end the launch.
KSAN_API __attribute__((noreturn)) void ksan_unsupported(const char* name);
KSAN_API __attribute__((noreturn)) void ksan_queue_misuse(const char* message, const char* hint);
KSAN_API __attribute__((noreturn)) void ksan_trap(const char* message);
