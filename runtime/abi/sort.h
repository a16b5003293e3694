// Vector instructions that order records by falling score. A record has eight bytes: the score
// comes first, and a 32-bit index last.
#pragma once

#include "common.h"

struct KsanSort {
  enum KsanType type;
  uint32_t repeats;  // Each sorts 32 records.
  uint64_t dst;
  uint64_t scores;
  uint64_t indices;
};

KSAN_API void ksan_sort(const struct KsanSort* call);

struct KsanMerge {
  enum KsanType type;
  uint32_t repeats;
  uint64_t dst;
  uint64_t lists[4];
  uint16_t lengths[4];
  uint8_t valid_lists;  // One bit for each.
  uint8_t stop_when_exhausted;
};

KSAN_API void ksan_merge(const struct KsanMerge* call);
// How many records the last merge took from each list, in 16 bits each.
KSAN_API uint64_t ksan_get_merge_counts(void);
