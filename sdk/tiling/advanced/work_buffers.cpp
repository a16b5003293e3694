#include "sdk/tiling/advanced/query.h"
#include "tiling/work_buffer_sizes.h"

namespace AscendC {
namespace {

using ksan::tiling::AlignUp;
using ksan::tiling::CountOf;
using ksan::tiling::Dim;
using ksan::tiling::LastDim;
using ksan::tiling::PerBlock;
using ksan::tiling::Query;
using Platform = platform_ascendc::PlatformAscendC;

Query Each(const char* name, const ge::Shape& shape, uint32_t size) {
  return Query(name, size, 1, CountOf(shape));
}

Query Power(uint32_t count, bool has_two_tensors, bool is_integer, uint32_t size) {
  Query query = Query("Power", size, 1, count).Given(2, has_two_tensors);
  return is_integer ? query.Type(0, KSAN_I32) : query;
}

// From how the largest useful size grows with the count.
template <typename QueryFor>
void Factors(QueryFor query_for, uint32_t size, uint32_t& copies, uint32_t& extra) {
  constexpr uint32_t kBytes = 1024;
  const uint32_t count = kBytes / ksan::tiling::kBlock * PerBlock(size);
  const uint32_t most = query_for(count).Most();
  copies = (query_for(2 * count).Most() - most) / kBytes;
  extra = most - copies * kBytes;
}

void FactorsOf(const char* name, uint32_t size, uint32_t& copies, uint32_t& extra) {
  Factors([&](uint32_t count) { return Query(name, size, 1, count); }, size, copies, extra);
}

uint32_t SizeOf(ge::DataType type) { return ge::GetSizeByDataType(type); }

Query Select(KSAN_SELECT_PARAMETERS) {
  constexpr int kMask = 2;
  return Query("Select", srcTypeSize, CountOf(src0Shape) <= 1 ? src1Shape : src0Shape)
      .Size(kMask, maskTypeSize)
      .Extents({LastDim(maskShape)})
      .Reusing(isReuseMask);
}

}  // namespace

#define KSAN_FACTORS(Name, ...)                                                           \
  void Get##Name##TmpBufferFactorSize(uint32_t size, uint32_t& copies, uint32_t& extra) { \
    FactorsOf(#Name, size, copies, extra);                                                \
  }
#define KSAN_DEFINE(Name)                                                           \
  void Get##Name##MaxMinTmpSize(const ge::Shape& shape, uint32_t size, bool reuses, \
                                uint32_t& most, uint32_t& least) {                  \
    Each(#Name, shape, size).Reusing(reuses).Sizes(most, least);                    \
  }                                                                                 \
  KSAN_FACTORS(Name)
KSAN_SIZED_FUNCTIONS(KSAN_DEFINE)
KSAN_INLINE_FUNCTIONS(KSAN_FACTORS)
#undef KSAN_DEFINE
#undef KSAN_FACTORS

#define KSAN_DEFINE(Name)                                                                         \
  void Get##Name##MaxMinTmpSize(const ge::Shape& shape, ge::DataType type, ReducePattern pattern, \
                                bool, bool reuses, uint32_t& most, uint32_t& least) {             \
    Query(#Name, SizeOf(type), shape)                                                             \
        .Flag(KSAN_SERIES_FIRST_AXIS, pattern == ReducePattern::RA)                               \
        .Reusing(reuses)                                                                          \
        .Sizes(most, least);                                                                      \
  }
KSAN_SIZED_REDUCTIONS(KSAN_DEFINE)
#undef KSAN_DEFINE

// A byte for each element, although this chip's series does without.
void GetClampMaxMinTmpSize(const ge::Shape& shape, uint32_t size, bool, uint32_t& most,
                           uint32_t& least) {
  least = 8 * PerBlock(size);
  most = std::max(CountOf(shape), least);
}
void GetClampTmpBufferFactorSize(uint32_t, uint32_t& copies, uint32_t& extra) {
  copies = 1;
  extra = 0;
}

bool GetExpMaxMinTmpSize(const ge::Shape& shape, uint32_t size, bool reuses, uint32_t& most,
                         uint32_t& least) {
  Each("Exp", shape, size).Reusing(reuses).Sizes(most, least);
  return true;
}
void GetExpTmpBufferFactorSize(uint32_t size, uint32_t& copies, uint32_t& extra) {
  FactorsOf("Exp", size, copies, extra);
}

void GetRoundMaxMinTmpSize(const Platform&, const ge::Shape& shape, uint32_t size, bool,
                           uint32_t& most, uint32_t& least) {
  Each("Round", shape, size).Sizes(most, least);
}
void GetRoundTmpBufferFactorSize(const Platform&, uint32_t size, uint32_t& copies,
                                 uint32_t& extra) {
  FactorsOf("Round", size, copies, extra);
}

void GetPowerMaxMinTmpSize(const ge::Shape& base, const ge::Shape& exponent, bool is_integer,
                           uint32_t size, bool, uint32_t& most, uint32_t& least) {
  Power(std::max(CountOf(base), CountOf(exponent)), CountOf(base) > 1 && CountOf(exponent) > 1,
        is_integer, size)
      .Sizes(most, least);
}
void GetPowerTmpBufferFactorSize(bool is_base_tensor, bool is_exponent_tensor, bool is_integer,
                                 uint32_t size, uint32_t& copies, uint32_t& extra) {
  Factors(
      [&](uint32_t count) {
        return Power(count, is_base_tensor && is_exponent_tensor, is_integer, size);
      },
      size, copies, extra);
}

uint32_t GetGeluMaxTmpSize(const ge::Shape& shape, uint32_t size) {
  return Each("Gelu", shape, size).Most();
}
uint32_t GetGeluMinTmpSize(const ge::Shape& shape, uint32_t size) {
  return Each("Gelu", shape, size).Least();
}
void GetGeluMaxMinTmpSize(const ge::Shape& shape, uint32_t size, uint32_t& most, uint32_t& least) {
  Each("Gelu", shape, size).Sizes(most, least);
}
void GetSwiGLUMaxMinTmpSize(const ge::Shape& shape, uint32_t size, uint32_t& most, uint32_t& least,
                            bool) {
  Each("SwiGLU", shape, size).Sizes(most, least);
}
void GetSwiGLUTmpBufferFactorSize(uint32_t size, uint32_t& copies, uint32_t& extra) {
  FactorsOf("SwiGLU", size, copies, extra);
}
void GetSiluTmpSize(const ge::Shape& shape, uint32_t size, bool, uint32_t& most, uint32_t& least) {
  Each("Silu", shape, size).Sizes(most, least);
}
void GetSwishTmpSize(const ge::Shape& shape, uint32_t size, bool, uint32_t& most, uint32_t& least) {
  Each("Swish", shape, size).Sizes(most, least);
}
void GetArangeMaxMinTmpSize(uint32_t& most, uint32_t& least) { most = least = 0; }
void GetArithProgressionMaxMinTmpSize(uint32_t& most, uint32_t& least) {
  GetArangeMaxMinTmpSize(most, least);
}

void GetSumMaxMinTmpSize(uint32_t n, uint32_t size, bool, uint32_t& most, uint32_t& least) {
  Query("Sum", size, 1, AlignUp(n, PerBlock(size))).Used(n).Sizes(most, least);
}
void GetMeanMaxMinTmpSize(uint32_t n, uint32_t size, uint32_t sum_size, bool, uint32_t& most,
                          uint32_t& least) {
  Query("Mean", size, 1, AlignUp(n, PerBlock(size)))
      .Used(n)
      .Flag(KSAN_SERIES_WIDE, sum_size > size)
      .Sizes(most, least);
}
void GetCumSumMaxMinTmpSize(const ge::Shape& shape, uint32_t size, bool is_last_axis, bool,
                            uint32_t& most, uint32_t& least) {
  Query("CumSum", size, shape).Flag(KSAN_SERIES_FIRST_AXIS, !is_last_axis).Sizes(most, least);
}

void GetAscendQuantMaxMinTmpSize(const ge::Shape& shape, uint32_t size, uint32_t& most,
                                 uint32_t& least) {
  Each("AscendQuant", shape, size).Sizes(most, least);
}
void GetAscendDequantMaxMinTmpSize(const ge::Shape& shape, uint32_t size, uint32_t& most,
                                   uint32_t& least) {
  Query("AscendDequant", size, shape).Sizes(most, least);
}
void GetAscendAntiQuantMaxMinTmpSize(const ge::Shape& shape, const ge::Shape& scales,
                                     bool is_transposed, ge::DataType, ge::DataType result,
                                     uint32_t& most, uint32_t& least) {
  constexpr int kScale = 2;
  const uint32_t n = std::max(Dim(shape, is_transposed ? 0 : 1), 1U);
  Query("AscendAntiQuant", 2, shape)
      .Type(0, result == ge::DT_FLOAT16 ? KSAN_F16 : KSAN_BF16)
      .Given(kScale, CountOf(scales) != 1)
      .Extents({std::max(CountOf(scales) / n, 1U)})
      .Flag(KSAN_SERIES_TRANSPOSED, is_transposed)
      .Sizes(most, least);
}

uint32_t GetDropOutMaxTmpSize(const ge::Shape& shape, uint32_t size, bool) {
  return Each("DropOut", shape, size).Most();
}
uint32_t GetDropOutMinTmpSize(const ge::Shape& shape, uint32_t size, bool) {
  return Each("DropOut", shape, size).Least();
}
void GetDropOutMaxMinTmpSize(const ge::Shape& shape, uint32_t size, bool, uint32_t& most,
                             uint32_t& least) {
  Each("DropOut", shape, size).Sizes(most, least);
}

#define KSAN_SELECT Select(src0Shape, src1Shape, srcTypeSize, maskShape, maskTypeSize, isReuseMask)
#define KSAN_DEFINE(Name)                                                                  \
  uint32_t Get##Name##MaxTmpSize(KSAN_SELECT_PARAMETERS) { return KSAN_SELECT.Most(); }    \
  uint32_t Get##Name##MinTmpSize(KSAN_SELECT_PARAMETERS) { return KSAN_SELECT.Least(); }   \
  void Get##Name##MaxMinTmpSize(KSAN_SELECT_PARAMETERS, uint32_t& most, uint32_t& least) { \
    KSAN_SELECT.Sizes(most, least);                                                        \
  }
KSAN_DEFINE(Select)
KSAN_DEFINE(SelectWithBytesMask)
#undef KSAN_DEFINE
#undef KSAN_SELECT

}  // namespace AscendC
