// Checks a request for a Matmul tiling, and puts the answer together.
#include <algorithm>

#include "sdk/tiling/matmul/problem.h"

namespace ksan::matmul {
namespace {

using matmul_tiling::CubeFormat;
using matmul_tiling::DataType;

int64_t BitsOf(const char* matrix, DataType type) {
  switch (type) {
    case DataType::DT_INT4:
      return 4;
    case DataType::DT_INT8:
    case DataType::DT_UINT8:
      return 8;
    case DataType::DT_FLOAT16:
    case DataType::DT_BF16:
    case DataType::DT_BFLOAT16:
      return 16;
    case DataType::DT_FLOAT:
    case DataType::DT_INT32:
      return 32;
    default:
      throw NoTiling("this chip takes no {} of DataType {}", matrix, static_cast<int>(type));
  }
}

int64_t SizeOf(char name, int64_t given, int64_t original) {
  const int64_t size = given == -1 ? original : given;
  if (size <= 0) {
    throw NoTiling("{} is {}; give a positive size to SetShape or SetOrgShape", name, size);
  }
  return size;
}

Problem Complete(const TilingRequest& request) {
  Problem problem{request};
  const TCubeTiling& given = request.given;
  problem.whole = {SizeOf('M', request.m.size, given.M), SizeOf('N', request.n.size, given.N),
                   SizeOf('K', request.k.size, std::min(given.Ka, given.Kb))};
  problem.input_bits = BitsOf("A", request.a.type);
  problem.output_bits = BitsOf("C", request.c.type);
  problem.bias_bits = request.has_bias ? BitsOf("bias", request.bias.type) : 0;
  if (BitsOf("B", request.b.type) != problem.input_bits) {
    throw NoTiling("A and B have elements of different sizes");
  }
  if (request.cores <= 0) {
    throw NoTiling("SetDim was given {}", request.cores);
  }
  // Along a matrix's rows, a block begins at a multiple of 32 bytes.
  const int64_t along_rows = std::max(kFractalRows, 256 / problem.input_bits);
  const int64_t of_output =
      request.c.format != CubeFormat::ND ? 256 / problem.output_bits : kFractalRows;
  problem.unit = {request.a.is_transposed ? along_rows : kFractalRows,
                  std::max(request.b.is_transposed ? kFractalRows : along_rows, of_output),
                  request.is_sparse ? 2 * along_rows : along_rows};
  return problem;
}

TCubeTiling Solve(const Problem& problem) {
  TCubeTiling tiling = problem.given;
  const auto fill_in = [](int32_t& original, int64_t size) {
    original = original > 0 ? original : static_cast<int32_t>(size);
  };
  fill_in(tiling.M, problem.whole.m);
  fill_in(tiling.N, problem.whole.n);
  fill_in(tiling.Ka, problem.whole.k);
  fill_in(tiling.Kb, problem.whole.k);
  const auto [single, cores] = SplitAmongCores(problem);
  tiling.usedCoreNum = cores;
  tiling.singleCoreM = single.m;
  tiling.singleCoreN = single.n;
  tiling.singleCoreK = single.k;
  tiling.isBias = problem.has_bias ? 1 : 0;
  tiling.iterateOrder = problem.traverse == matmul_tiling::MatrixTraverse::FIRSTN ? 1 : 0;
  tiling.batchM = tiling.batchN = tiling.singleBatchM = tiling.singleBatchN = 1;
  FitIntoMemories(problem, single, tiling);
  return tiling;
}

}  // namespace

Memories MemoriesOf(const platform_ascendc::PlatformAscendC& platform) {
  using enum platform_ascendc::CoreMemType;
  const auto size = [&](platform_ascendc::CoreMemType type) {
    uint64_t bytes = 0;
    platform.GetCoreMemSize(type, bytes);
    return static_cast<int64_t>(bytes);
  };
  return {size(L1), size(L0_A), size(L0_B), size(L0_C), size(UB), size(BT)};
}

int64_t Tile(const TilingRequest& request, TCubeTiling& tiling) {
  try {
    tiling = Solve(Complete(request));
    return 0;
  } catch (const NoTiling& why) {
    fmt::print(stderr, "[ksan] MatmulApi Tiling failed: {}\n", why.what());
    return -1;
  }
}

}  // namespace ksan::matmul
