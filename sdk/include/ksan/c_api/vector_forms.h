// The strided, counted and synchronising forms that the C API's vector calls come in.
#pragma once

#include "ksan/c_api/call.h"

#define KSAN_C_BINARY_OPERANDS __ubuf__ T *dst, const __ubuf__ U *src0, const __ubuf__ U *src1
#define KSAN_C_BINARY_STRIDES                                                                     \
  uint8_t repeat, uint8_t dst_block_stride, uint8_t src0_block_stride, uint8_t src1_block_stride, \
      uint8_t dst_repeat_stride, uint8_t src0_repeat_stride, uint8_t src1_repeat_stride
#define KSAN_C_BINARY_REPEATS                                                        \
  repeat, dst_block_stride, src0_block_stride, src1_block_stride, dst_repeat_stride, \
      src0_repeat_stride, src1_repeat_stride

#define KSAN_C_UNARY_OPERANDS __ubuf__ T *dst, const __ubuf__ U *src
#define KSAN_C_UNARY_STRIDES                                            \
  uint8_t repeat, uint16_t dst_block_stride, uint16_t src_block_stride, \
      uint16_t dst_repeat_stride, uint16_t src_repeat_stride
#define KSAN_C_UNARY_REPEATS \
  repeat, dst_block_stride, src_block_stride, dst_repeat_stride, src_repeat_stride

#define KSAN_C_BINARY(name, intrinsic)                                    \
  KSAN_C_CALL(AIV, name, (KSAN_C_BINARY_OPERANDS, KSAN_C_BINARY_STRIDES), \
              intrinsic(dst, src0, src1, KSAN_C_BINARY_REPEATS))          \
  KSAN_C_COUNTED(name, (KSAN_C_BINARY_OPERANDS, uint32_t count),          \
                 intrinsic(dst, src0, src1, KSAN_DENSE_BINARY(T, U)))

// A result lane takes up as much room as a `Room`.
#define KSAN_C_UNARY_IN(Room, name, intrinsic)                          \
  KSAN_C_CALL(AIV, name, (KSAN_C_UNARY_OPERANDS, KSAN_C_UNARY_STRIDES), \
              intrinsic(dst, src, KSAN_C_UNARY_REPEATS))                \
  KSAN_C_COUNTED(name, (KSAN_C_UNARY_OPERANDS, uint32_t count),         \
                 intrinsic(dst, src, KSAN_DENSE_UNARY(Room, U)))
#define KSAN_C_UNARY(name, intrinsic) KSAN_C_UNARY_IN(T, name, intrinsic)

// `operand` is an expression of `value`. Any more arguments follow the strides.
#define KSAN_C_WITH_SCALAR(name, intrinsic, Value, operand, ...)                     \
  KSAN_C_CALL(AIV, name, (KSAN_C_UNARY_OPERANDS, Value value, KSAN_C_UNARY_STRIDES), \
              intrinsic(dst, src, operand, KSAN_C_UNARY_REPEATS, ##__VA_ARGS__))     \
  KSAN_C_COUNTED(name, (KSAN_C_UNARY_OPERANDS, Value value, uint32_t count),         \
                 intrinsic(dst, src, operand, KSAN_DENSE_UNARY(T, U), ##__VA_ARGS__))
