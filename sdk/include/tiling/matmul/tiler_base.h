// What the three tiling classes share. Setters return 0, or -1 for a value that they reject.
#pragma once

#include "tiling/matmul/request.h"
#include "tiling/matmul/tiling_data.h"

namespace matmul_tiling {
// Keeps these classes apart from the vendor's, whose tilings go with the vendor's headers.
inline namespace ksan_bundled {

class MatmulApiTilingBase {
 public:
  MatmulApiTilingBase() : MatmulApiTilingBase(platform_ascendc::PlatformAscendC(nullptr)) {}
  explicit MatmulApiTilingBase(const platform_ascendc::PlatformAscendC& ascendcPlatform) {
    request_.memories = chip_ = ksan::matmul::MemoriesOf(ascendcPlatform);
  }
  explicit MatmulApiTilingBase(const PlatformInfo& platform) : MatmulApiTilingBase() {
    chip_.l1 = platform.l1Size;
    chip_.l0a = platform.l0ASize;
    chip_.l0b = platform.l0BSize;
    chip_.l0c = platform.l0CSize;
    chip_.ub = platform.ubSize;
    request_.memories = chip_;
  }
  virtual ~MatmulApiTilingBase() = default;

  int32_t SetAType(TPosition pos, CubeFormat type, DataType dataType, bool isTrans = false) {
    return Describe(request_.a, pos, type, dataType, isTrans);
  }
  int32_t SetBType(TPosition pos, CubeFormat type, DataType dataType, bool isTrans = false) {
    return Describe(request_.b, pos, type, dataType, isTrans);
  }
  int32_t SetCType(TPosition pos, CubeFormat type, DataType dataType) {
    return Describe(request_.c, pos, type, dataType, false);
  }
  int32_t SetBiasType(TPosition pos, CubeFormat type, DataType dataType) {
    return Describe(request_.bias, pos, type, dataType, false);
  }
  int32_t SetDequantType(DequantType dequantType) {
    request_.has_quant_vector = dequantType == DequantType::TENSOR;
    return 0;
  }
  int32_t EnableBias(bool isBiasIn = false) {
    request_.has_bias = isBiasIn;
    return 0;
  }
  int32_t SetBias(bool isBiasIn = false) { return EnableBias(isBiasIn); }
  int32_t SetSparse(bool isSparseIn = false) {
    request_.is_sparse = isSparseIn;
    return 0;
  }

  int32_t SetShape(int32_t m, int32_t n, int32_t k) {
    return SetAxes(&ksan::matmul::AxisRequest::size, m, n, k);
  }
  int32_t SetOrgShape(int32_t orgMIn, int32_t orgNIn, int32_t orgKIn) {
    return SetOrgShape(orgMIn, orgNIn, orgKIn, orgKIn);
  }
  int32_t SetOrgShape(int32_t orgMIn, int32_t orgNIn, int32_t orgKaIn, int32_t orgKbIn) {
    request_.given.M = orgMIn;
    request_.given.N = orgNIn;
    request_.given.Ka = orgKaIn;
    request_.given.Kb = orgKbIn;
    return 0;
  }
  int32_t SetFixSplit(int32_t baseMIn = -1, int32_t baseNIn = -1, int32_t baseKIn = -1) {
    return SetAxes(&ksan::matmul::AxisRequest::base, baseMIn, baseNIn, baseKIn);
  }

#define KSAN_SET_LAYOUT(X, S, D)                                                  \
  int32_t Set##X##Layout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) { \
    request_.given.X##LayoutInfoB = b;                                            \
    request_.given.X##LayoutInfo##S = s;                                          \
    request_.given.X##LayoutInfoN = n;                                            \
    request_.given.X##LayoutInfoG = g;                                            \
    request_.given.X##LayoutInfo##D = d;                                          \
    return 0;                                                                     \
  }
  KSAN_SET_LAYOUT(A, S, D)
  KSAN_SET_LAYOUT(B, S, D)
  KSAN_SET_LAYOUT(C, S1, S2)
#undef KSAN_SET_LAYOUT

  int32_t SetBatchNum(int32_t batch) {
    request_.given.BatchNum = batch;
    return 0;
  }
  int32_t SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m, int32_t n, int32_t k) {
    const int32_t batch = batchA > batchB ? batchA : batchB;
    SetALayout(batchA, m, 1, 1, k);
    SetBLayout(batchB, n, 1, 1, k);
    SetCLayout(batch, m, 1, 1, n);
    return SetBatchNum(batch);
  }

  int32_t SetBufferSpace(int32_t l1Size = -1, int32_t l0CSize = -1, int32_t ubSize = -1,
                         int32_t btSize = -1) {
    if (l1Size < -1 || l0CSize < -1 || ubSize < -1 || btSize < -1) {
      return -1;
    }
    request_.memories.l1 = Within(l1Size, chip_.l1);
    request_.memories.l0c = Within(l0CSize, chip_.l0c);
    request_.memories.ub = Within(ubSize, chip_.ub);
    request_.memories.bias_table = Within(btSize, chip_.bias_table);
    return 0;
  }
  int32_t SetTraverse(MatrixTraverse traverse) {
    request_.traverse = traverse;
    return 0;
  }
  void SetMatmulConfigParams(int32_t mmConfigTypeIn = 1, bool enableL1CacheUBIn = false,
                             ScheduleType scheduleTypeIn = ScheduleType::INNER_PRODUCT,
                             MatrixTraverse traverseIn = MatrixTraverse::NOSET,
                             bool enVecND2NZIn = false) {
    SetMatmulConfigParams(MatmulConfigParams(mmConfigTypeIn, enableL1CacheUBIn, scheduleTypeIn,
                                             traverseIn, enVecND2NZIn));
  }
  // Every tiling suits both the Norm and the MDL template.
  void SetMatmulConfigParams(const MatmulConfigParams& configParams) {
    request_.schedule = configParams.scheduleType;
    if (configParams.traverse != MatrixTraverse::NOSET) {
      request_.traverse = configParams.traverse;
    }
  }

  // These three are documented as having no effect on this chip, which has no MX mode.
  int32_t SetMadType(MatrixMadType madType) { return madType == MatrixMadType::MXMODE ? -1 : 0; }
  int32_t SetSplitRange(int32_t /*maxBaseM*/ = -1, int32_t /*maxBaseN*/ = -1,
                        int32_t /*maxBaseK*/ = -1, int32_t /*minBaseM*/ = -1,
                        int32_t /*minBaseN*/ = -1, int32_t /*minBaseK*/ = -1) {
    return 0;
  }
  int32_t SetDoubleBuffer(bool /*a*/, bool /*b*/, bool /*c*/, bool /*bias*/,
                          bool /*transND2NZ*/ = true, bool /*transNZ2ND*/ = true) {
    return 0;
  }

  int64_t GetTiling(AscendC::tiling::TCubeTiling& tiling) {
    const int64_t status = ksan::matmul::Tile(request_, tiling);
    result_ = status == 0 ? tiling : AscendC::tiling::TCubeTiling();
    return status;
  }
  int64_t GetTiling(optiling::TCubeTiling& tiling) {
    AscendC::tiling::TCubeTiling fields;
    if (GetTiling(fields) != 0) {
      return -1;
    }
#define KSAN_FIELD(name) tiling.set_##name(fields.name);
    KSAN_CUBE_TILING_FIELDS(KSAN_FIELD)
#undef KSAN_FIELD
    return 0;
  }

  int32_t GetBaseM() const { return result_.baseM; }
  int32_t GetBaseN() const { return result_.baseN; }
  int32_t GetBaseK() const { return result_.baseK; }
  // This chip's L1 has no such optimisation.
  bool EnableL1BankConflictOptimise() { return false; }

 protected:
  int32_t SetAxes(int32_t ksan::matmul::AxisRequest::* field, int32_t m, int32_t n, int32_t k) {
    request_.m.*field = m;
    request_.n.*field = n;
    request_.k.*field = k;
    return 0;
  }

  ksan::matmul::TilingRequest request_;
  AscendC::tiling::TCubeTiling result_;  // All zero until GetTiling has succeeded.

 private:
  static int32_t Describe(ksan::matmul::MatrixRequest& matrix, TPosition position,
                          CubeFormat format, DataType type, bool is_transposed) {
    matrix.position = position;
    matrix.format = format;
    matrix.type = type;
    matrix.is_transposed = is_transposed;
    return 0;
  }
  static int64_t Within(int64_t asked, int64_t size) {
    return asked >= 0 && asked < size ? asked : size;
  }

  ksan::matmul::Memories chip_;
};

}  // namespace ksan_bundled
}  // namespace matmul_tiling
