// Intrinsics that are not modelled. Headers that name them compile; a call that runs is refused.
#pragma once

#include "ksan/intrinsics/types.h"

#define KSAN_REFUSED_INTRINSIC(Result, name)    \
  template <typename... Arguments>              \
  __aicore__ inline Result name(Arguments...) { \
    ksan_unsupported(#name);                    \
  }

KSAN_REFUSED_INTRINSIC(int64_t, get_status)
KSAN_REFUSED_INTRINSIC(int64_t, get_overflow_status)
KSAN_REFUSED_INTRINSIC(int64_t, fake_overflow_status_1)
KSAN_REFUSED_INTRINSIC(int64_t, get_condition_flag)
KSAN_REFUSED_INTRINSIC(int64_t, get_lpcnt)
KSAN_REFUSED_INTRINSIC(int64_t, get_para_base)
KSAN_REFUSED_INTRINSIC(int64_t, get_stack_phy_base)
KSAN_REFUSED_INTRINSIC(int64_t, get_sys_va_base)
KSAN_REFUSED_INTRINSIC(int64_t, get_smmu_tag_ver)
KSAN_REFUSED_INTRINSIC(int64_t, get_l2_in_main)
KSAN_REFUSED_INTRINSIC(int64_t, get_l2_vaddr_base)
KSAN_REFUSED_INTRINSIC(int64_t, get_thread_dim)
KSAN_REFUSED_INTRINSIC(int64_t, get_thread_id)
KSAN_REFUSED_INTRINSIC(void, set_condition_flag)
KSAN_REFUSED_INTRINSIC(void, set_lpcnt)
KSAN_REFUSED_INTRINSIC(void, set_pcie_rd_ctrl)
KSAN_REFUSED_INTRINSIC(void, vaddreluconv_vdeqs162b8)
KSAN_REFUSED_INTRINSIC(void, vsubreluconv_vdeqs162b8)
KSAN_REFUSED_INTRINSIC(void, vscatter)
