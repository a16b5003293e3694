// The matrix multiplication and its modes.
#pragma once

#include "ksan/ascendc/cube_operand.h"
#include "ksan/intrinsics/control.h"
#include "ksan/intrinsics/cube_compute.h"

namespace AscendC {

struct MmadParams {
  __aicore__ MmadParams() {}
  __aicore__ MmadParams(uint16_t m, uint16_t n, uint16_t k, uint8_t unitFlag, bool cmatrixSource,
                        bool cmatrixInitVal)
      : m(m),
        n(n),
        k(k),
        unitFlag(unitFlag),
        cmatrixSource(cmatrixSource),
        cmatrixInitVal(cmatrixInitVal) {}
  __aicore__ MmadParams(uint16_t m, uint16_t n, uint16_t k, bool isBias, int32_t fmOffset,
                        bool enSsparse, bool enWinogradA, bool enWinogradB)
      : m(m),
        n(n),
        k(k),
        isBias(isBias),
        fmOffset(fmOffset),
        enSsparse(enSsparse),
        enWinogradA(enWinogradA),
        enWinogradB(enWinogradB) {}

  uint16_t m = 0;
  uint16_t n = 0;
  uint16_t k = 0;
  bool isBias = false;  // The older way to accumulate.
  // These four take effect only on earlier chips.
  int32_t fmOffset = 0;
  bool enSsparse = false;
  bool enWinogradA = false;
  bool enWinogradB = false;
  uint8_t unitFlag = 0;
  bool kDirectionAlign = false;
  bool cmatrixSource = false;
  bool cmatrixInitVal = true;
#if KSAN_ARCH == 3510
  bool disableGemv = false;
#endif
};

enum class HF32Mode { ENABLE, DISABLE };
enum class HF32TransMode { NEAREST_ZERO, NEAREST_EVEN };

}  // namespace AscendC

namespace ksan {

template <typename T, typename U, typename S>
__aicore__ inline void Mad(const AscendC::LocalTensor<T>& c, const AscendC::LocalTensor<U>& a,
                           const AscendC::LocalTensor<S>& b, uint64_t bias,
                           const AscendC::MmadParams& shape, bool is_sparse = false) {
#if KSAN_ARCH == 3510
  // Two rows take the same fractals as one, and are no vector.
  const uint16_t m = shape.m == 1 && shape.disableGemv ? 2 : shape.m;
#else
  const uint16_t m = shape.m;
#endif
  if (Expect(c, KSAN_L0C, "dst must lie in L0C (CO1)") &&
      Expect(a, KSAN_L0A, "fm must lie in L0A (A2)") &&
      Expect(b, KSAN_L0B, "filter must lie in L0B (B2)")) {
    Mad(FactorType<T, U, S>(), c.GetPhyAddr() | bias << 32, a.GetPhyAddr(), b.GetPhyAddr(), m,
        shape.k, shape.n, shape.unitFlag, shape.kDirectionAlign, shape.cmatrixSource,
        shape.cmatrixInitVal, is_sparse);
  }
}

__aicore__ inline void SetCtrlBit(uint32_t bit, bool is_on) {
  set_ctrl((ksan_get_ctrl() & ~(uint64_t{1} << bit)) | uint64_t{is_on} << bit);
}

}  // namespace ksan

namespace AscendC {

template <typename T, typename U, typename S>
__aicore__ inline void Mmad(const LocalTensor<T>& dst, const LocalTensor<U>& fm,
                            const LocalTensor<S>& filter, const MmadParams& mmadParams) {
  MmadParams shape = mmadParams;
  shape.cmatrixInitVal = shape.cmatrixInitVal && !shape.isBias;
  ksan::Mad(dst, fm, filter, 0, shape);
}

// A bias in L0C is the result's own earlier value.
template <typename T, typename U, typename S, typename V>
__aicore__ inline void Mmad(const LocalTensor<T>& dst, const LocalTensor<U>& fm,
                            const LocalTensor<S>& filter, const LocalTensor<V>& bias,
                            const MmadParams& mmadParams) {
  MmadParams shape = mmadParams;
  shape.cmatrixSource = ksan::SpaceOf(bias) != KSAN_L0C;
  if (ksan::kOnCube && !shape.cmatrixSource && bias.GetPhyAddr() != dst.GetPhyAddr()) {
    ksan_unsupported("Mmad with a bias in L0C that is not dst");
  }
  if (!shape.cmatrixSource ||
      ksan::Expect(bias, KSAN_BT, "bias must lie in BT (C2) or L0C (CO1)")) {
    ksan::Mad(dst, fm, filter, bias.GetPhyAddr(), shape);
  }
}

template <typename T = int32_t, typename U = int8_t>
__aicore__ inline void MmadWithSparse(const LocalTensor<T>& dst, const LocalTensor<U>& fm,
                                      const LocalTensor<U>& filter, const MmadParams& mmadParams) {
  static_assert(std::is_same_v<U, int8_t>, "MmadWithSparse multiplies int8_t");
  ksan::Mad(dst, fm, filter, 0, mmadParams, /*is_sparse=*/true);
}

__aicore__ inline void SetHF32Mode(bool hf32Mode) { ksan::SetCtrlBit(46, hf32Mode); }
__aicore__ inline void SetHF32Mode(HF32Mode mode) { SetHF32Mode(mode == HF32Mode::ENABLE); }
__aicore__ inline void SetHF32TransMode(bool hf32TransMode) { ksan::SetCtrlBit(47, hf32TransMode); }
__aicore__ inline void SetHF32TransMode(HF32TransMode mode) {
  SetHF32TransMode(mode == HF32TransMode::NEAREST_ZERO);
}

// The order in which Mmad makes its fractals changes speed alone.
__aicore__ inline void SetMMLayoutTransform(bool mmLayoutMode) {
  ksan::SetCtrlBit(51, mmLayoutMode);
}
__aicore__ inline void SetMMRowMajor() { SetMMLayoutTransform(true); }
__aicore__ inline void SetMMColumnMajor() { SetMMLayoutTransform(false); }

}  // namespace AscendC
