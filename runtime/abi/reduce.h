// Vector instructions that fold groups of lanes into one result each.
#pragma once

#include "common.h"

enum KsanReduceOp {
  KSAN_VCADD,
  KSAN_VCMAX,
  KSAN_VCMIN,
  KSAN_VCGADD,
  KSAN_VCGMAX,
  KSAN_VCGMIN,
  KSAN_VCPADD
};

// What is stored for each group. The first four are the values of the language's Order_t.
enum KsanReduceResult {
  KSAN_VALUE_INDEX,
  KSAN_INDEX_VALUE,
  KSAN_ONLY_VALUE,
  KSAN_ONLY_INDEX,
  KSAN_ACCUMULATE  // Nothing: the groups' sums are added up in the accumulator.
};

struct KsanReduce {
  enum KsanReduceOp op;
  enum KsanReduceResult result;
  enum KsanType type;
  uint32_t repeats;
  uint64_t dst;
  uint32_t dst_repeat_stride;  // In units of one repeat's results.
  struct KsanVectorOperand src;
};

KSAN_API void ksan_reduce(const struct KsanReduce* call);

KSAN_API uint64_t ksan_get_accumulator(void);
// Of the last vcmax or vcmin: the value in the low word, its index over all repeats in the high.
KSAN_API uint64_t ksan_get_extremum(void);
