// What every part of the runtime's C interface shares.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Raised whenever compiled programs would stop working with the runtime.
#define KSAN_ABI_VERSION 1

#ifdef __cplusplus
#define KSAN_API extern "C" __attribute__((visibility("default")))
#else
#define KSAN_API extern __attribute__((visibility("default")))
#endif

// An on-chip memory's number is also the clang address space of its pointers.
enum KsanSpace {
  KSAN_GM = 0,
  KSAN_UB = 1,
  KSAN_L1 = 2,
  KSAN_L0A = 3,
  KSAN_L0B = 4,
  KSAN_L0C = 5,
  KSAN_BT = 6,
  KSAN_FB = 7
};

// The values of the language's pipe_t.
enum KsanPipe {
  KSAN_PIPE_S = 0,
  KSAN_PIPE_V = 1,
  KSAN_PIPE_M = 2,
  KSAN_PIPE_MTE1 = 3,
  KSAN_PIPE_MTE2 = 4,
  KSAN_PIPE_MTE3 = 5,
  KSAN_PIPE_ALL = 6,
  KSAN_PIPE_FIX = 10
};

enum KsanType {
  KSAN_I4,
  KSAN_I8,
  KSAN_U8,
  KSAN_I16,
  KSAN_U16,
  KSAN_I32,
  KSAN_U32,
  KSAN_I64,
  KSAN_U64,
  KSAN_F16,
  KSAN_BF16,
  KSAN_F32
};

// A vector instruction's operand in UB. Strides count 32-byte blocks, from start to start.
struct KsanVectorOperand {
  uint64_t address;
  uint32_t block_stride;
  uint32_t repeat_stride;
};
