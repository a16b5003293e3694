// Sizes of the machine, under the names that kernels know them by.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "ksan/ascendc/type_codes.h"
#include "ksan/language.h"

namespace AscendC {

inline constexpr uint16_t ONE_BLK_SIZE = 32;
inline constexpr uint16_t ONE_REPEAT_BYTE_SIZE = 256;
inline constexpr int32_t MAX_REPEAT_TIMES = 255;
inline constexpr int32_t DEFAULT_BLK_NUM = 8;
inline constexpr int32_t DEFAULT_BLK_STRIDE = 1;
inline constexpr uint8_t DEFAULT_REPEAT_STRIDE = 8;
inline constexpr uint8_t HALF_DEFAULT_REPEAT_STRIDE = 4;
inline constexpr uint8_t ONE_FOURTH_DEFAULT_REPEAT_STRIDE = 2;
inline constexpr uint8_t DEFAULT_DATA_COPY_NBURST = 1;
inline constexpr uint8_t DEFAULT_DATA_COPY_STRIDE = 0;
inline constexpr uint64_t FULL_MASK = ~uint64_t{0};

inline constexpr uint8_t B16_BYTE_SIZE = 2;
inline constexpr uint8_t B32_BYTE_SIZE = 4;
inline constexpr uint8_t B16_DATA_NUM_PER_BLOCK = 16;
inline constexpr uint8_t B32_DATA_NUM_PER_BLOCK = 8;
inline constexpr uint8_t B16_DATA_NUM_PER_REPEAT = 128;
inline constexpr uint8_t B32_DATA_NUM_PER_REPEAT = 64;
inline constexpr uint32_t ONE_BLK_FLOAT_NUM = 8;
inline constexpr int32_t HALF_FACTOR = 2;
inline constexpr uint32_t BRCB_BROADCAST_NUMBER = 8;
inline constexpr int32_t NCHW_CONV_ADDR_LIST_SIZE = 16;
inline constexpr int32_t BLOCK_CUBE = 16;
inline constexpr int32_t DEFAULT_C0_SIZE = 32;
inline constexpr uint32_t CACHE_LINE_SIZE = 64;
inline constexpr int32_t K_MAX_DIM = 8;

inline constexpr uint32_t TOTAL_UB_SIZE = ASC_UB_SIZE;
inline constexpr uint32_t TMP_UB_OFFSET = KSAN_ARCH == 3510 ? ASC_UB_SIZE : 184 * 1024;
inline constexpr int32_t TOTAL_VEC_LOCAL_SIZE = TMP_UB_OFFSET;
inline constexpr uint32_t TOTAL_L1_SIZE = ASC_L1_SIZE - (KSAN_ARCH == 3510 ? 0 : 128);
inline constexpr uint32_t TOTAL_L0A_SIZE = 64 * 1024;
inline constexpr uint32_t TOTAL_L0B_SIZE = 64 * 1024;
inline constexpr uint32_t TOTAL_L0C_SIZE = ASC_L0C_SIZE;
inline constexpr size_t RESERVED_WORKSPACE = 16 * 1024 * 1024;

// The bits of float's special values.
inline constexpr uint32_t F32_INF = 0x7f800000;
inline constexpr uint32_t F32_NEG_INF = 0xff800000;
inline constexpr uint32_t F32_NAN = 0x7fc00000;

// The cross-core flags that SyncAll uses.
inline constexpr uint16_t SYNC_AIC_FLAG = 11;
inline constexpr uint16_t SYNC_AIV_FLAG = 12;
inline constexpr uint16_t SYNC_AIC_AIV_FLAG = 13;
inline constexpr uint16_t SYNC_AIV_ONLY_ALL = 14;

}  // namespace AscendC
