// PTO's keywords, enumerations and constants.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "ksan/intrinsics/types.h"

#if defined(__PTO_AUTO__)
#error "ksan does not model PTO's auto mode (__PTO_AUTO__)"
#endif

#if KSAN_ARCH == 3510
#define PTO_NPU_ARCH_A5
#else
#define PTO_NPU_ARCH_A2A3
#endif

// These marks serve auto mode only.
#define __in__
#define __out__

#define AICORE __aicore__
#define PTO_INLINE inline __attribute__((always_inline))
#define PTO_INTERNAL AICORE PTO_INLINE
#define PTO_INST AICORE inline
#define PTO_STATIC_ASSERT(...) static_assert(__VA_ARGS__)
#if defined(_DEBUG)
#define PTO_ASSERT(condition, message) ((condition) ? void() : ksan_trap(message))
#else
#define PTO_ASSERT(condition, message) ((void)0)
#endif

using float16_t = half;
using float32_t = float;

namespace pto {

constexpr int DYNAMIC = -1;
constexpr int BLOCK_BYTE_SIZE = 32;
constexpr int C0_SIZE_BYTE = 32;
constexpr int REPEAT_BYTE = 256;
constexpr int REPEAT_MAX = 255;
constexpr int FRACTAL_NZ_ROW = 16;
constexpr int CUBE_BLOCK_SIZE = 512;
// Instructions that take no `tmp` tile use these bytes of UB in its place. On dav-3510 they are the
// reserved end of UB, which the model uses for what that chip keeps in registers.
constexpr uint32_t TMP_UB_SIZE = 8 * 1024;
constexpr uint32_t TMP_UB_OFFSET = KSAN_ARCH == 3510 ? ASC_UB_SIZE : ASC_UB_SIZE - TMP_UB_SIZE;

namespace TileConfig {
constexpr int alignedSize = 32;
constexpr int fixedRowSize = 16;
constexpr int fixedColSize = 16;
constexpr int fractalABSize = 512;
constexpr int fractalCSize = 1024;
}  // namespace TileConfig

namespace GlobalTensorDim {
constexpr int DIM_0 = 0;
constexpr int DIM_1 = 1;
constexpr int DIM_2 = 2;
constexpr int DIM_3 = 3;
constexpr int DIM_4 = 4;
constexpr int TOTAL_DIM = 5;
}  // namespace GlobalTensorDim

// In the order of KsanSpace, from KSAN_UB on.
enum class TileType { Vec, Mat, Left, Right, Acc, Bias, Scaling };
enum class BLayout { RowMajor, ColMajor };
enum class SLayout { NoneBox, RowMajor, ColMajor };
enum class Layout { ND, DN, NZ };
enum class CompactMode { Null, Normal };
enum class PadValue : uint64_t { Null, Zero, Max, Min, CustomBase = uint64_t{1} << 32 };

enum class RoundMode : uint8_t {
  CAST_NONE,
  CAST_RINT,
  CAST_ROUND,
  CAST_FLOOR,
  CAST_CEIL,
  CAST_TRUNC,
  CAST_ODD
};
enum class SaturationMode : uint8_t { ON, OFF };
enum class CmpMode : uint8_t { EQ, NE, LT, LE, GT, GE };
enum class MaskPattern : uint8_t { P0101 = 1, P1010, P0001, P0010, P0100, P1000, P1111 };
enum class TFillPadMode : uint8_t { Normal, InPlace, Expand };
enum class AtomicType : uint8_t { AtomicNone, AtomicAdd };
enum class ReluPreMode : uint8_t { NoRelu, NormalRelu };
enum class AccToVecMode : uint8_t {
  SingleModeVec0,
  SingleModeVec1,
  DualModeSplitM,
  DualModeSplitN
};
enum class PrintFormat : uint8_t { Width8_Precision4, Width8_Precision2, Width10_Precision6 };
// The values are those of the unit flag.
enum class AccPhase : uint8_t { Unspecified = 0, Unknown = 0, Partial = 2, Final = 3 };
enum class STPhase : uint8_t { Unspecified = 0, Partial = 2, Final = 3 };

// The model always computes at its full precision.
enum class DivAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class ExpAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class FmodAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class FmodSAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class LogAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class PowAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class RecipAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class RemAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class RemSAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class RsqrtAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class SqrtAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };

__host_aicore__ constexpr PadValue PadValueCustom16(uint16_t bits) {
  return static_cast<PadValue>(static_cast<uint64_t>(PadValue::CustomBase) | bits);
}
__host_aicore__ constexpr PadValue PadValueCustom(float value) {
  return static_cast<PadValue>(static_cast<uint64_t>(PadValue::CustomBase) |
                               __builtin_bit_cast(uint32_t, value));
}

template <typename T, typename U>
__host_aicore__ constexpr T CeilDivision(T value, U divisor) {
  return divisor == 0 ? 0 : (value + divisor - 1) / divisor;
}
template <typename T, typename U>
__host_aicore__ constexpr T CeilAlignment(T value, U unit) {
  return CeilDivision(value, unit) * unit;
}

}  // namespace pto
