// The expected sizes are those that the vendor's tiling library gives for dav-2201.
#include <gtest/gtest.h>

#include "tiling/tiling_api.h"

namespace {

using namespace AscendC;
using Sizes = std::pair<uint32_t, uint32_t>;

// The call's two results are `most` and `least`.
#define SIZES(...)             \
  [] {                         \
    uint32_t most = 1;         \
    uint32_t least = 1;        \
    __VA_ARGS__;               \
    return Sizes(most, least); \
  }()

ge::Shape Rows() { return ge::Shape({24, 208}); }

TEST(Scratch, Functions) {
  EXPECT_EQ(SIZES(GetTanhMaxMinTmpSize(ge::Shape({1000}), 2, false, most, least)),
            Sizes(8000, 1024));
  EXPECT_EQ(SIZES(GetSinMaxMinTmpSize(Rows(), 4, true, most, least)), Sizes(39936, 512));
  EXPECT_EQ(SIZES(GetGeluMaxMinTmpSize(Rows(), 2, most, least)), Sizes(59904, 768));
  EXPECT_EQ(SIZES(GetPowerMaxMinTmpSize(Rows(), ge::Shape({1}), false, 4, false, most, least)),
            Sizes(100096, 1536));
  EXPECT_EQ(SIZES(GetFloorMaxMinTmpSize(Rows(), 4, false, most, least)), Sizes(0, 0));
  EXPECT_EQ(SIZES(GetErfTmpBufferFactorSize(2, most, least)), Sizes(8, 0));
  EXPECT_EQ(SIZES(GetPowerTmpBufferFactorSize(true, true, false, 2, most, least)), Sizes(14, 256));
}

TEST(Scratch, Rows) {
  EXPECT_EQ(GetSoftMaxMinTmpSize(Rows(), 2, false), 1152U);
  EXPECT_EQ(GetSoftMaxMaxTmpSize(Rows(), 2, false), 27648U);
  EXPECT_EQ(GetSoftMaxFlashV2MinTmpSize(ge::Shape({8, 1024}), 2, 4, true, true), 37120U);
  EXPECT_EQ(SIZES(GetLayerNormMaxMinTmpSize(ge::Shape({1, 24, 208, 208}), 4, false, most, least)),
            Sizes(60096, 2688));
  EXPECT_EQ(SIZES(GetRmsNormMaxMinTmpSize(ge::Shape({1, 24, 208}), 2, most, least)),
            Sizes(40064, 1696));
  EXPECT_EQ(SIZES(GetReduceSumMaxMinTmpSize(Rows(), ge::DT_FLOAT, ReducePattern::RA, true, false,
                                            most, least)),
            Sizes(13312, 13312));
  EXPECT_EQ(SIZES(GetAscendDequantMaxMinTmpSize(Rows(), 4, most, least)), Sizes(21088, 1952));
}

BEGIN_TILING_DATA_DEF(Outer)
TILING_DATA_FIELD_DEF(uint32_t, before)
TILING_DATA_FIELD_DEF_STRUCT(optiling::SoftMaxTiling, softmax)
END_TILING_DATA_DEF

TEST(Tiling, ReachesTheKernelsStructThroughTheHostsClass) {
  Outer data;
  SoftMaxTilingFunc(Rows(), 2, 1152 * 20, data.softmax);
  struct {
    uint32_t before;
    tiling::SoftMaxTiling softmax;
  } read{};
  data.SaveToBuffer(&read, sizeof read);
  EXPECT_EQ(std::tuple(read.softmax.srcM, read.softmax.srcK, read.softmax.splitM,
                       read.softmax.rangeM, read.softmax.tailM),
            std::tuple(24U, 208U, 16U, 1U, 8U));
  EXPECT_EQ(data.softmax.get_splitSize(), 16U * 208);
}

TEST(Tiling, RefusesWhatWillNotDo) {
  const ge::Shape shape({1, 24, 208});
  tiling::RmsNormTiling tiling;
  EXPECT_TRUE(GetRmsNormTilingInfo(shape, shape, 1696, 2, tiling));
  EXPECT_FALSE(GetRmsNormTilingInfo(shape, shape, 1695, 2, tiling));
  EXPECT_FALSE(GetRmsNormTilingInfo(shape, shape, 1 << 20, 2, tiling, true));
  EXPECT_FALSE(GetRmsNormTilingInfo(ge::Shape(), ge::Shape({-1}), 1 << 20, 0, tiling));
}

}  // namespace
