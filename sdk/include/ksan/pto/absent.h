// The instructions that the bundled headers lack. The user's own pto-isa headers have them.
#pragma once

#include "ksan/pto/event.h"

namespace pto {

#define KSAN_ABSENT(name)                                                                      \
  template <typename... Arguments>                                                             \
  KSAN_NOT_MODELLED("pto::" #name " in its own headers; give pto-isa's with --vendor-headers") \
  RecordEvent name(Arguments&&...);

KSAN_ABSENT(MGATHER)
KSAN_ABSENT(MSCATTER)
KSAN_ABSENT(TADDRELUCONV)
KSAN_ABSENT(TCONCAT)
KSAN_ABSENT(TDEQUANT)
KSAN_ABSENT(TEXTRACT_FP)
KSAN_ABSENT(TGATHERB)
KSAN_ABSENT(TGEMV)
KSAN_ABSENT(TGEMV_ACC)
KSAN_ABSENT(TGEMV_BIAS)
KSAN_ABSENT(TIMG2COL)
KSAN_ABSENT(TINSERT)
KSAN_ABSENT(TINSERT_FP)
KSAN_ABSENT(TMOV_FP)
KSAN_ABSENT(TPARTARGMAX)
KSAN_ABSENT(TPARTARGMIN)
KSAN_ABSENT(TPREFETCH)
KSAN_ABSENT(TQUANT)
KSAN_ABSENT(TSCATTER)
KSAN_ABSENT(TSTORE_FP)
KSAN_ABSENT(TSUBRELUCONV)
KSAN_ABSENT(TTRANS)
#undef KSAN_ABSENT

}  // namespace pto
