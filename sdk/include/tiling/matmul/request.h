// All that a tiling object has been told, and the function that answers it.
#pragma once

#include "kernel_tiling/matmul_tiling_struct.h"
#include "tiling/matmul/options.h"

namespace ksan {
namespace matmul {

struct MatrixRequest {
  matmul_tiling::TPosition position = matmul_tiling::TPosition::GM;
  matmul_tiling::CubeFormat format = matmul_tiling::CubeFormat::ND;
  matmul_tiling::DataType type = matmul_tiling::DataType::DT_FLOAT;
  bool is_transposed = false;
};

// M, N or K. What is not positive is left to the library.
struct AxisRequest {
  int32_t size = -1;
  int32_t single = -1;  // One core's share.
  int32_t min_single = -1;
  int32_t max_single = -1;
  int32_t single_unit = -1;
  int32_t base = -1;
};

// Bytes of each memory that the Matmul may take.
struct Memories {
  int64_t l1 = 0;
  int64_t l0a = 0;
  int64_t l0b = 0;
  int64_t l0c = 0;
  int64_t ub = 0;
  int64_t bias_table = 0;
};

struct TilingRequest {
  MatrixRequest a, b, c, bias;
  AxisRequest m, n, k;
  TCubeTiling given;  // The original shape, the layouts and the batch pass through.
  Memories memories;
  int32_t cores = 1;
  bool may_split_k = false;
  bool has_bias = false;
  bool has_quant_vector = false;
  bool is_sparse = false;
  matmul_tiling::MatrixTraverse traverse = matmul_tiling::MatrixTraverse::FIRSTM;
  matmul_tiling::ScheduleType schedule = matmul_tiling::ScheduleType::INNER_PRODUCT;
};

KSAN_OPERATOR_API Memories MemoriesOf(const platform_ascendc::PlatformAscendC& platform);

// Returns 0; or says why there is no tiling on stderr, leaves `tiling` alone and returns -1.
KSAN_OPERATOR_API int64_t Tile(const TilingRequest& request, TCubeTiling& tiling);

}  // namespace matmul
}  // namespace ksan
