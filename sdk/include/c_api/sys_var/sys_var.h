// What the C API tells of a core.
#pragma once

#include "ksan/c_api/call.h"

__aicore__ inline int64_t asc_get_block_idx() { return get_block_idx(); }
__aicore__ inline int64_t asc_get_block_num() { return get_block_num(); }
__aicore__ inline int64_t asc_get_sub_block_id() { return get_subblockid(); }
__aicore__ inline int64_t asc_get_sub_block_num() { return get_subblockdim(); }
__aicore__ inline int64_t asc_get_core_id() { return get_coreid(); }
__aicore__ inline int64_t asc_get_ctrl() { return get_ctrl(); }
__aicore__ inline int64_t asc_get_ffts_base_addr() { return get_ffts_base_addr(); }
__aicore__ inline int64_t asc_get_program_counter() { return get_pc(); }
__aicore__ inline int64_t asc_get_system_cycle() { return get_sys_cnt(); }
__aicore__ inline uint64_t asc_get_phy_buf_addr(uint64_t offset) { return get_imm(offset); }
__aicore__ inline void asc_get_arch_ver(uint32_t& core_version) {
  core_version = get_arch_ver() >> 32 & 0xfff;
}
__aicore__ inline void asc_set_ctrl(uint64_t config) { set_ctrl(config); }
__aicore__ inline void asc_set_ffts_base_addr(uint64_t config) { set_ffts_base_addr(config); }

KSAN_REFUSED_INTRINSIC(int64_t, asc_get_status)
KSAN_REFUSED_INTRINSIC(int64_t, asc_get_overflow_status)
KSAN_REFUSED_INTRINSIC(int64_t, asc_get_phy_stack_base)
KSAN_REFUSED_INTRINSIC(int64_t, asc_get_smmu_tag_version)
KSAN_REFUSED_INTRINSIC(int64_t, asc_get_sys_virtual_base)
