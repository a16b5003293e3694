// Fixpipe: a copy out of L0C that sets the registers and loads the scales for itself.
#pragma once

#include "ksan/ascendc/cube_fixpipe_params.h"
#include "ksan/intrinsics/control.h"
#include "ksan/intrinsics/cube_load.h"

namespace ksan {

__aicore__ inline bool MakesRows(AscendC::CO2Layout format) {
  if (kOnCube && format == AscendC::CO2Layout::COLUMN_MAJOR) {
    ksan_unsupported("Fixpipe to COLUMN_MAJOR");
  }
  return format == AscendC::CO2Layout::ROW_MAJOR;
}

__aicore__ constexpr bool ScalesEachColumn(QuantMode_t mode) {
  return mode == VDEQF16 || mode == VQF322B8_PRE || mode == VREQ8 ||
         (kIs3510 && (mode == VQF322F16_PRE || mode == VQF322BF16_PRE || mode == VQF322F32_PRE ||
                      mode == VQS322BF16_PRE));
}

template <typename T>
__aicore__ inline bool LeadsToGm(const AscendC::GlobalTensor<T>& /*to*/) {
  return true;
}
template <typename T>
__aicore__ inline bool LeadsToGm(const AscendC::LocalTensor<T>& /*to*/) {
  return false;
}

// `subblock` says whose UB a result goes to.
template <typename To, typename Sum>
__aicore__ inline void SendResult(const To& to, const AscendC::LocalTensor<Sum>& from,
                                  const AscendC::DataCopyCO12DstParams& copy, uint32_t subblock) {
  using T = typename To::PrimType;
  if constexpr (kIs3510 && std::is_same_v<To, AscendC::LocalTensor<T>>) {
    if (SpaceOf(to) == KSAN_UB) {
      CopyResult<T>(KSAN_UB, to.GetPhyAddr(), from, copy, subblock);
      return;
    }
  }
  AscendC::DataCopy(to, from, copy);
}

// Sets the registers, and gives the copy that is left to do.
template <typename To>
__aicore__ inline AscendC::DataCopyCO12DstParams PrepareFixpipe(
    const To& to, const AscendC::FixpipeParamsV220& shape, bool makes_rows) {
  AscendC::DataCopyCO12DstParams copy(shape.nSize, shape.mSize, shape.dstStride, shape.srcStride,
                                      shape.quantPre, shape.reluEn, shape.isChannelSplit,
                                      makes_rows && (kIs3510 || LeadsToGm(to)));
  copy.unitFlag = shape.unitFlag;
  if (copy.nz2ndEn) {
    AscendC::SetFixpipeNz2ndFlag(shape.ndNum, shape.srcNdStride, shape.dstNdStride);
  } else if (kIs3510) {
    // There the stride counts elements.
    const uint64_t bytes = BytesOf<typename To::PrimType>(shape.dstStride);
    if (bytes % kCopyBlock != 0) {
      RefuseOn3510("Fixpipe to NZ with a dstStride that is not whole blocks");
    }
    copy.dstStride = bytes / kCopyBlock;
  }
  const QuantMode_t mode = shape.quantPre;
  if (mode != NoQuant && mode != F322F16 && mode != F322BF16 && !ScalesEachColumn(mode)) {
    set_quant_pre(shape.deqScalar);
  }
  return copy;
}

// Callers inherit the barrier, which dav-2201 leaves out on the way to L1.
template <typename To, typename Sum>
__aicore__ inline void RunFixpipe(const To& to, const AscendC::LocalTensor<Sum>& from,
                                  const AscendC::FixpipeParamsV220& shape, bool makes_rows,
                                  uint32_t subblock = 0) {
  const AscendC::DataCopyCO12DstParams copy = PrepareFixpipe(to, shape, makes_rows);
  if (kIs3510 || LeadsToGm(to)) {
    pipe_barrier(PIPE_FIX);
  }
  SendResult(to, from, copy, subblock);
}

// The scales pass through the start of FB, 256 at a time. Each load ends in a barrier.
template <typename To, typename Sum>
__aicore__ inline void RunFixpipe(const To& to, const AscendC::LocalTensor<Sum>& from,
                                  const AscendC::LocalTensor<uint64_t>& scales,
                                  const AscendC::FixpipeParamsV220& shape, bool makes_rows,
                                  uint32_t subblock = 0) {
  constexpr uint32_t kMostScales = 256;
  constexpr uint32_t kStrip = 16;
  if (!Expect(scales, KSAN_L1, "cbufWorkspace must lie in L1 (C1)")) {
    return;
  }
  if (!ScalesEachColumn(shape.quantPre)) {
    ksan_invalid_parameter(
        "with cbufWorkspace, quantPre must be a mode with a scale for each column");
    return;
  }
  AscendC::DataCopyCO12DstParams copy = PrepareFixpipe(to, shape, makes_rows);
  // In NZ, each dstStride leads on by the columns of one block, or for whole floats of two.
  const bool has_wide_groups = sizeof(typename To::PrimType) == 4 && !shape.isChannelSplit;
  for (uint32_t first = 0; first < shape.nSize; first += kMostScales) {
    copy.nSize = shape.nSize - first < kMostScales ? shape.nSize - first : kMostScales;
    CubeCopy(KSAN_FB, 0, scales.GetPhyAddr(first), 1, (copy.nSize + kStrip - 1) / kStrip, 0, 0);
    SetFixpipeTables(0, 0, false);
    pipe_barrier(PIPE_FIX);
    const uint64_t in_fractals = uint64_t{first} / (has_wide_groups ? 2 : 1) * copy.dstStride;
    SendResult(to[copy.nz2ndEn ? first : in_fractals], from[first * shape.srcStride], copy,
               subblock);
  }
}

template <typename T, typename Sum>
__aicore__ inline AscendC::FixpipeParamsV220 NewerForm(const AscendC::FixpipeParams<Sum>& old) {
  const AscendC::Nz2NdParams& rows = old.nz2ndParams;
  const uint32_t m = old.burstLen / 2;
  return AscendC::FixpipeParamsV220(
      rows.nz2ndEn ? rows.originalNSize : old.cburstNum * 16, m,
      (old.srcStride + (m + 15) / 16) * 16,
      old.dstStride + (rows.nz2ndEn ? 0 : old.burstLen * sizeof(T) / sizeof(Sum)), old.reluEn,
      old.quantParams.quantPre, old.quantParams.deqScalar, rows.ndNum, rows.srcNdStride,
      rows.dstNdStride, old.unitFlag);
}

}  // namespace ksan

namespace AscendC {

// NOLINTBEGIN(bugprone-macro-parentheses): To is a template.
#define KSAN_FIXPIPE_FORMS(To)                                                                    \
  template <typename T, typename U, const FixpipeConfig& config = CFG_ROW_MAJOR>                  \
  __aicore__ inline void Fixpipe(const To<T>& dst, const LocalTensor<U>& src,                     \
                                 const FixpipeParamsV220& intriParams) {                          \
    ksan::RunFixpipe(dst, src, intriParams, ksan::MakesRows(config.format));                      \
  }                                                                                               \
  template <typename T, typename U, const FixpipeConfig& config = CFG_ROW_MAJOR,                  \
            typename S = uint64_t>                                                                \
  __aicore__ inline void Fixpipe(const To<T>& dst, const LocalTensor<U>& src,                     \
                                 const LocalTensor<S>& cbufWorkspace,                             \
                                 const FixpipeParamsV220& intriParams) {                          \
    ksan::RunFixpipe(dst, src, cbufWorkspace, intriParams, ksan::MakesRows(config.format));       \
  }                                                                                               \
  template <typename T, typename U>                                                               \
  __aicore__ inline void Fixpipe(const To<T>& dst, const LocalTensor<U>& src,                     \
                                 const FixpipeParams<U>& intriParams) {                           \
    ksan::RunFixpipe(dst, src, ksan::NewerForm<T>(intriParams), intriParams.nz2ndParams.nz2ndEn); \
  }                                                                                               \
  template <typename T, typename U, typename S>                                                   \
  __aicore__ inline void Fixpipe(const To<T>& dst, const LocalTensor<U>& src,                     \
                                 const LocalTensor<S>& cbufWorkspace,                             \
                                 const FixpipeParams<U>& intriParams) {                           \
    ksan::RunFixpipe(dst, src, cbufWorkspace, ksan::NewerForm<T>(intriParams),                    \
                     intriParams.nz2ndParams.nz2ndEn);                                            \
  }
// NOLINTEND(bugprone-macro-parentheses)
KSAN_FIXPIPE_FORMS(GlobalTensor)
KSAN_FIXPIPE_FORMS(LocalTensor)
#undef KSAN_FIXPIPE_FORMS

}  // namespace AscendC
