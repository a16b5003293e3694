// LoadData in three dimensions, which unfolds a feature map into L0A or L0B.
#pragma once

#include "ksan/ascendc/cube_operand.h"
#include "ksan/intrinsics/cube_load.h"

namespace AscendC {

inline constexpr int32_t PAD_SIZE = 4;

enum class FmatrixMode : uint8_t { FMATRIX_LEFT, FMATRIX_RIGHT };

struct IsResetLoad3dConfig {
  __aicore__ constexpr IsResetLoad3dConfig(bool isSetFMatrix = true, bool isSetPadding = true)
      : isSetFMatrix(isSetFMatrix), isSetPadding(isSetPadding) {}

  bool isSetFMatrix;
  bool isSetPadding;
};
inline constexpr IsResetLoad3dConfig IS_RESER_LOAD3D_DEFAULT_CONFIG;

struct LoadDataRepeatParam {
  __aicore__ LoadDataRepeatParam() {}
  __aicore__ LoadDataRepeatParam(uint16_t repeatStride, uint8_t repeatTime, uint8_t repeatMode)
      : repeatStride(repeatStride), repeatTime(repeatTime), repeatMode(repeatMode) {}

  uint16_t repeatStride = 0;
  uint8_t repeatTime = 1;
  uint8_t repeatMode = 0;
};

template <typename T>
struct LoadData3DParamsV1 {
  static_assert(ksan::kNever<T>, "LoadData3DParamsV1 exists only on earlier chips");
};

template <typename T>
struct LoadData3DParamsV2 {
  __aicore__ LoadData3DParamsV2() {}
  __aicore__ LoadData3DParamsV2(const uint8_t padList[PAD_SIZE], uint16_t l1H, uint16_t l1W,
                                uint16_t channelSize, uint16_t kExtension, uint16_t mExtension,
                                uint16_t kStartPt, uint16_t mStartPt, uint8_t strideW,
                                uint8_t strideH, uint8_t filterW, uint8_t filterH,
                                uint8_t dilationFilterW, uint8_t dilationFilterH, bool enTranspose,
                                bool enSmallK, T padValue, bool filterSizeW = false,
                                bool filterSizeH = false, bool fMatrixCtrl = false)
      : padList{padList[0], padList[1], padList[2], padList[3]},
        l1H(l1H),
        l1W(l1W),
        channelSize(channelSize),
        kExtension(kExtension),
        mExtension(mExtension),
        kStartPt(kStartPt),
        mStartPt(mStartPt),
        strideW(strideW),
        strideH(strideH),
        filterW(filterW),
        filterH(filterH),
        dilationFilterW(dilationFilterW),
        dilationFilterH(dilationFilterH),
        enTranspose(enTranspose),
        enSmallK(enSmallK),
        padValue(padValue),
        filterSizeW(filterSizeW),
        filterSizeH(filterSizeH),
        fMatrixCtrl(fMatrixCtrl) {}

  uint8_t padList[PAD_SIZE] = {};
  uint16_t l1H = 0;
  uint16_t l1W = 0;
  uint16_t channelSize = 0;
  uint16_t kExtension = 0;
  uint16_t mExtension = 0;
  uint16_t kStartPt = 0;
  uint16_t mStartPt = 0;
  uint8_t strideW = 1;
  uint8_t strideH = 1;
  uint8_t filterW = 1;
  uint8_t filterH = 1;
  uint8_t dilationFilterW = 1;
  uint8_t dilationFilterH = 1;
  bool enTranspose = false;
  bool enSmallK = false;
  T padValue = {};
  bool filterSizeW = false;
  bool filterSizeH = false;
  bool fMatrixCtrl = false;
};

struct LoadData3DParamsV2Pro {
  __aicore__ LoadData3DParamsV2Pro() {}
  __aicore__ LoadData3DParamsV2Pro(uint16_t channelSize, bool enTranspose, bool enSmallK,
                                   bool filterSizeW, bool filterSizeH, bool fMatrixCtrl,
                                   uint64_t extConfig, uint64_t filterConfig)
      : channelSize(channelSize),
        enTranspose(enTranspose),
        enSmallK(enSmallK),
        filterSizeW(filterSizeW),
        filterSizeH(filterSizeH),
        fMatrixCtrl(fMatrixCtrl),
        extConfig(extConfig),
        filterConfig(filterConfig) {}

  uint16_t channelSize = 0;
  bool enTranspose = false;
  bool enSmallK = false;
  bool filterSizeW = false;
  bool filterSizeH = false;
  bool fMatrixCtrl = false;
  uint64_t extConfig = 0;
  uint64_t filterConfig = 0x010101010101;
};

__aicore__ inline void SetFmatrix(uint16_t l1H, uint16_t l1W, const uint8_t padList[PAD_SIZE],
                                  const FmatrixMode& fmatrixMode) {
  uint64_t config = l1W | uint64_t{l1H} << 16;
  for (int32_t side = 0; side < PAD_SIZE; ++side) {
    config |= uint64_t{padList[side]} << (32 + 8 * side);
  }
  ksan_cube_set_register(fmatrixMode == FmatrixMode::FMATRIX_LEFT ? KSAN_LEFT_MAP : KSAN_RIGHT_MAP,
                         config);
}

// Undocumented, but operators call them.
__aicore__ inline void Load3DSetFMatrixCal(uint16_t l1H, uint16_t l1W,
                                           const uint8_t padList[PAD_SIZE]) {
  SetFmatrix(l1H, l1W, padList, FmatrixMode::FMATRIX_LEFT);
}
__aicore__ inline void Load3DSetFMatrixBCal(uint16_t l1H, uint16_t l1W,
                                            const uint8_t padList[PAD_SIZE]) {
  SetFmatrix(l1H, l1W, padList, FmatrixMode::FMATRIX_RIGHT);
}

template <typename T>
__aicore__ inline void SetLoadDataPaddingValue(T padValue) {
  if constexpr (ksan::kBitsOf<T> == 4) {
    set_padding((padValue.storage & 15) * 0x1111);
  } else {
    set_padding(ksan::RepeatedBits(padValue));
  }
}

__aicore__ inline void SetLoadDataBoundary(uint32_t boundaryValue) {
  set_l1_3d_size(boundaryValue);
}

__aicore__ inline void SetLoadDataRepeat(const LoadDataRepeatParam& repeatParams) {
  ksan::CheckRange("repeatMode", repeatParams.repeatMode, 0, 1);
  set_l3d_rpt(repeatParams.repeatStride | uint64_t{repeatParams.repeatTime} << 16 |
              uint64_t{repeatParams.repeatMode} << 24);
}

}  // namespace AscendC

namespace ksan {

// A selection may end inside a fractal only if that is the last one of the unfolded matrix.
__aicore__ inline bool EndsWell(int64_t start, int64_t extent, int64_t whole, int64_t side) {
  return extent % side == 0 || start + extent > (whole - 1) / side * side;
}

__aicore__ inline int64_t WindowsAlong(int64_t pixels, int64_t filter, int64_t dilation,
                                       int64_t stride) {
  return (pixels - dilation * (filter - 1) - 1) / (stride == 0 ? 1 : stride) + 1;
}

// The height of the matrix is known only if the call itself gives the feature map.
template <typename T>
__aicore__ inline void CheckExtensions(const AscendC::LoadData3DParamsV2<T>& shape, bool has_map) {
  const int64_t width = FilterExtent(shape.filterW, shape.filterSizeW);
  const int64_t height = FilterExtent(shape.filterH, shape.filterSizeH);
  if (!EndsWell(shape.kStartPt, shape.kExtension, shape.channelSize * width * height,
                256 / kBitsOf<T>)) {
    ksan_invalid_parameter("kExtension must cover a multiple of 32 bytes, or the last fractal");
  }
  const uint8_t* pad = shape.padList;
  const int64_t windows =
      WindowsAlong(shape.l1W + pad[0] + pad[1], width, shape.dilationFilterW, shape.strideW) *
      WindowsAlong(shape.l1H + pad[2] + pad[3], height, shape.dilationFilterH, shape.strideH);
  if (has_map && sizeof(T) < 4 && !EndsWell(shape.mStartPt, shape.mExtension, windows, 16)) {
    ksan_invalid_parameter("mExtension must be a multiple of 16, or cover the last fractal");
  }
}

}  // namespace ksan

namespace AscendC {

// `config` says which of the registers the call sets for itself.
template <typename T, const IsResetLoad3dConfig& config = IS_RESER_LOAD3D_DEFAULT_CONFIG,
          typename U = T>
__aicore__ inline void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                const LoadData3DParamsV2<U>& loadDataParams) {
  static_assert(std::is_same_v<T, U> && sizeof(T) <= 4,
                "LoadData takes elements of at most 32 bits, and a padValue of their type");
  const LoadData3DParamsV2<U>& shape = loadDataParams;
  if (config.isSetFMatrix) {
    SetFmatrix(shape.l1H, shape.l1W, shape.padList, FmatrixMode::FMATRIX_LEFT);
  }
  if (config.isSetPadding) {
    SetLoadDataPaddingValue(shape.padValue);
  }
  if (ksan::ExpectL1Source(src) && ksan::ExpectFactor(dst)) {
    if (ksan::kOnCube) {
      ksan::CheckExtensions(shape, config.isSetFMatrix && !shape.fMatrixCtrl);
    }
    const KsanWindowLoad load = {dst.GetPhyAddr(),
                                 src.GetPhyAddr(),
                                 ksan::FactorSpaceOf(dst),
                                 ksan::kBitsOf<T>,
                                 shape.channelSize,
                                 shape.kExtension,
                                 shape.mExtension,
                                 shape.kStartPt,
                                 shape.mStartPt,
                                 ksan::FilterExtent(shape.filterW, shape.filterSizeW),
                                 ksan::FilterExtent(shape.filterH, shape.filterSizeH),
                                 shape.strideW,
                                 shape.strideH,
                                 shape.dilationFilterW,
                                 shape.dilationFilterH,
                                 shape.enTranspose,
                                 shape.fMatrixCtrl};
    ksan_cube_load_windows(&load);
  }
}

template <typename T>
__aicore__ inline void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                const LoadData3DParamsV2Pro& loadDataParams) {
  static constexpr IsResetLoad3dConfig kKeepRegisters(false, false);
  const LoadData3DParamsV2Pro& packed = loadDataParams;
  const uint8_t unused[PAD_SIZE] = {};
  const uint64_t extents = packed.extConfig;
  const uint64_t filter = packed.filterConfig;
  LoadData<T, kKeepRegisters>(
      dst, src,
      LoadData3DParamsV2<T>(unused, 0, 0, packed.channelSize, extents & 0xffff,
                            extents >> 16 & 0xffff, extents >> 32 & 0xffff, extents >> 48,
                            filter & 0xff, filter >> 8 & 0xff, filter >> 16 & 0xff,
                            filter >> 24 & 0xff, filter >> 32 & 0xff, filter >> 40 & 0xff,
                            packed.enTranspose, packed.enSmallK, T{}, packed.filterSizeW,
                            packed.filterSizeH, packed.fMatrixCtrl));
}

}  // namespace AscendC
