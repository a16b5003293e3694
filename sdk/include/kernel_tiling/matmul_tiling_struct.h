// Matmul's tiling as the kernel reads it.
#pragma once

#include <cstdint>

// Each field is an int32_t. The order is that of the tiling data.
// clang-format off
#define KSAN_CUBE_TILING_FIELDS(X) \
  X(usedCoreNum) X(M) X(N) X(Ka) X(Kb) X(singleCoreM) X(singleCoreN) X(singleCoreK) X(baseM) \
  X(baseN) X(baseK) X(depthA1) X(depthB1) X(stepM) X(stepN) X(isBias) X(transLength) \
  X(iterateOrder) X(shareMode) X(shareL1Size) X(shareL0CSize) X(shareUbSize) X(batchM) X(batchN) \
  X(singleBatchM) X(singleBatchN) X(stepKa) X(stepKb) X(depthAL1CacheUB) X(depthBL1CacheUB) \
  X(dbL0A) X(dbL0B) X(dbL0C) X(ALayoutInfoB) X(ALayoutInfoS) X(ALayoutInfoN) X(ALayoutInfoG) \
  X(ALayoutInfoD) X(BLayoutInfoB) X(BLayoutInfoS) X(BLayoutInfoN) X(BLayoutInfoG) \
  X(BLayoutInfoD) X(CLayoutInfoB) X(CLayoutInfoS1) X(CLayoutInfoN) X(CLayoutInfoG) \
  X(CLayoutInfoS2) X(BatchNum) X(mxTypePara)
// clang-format on

#define KSAN_BUNDLED_TCubeTiling

namespace AscendC {
namespace tiling {

#ifdef KSAN_OPERATOR_KERNEL
struct alignas(8) TCubeTiling {  // where the host's tiling class puts a nested struct
#else
struct TCubeTiling {
#endif
#define KSAN_FIELD(name) int32_t name = 0;
  KSAN_CUBE_TILING_FIELDS(KSAN_FIELD)
#undef KSAN_FIELD
};

}  // namespace tiling
}  // namespace AscendC

using AscendC::tiling::TCubeTiling;  // NOLINT(misc-unused-using-decls)
