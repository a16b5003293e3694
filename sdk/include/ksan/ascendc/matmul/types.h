// The template arguments of a Matmul, other than its config.
#pragma once

#include "ksan/ascendc/matmul/config.h"
#include "ksan/ascendc/tensor.h"

namespace AscendC {

template <TPosition POSITION, CubeFormat FORMAT, typename TYPE, bool ISTRANS = false,
          LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false,
          TPosition SRCPOS = TPosition::GM>
struct MatmulType {
  using T = TYPE;
  static constexpr TPosition pos = POSITION;
  static constexpr CubeFormat format = FORMAT;
  static constexpr bool isTrans = ISTRANS;
  static constexpr LayoutMode layout = LAYOUT;
  static constexpr bool ibShare = IBSHARE;
  static constexpr TPosition srcPos = SRCPOS;
};

template <TPosition POSITION, TPosition INDEX_POSITION, CubeFormat FORMAT, typename TYPE,
          bool ISTRANS = false, LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false>
struct SparseMatmulType : MatmulType<POSITION, FORMAT, TYPE, ISTRANS, LAYOUT, IBSHARE> {
  static constexpr TPosition indexPosition = INDEX_POSITION;
};

// The type of the sums in L0C.
template <typename T>
struct GetMmDstType {
  using Type = std::conditional_t<ksan::kBitsOf<T> <= 8, int32_t, float>;
};

struct DataCopyOutParams {
  uint8_t quantMode = 0;
  uint16_t cBurstNum = 0;
  uint16_t burstLen = 0;
  uint16_t srcStride = 0;
  uint32_t dstStride = 0;
  uint16_t oriNSize = 0;
  bool enUnitFlag = false;
  uint64_t quantScalar = 0;
  int curM = 0;
  int curN = 0;
  uint64_t cbufWorkspaceAddr = 0;
};

template <void (*DataCopyOut)(const __gm__ void*, const LocalTensor<int8_t>&, const void*, uint64_t,
                              uint64_t) = nullptr,
          void (*CopyA1)(const LocalTensor<int8_t>&, const __gm__ void*, int, int, int, int,
                         uint64_t, uint64_t) = nullptr,
          decltype(CopyA1) CopyB1 = nullptr>
struct MatmulCallBackFunc {
  static constexpr auto DataCopyOutPtr = DataCopyOut;
  static constexpr auto CopyA1Ptr = CopyA1;
  static constexpr auto CopyB1Ptr = CopyB1;
};

namespace Impl {

inline constexpr int32_t QUEUE_DEPTH = 1;
inline constexpr int32_t L1_SIZE = 512 * 1024;

namespace Detail {

// These are names alone. A policy of the kernel's own, which replaces the vendor's modules, is
// refused.
template <const auto& MM_CFG, typename... Types>
struct MatmulPolicy {};
template <const auto& MM_CFG, typename... Types>
struct TrianUpperMatmulPolicy {};
template <const auto& MM_CFG, typename... Types>
struct TrianLowerMatmulPolicy {};
template <const auto& MM_CFG, typename... Types>
struct NBuffer33MatmulPolicy {};

}  // namespace Detail
}  // namespace Impl
}  // namespace AscendC

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define MATMUL_POLICY_DEFAULT_OF(DEFAULT)      \
  template <const auto& = MM_CFG, typename...> \
  class MATMUL_POLICY = AscendC::Impl::Detail::DEFAULT
#define MATMUL_POLICY_TEMPLATE_OF(NAME)        \
  template <const auto& = MM_CFG, typename...> \
  class NAME
// NOLINTEND(bugprone-macro-parentheses)

namespace matmul = AscendC;  // NOLINT(misc-unused-alias-decls)
