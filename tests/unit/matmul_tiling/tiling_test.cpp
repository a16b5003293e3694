#include <gtest/gtest.h>

#include <random>

#include "lib/matmul/bmm_tiling.h"

namespace {

using namespace matmul_tiling;

constexpr int64_t kKiB = 1024;

int64_t CeilDiv(int64_t value, int64_t unit) { return (value + unit - 1) / unit; }

MultiCoreMatmulTiling Request(int m, int n, int k, int cores, DataType type = DataType::DT_FLOAT16,
                              bool transpose_a = false, bool transpose_b = false) {
  MultiCoreMatmulTiling api;
  api.SetAType(TPosition::GM, CubeFormat::ND, type, transpose_a);
  api.SetBType(TPosition::GM, CubeFormat::ND, type, transpose_b);
  api.SetCType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT);
  api.SetOrgShape(m, n, k);
  api.SetDim(cores);
  return api;
}

TCubeTiling Solve(MatmulApiTilingBase& api) {
  TCubeTiling tiling;
  EXPECT_EQ(api.GetTiling(tiling), 0);
  return tiling;
}

std::string FailureOf(MatmulApiTilingBase& api) {
  TCubeTiling tiling;
  testing::internal::CaptureStderr();
  EXPECT_EQ(api.GetTiling(tiling), -1);
  EXPECT_EQ(tiling.usedCoreNum, 0);
  return testing::internal::GetCapturedStderr();
}

// The tables of the TCubeTiling page, with those for the MDL template.
void ExpectLegal(const TCubeTiling& t, int64_t bits, int64_t l1, int cores) {
  EXPECT_EQ(t.usedCoreNum, CeilDiv(t.M, t.singleCoreM) * CeilDiv(t.N, t.singleCoreN));
  EXPECT_LE(t.usedCoreNum, cores);
  EXPECT_LE(t.singleCoreM, t.M);
  EXPECT_LE(t.singleCoreN, t.N);
  EXPECT_EQ(t.singleCoreK, t.Ka);
  EXPECT_EQ(t.baseM % 16 + t.baseN % 16 + t.baseK % 16 + t.baseK * bits % 256, 0);
  const int64_t a = t.baseM * t.baseK * bits / 8;
  const int64_t b = t.baseN * t.baseK * bits / 8;
  EXPECT_LE(a * t.dbL0A, 64 * kKiB);
  EXPECT_LE(b * t.dbL0B, 64 * kKiB);
  EXPECT_LE(t.baseM * t.baseN * 4 * t.dbL0C, 128 * kKiB);
  EXPECT_LE(t.isBias * t.baseN * 4, kKiB);
  EXPECT_TRUE(t.depthA1 == t.stepM * t.stepKa || t.depthA1 == 2 * t.stepM * t.stepKa);
  EXPECT_TRUE(t.depthB1 == t.stepN * t.stepKb || t.depthB1 == 2 * t.stepN * t.stepKb);
  EXPECT_LE(a * t.depthA1 + b * t.depthB1 + t.isBias * t.baseN * 4, t.shareL1Size);
  EXPECT_LE(t.shareL1Size, l1);
  EXPECT_TRUE(t.stepM == 1 || t.stepKa * t.baseK >= t.Ka);
  EXPECT_TRUE(t.stepN == 1 || t.stepKb * t.baseK >= t.Kb);
  const int64_t loads_a = CeilDiv(t.singleCoreK, t.baseK * t.stepKa);
  const int64_t loads_b = CeilDiv(t.singleCoreK, t.baseK * t.stepKb);
  EXPECT_TRUE(loads_a % loads_b == 0 || loads_b % loads_a == 0);
}

TEST(MatmulTiling, RandomRequestsObeyTheDocumentedConstraints) {
  const std::pair<DataType, int> types[] = {{DataType::DT_INT4, 4},
                                            {DataType::DT_INT8, 8},
                                            {DataType::DT_BFLOAT16, 16},
                                            {DataType::DT_FLOAT, 32}};
  std::mt19937 random(1);
  const auto size = [&] { return 1 + static_cast<int>(random() % (2 << random() % 15)); };
  for (int round = 0; round < 2000 && !HasFailure(); ++round) {
    const auto [type, bits] = types[random() % 4];
    const int cores = 1 + random() % 48;
    const int l1 = (16 << random() % 6) * kKiB;
    auto api = Request(size(), size(), size(), cores, type, random() % 2 != 0, random() % 2 != 0);
    api.EnableBias(random() % 2 != 0);
    api.SetBufferSpace(l1);
    SCOPED_TRACE(round);
    ExpectLegal(Solve(api), bits, l1, cores);
  }
}

TEST(MatmulTiling, HandlesTheLargestSizes) {
  auto api = Request(INT32_MAX, INT32_MAX, INT32_MAX, 48);
  const TCubeTiling tiling = Solve(api);
  ExpectLegal(tiling, 16, 512 * kKiB, 48);
}

TEST(MatmulTiling, PrefersEqualSharesAndTheRecommendedBlock) {
  auto api = Request(1280, 2048, 512, 48);
  const TCubeTiling tiling = Solve(api);
  EXPECT_EQ(1280 % tiling.singleCoreM + 2048 % tiling.singleCoreN, 0);
  EXPECT_GE(tiling.usedCoreNum, 32);
  EXPECT_EQ(std::tuple(api.GetBaseM(), api.GetBaseN(), api.GetBaseK()), std::tuple(128, 256, 64));
  int32_t dim = 0, m_dim = 0, n_dim = 0;
  EXPECT_EQ(api.GetCoreNum(dim, m_dim, n_dim), 0);
  EXPECT_EQ(std::tuple(dim, m_dim, n_dim),
            std::tuple(tiling.usedCoreNum, 1280 / tiling.singleCoreM, 2048 / tiling.singleCoreN));
}

// The vendor's guide to a fast Matmul has this depth of B, and then gives A the other half of L1.
TEST(MatmulTiling, LeavesHalfOfL1ToTheOtherInput) {
  auto api = Request(8192, 8192, 8192, 24);
  api.SetFixSplit(128, 256);
  const TCubeTiling tiling = Solve(api);
  EXPECT_EQ(std::tuple(tiling.baseK, tiling.stepKb, tiling.depthB1), std::tuple(64, 4, 8));
}

TEST(MatmulTiling, KeepsWhatTheCallerFixes) {
  auto api = Request(1000, 900, 304, 8);
  api.SetOrgShape(1000, 900, 320, 384);
  api.SetShape(-1, -1, 304);
  api.SetSingleShape(500, -1, -1);
  api.SetAlignSplit(-1, 96, -1);
  api.SetFixSplit(80, 32);
  api.SetTraverse(MatrixTraverse::FIRSTN);
  optiling::TCubeTiling tiling;
  ASSERT_EQ(api.GetTiling(tiling), 0);
  EXPECT_EQ(std::tuple(tiling.get_Ka(), tiling.get_Kb(), tiling.get_singleCoreK()),
            std::tuple(320, 384, 304));
  EXPECT_EQ(std::tuple(tiling.get_singleCoreM(), tiling.get_singleCoreN()), std::tuple(500, 288));
  EXPECT_EQ(std::tuple(tiling.get_baseM(), tiling.get_baseN()), std::tuple(80, 32));
  EXPECT_EQ(tiling.get_iterateOrder(), 1);
  EXPECT_EQ(tiling.GetDataSize(), sizeof(TCubeTiling));

  SysTilingTempBufSize sizes;
  MultiCoreMatmulGetTmpBufSize(tiling, sizes);
  EXPECT_EQ(std::tuple(sizes.l1Size, sizes.l0cSize, sizes.ubSize),
            std::tuple(tiling.get_shareL1Size(), 80 * 32 * 4, 0));
}

TEST(MatmulTiling, SplitsKOnlyWhenAsked) {
  auto api = Request(16, 16, 1024, 8);
  EXPECT_EQ(Solve(api).usedCoreNum, 1);
  api.EnableMultiCoreSplitK(true);
  EXPECT_EQ(Solve(api).usedCoreNum, 8);
  EXPECT_EQ(Solve(api).singleCoreK, 128);
}

TEST(MatmulTiling, ShrinksATileThatGoesToUb) {
  auto api = Request(512, 512, 512, 1);
  api.SetCType(TPosition::VECIN, CubeFormat::ND, DataType::DT_FLOAT);
  api.SetBufferSpace(-1, -1, 40 * kKiB);
  const TCubeTiling tiling = Solve(api);
  EXPECT_LE(tiling.baseM * tiling.baseN * 4, 40 * kKiB);
}

TEST(MatmulTiling, PassesABatchThrough) {
  BatchMatmulTiling api;
  api.SetShape(32, 48, 64);
  api.SetBatchInfoForNormal(1, 6, 32, 48, 64);
  const TCubeTiling t = Solve(api);
  EXPECT_EQ(std::tuple(t.ALayoutInfoB, t.BLayoutInfoB, t.CLayoutInfoB, t.BatchNum, t.usedCoreNum),
            std::tuple(1, 6, 6, 6, 1));
}

TEST(MatmulTiling, SaysWhyThereIsNoTiling) {
  const auto says = [](MultiCoreMatmulTiling api, int base_m, int base_n, const char* why) {
    api.SetFixSplit(base_m, base_n);
    const std::string text = FailureOf(api);
    EXPECT_NE(text.find(why), std::string::npos) << text;
  };
  says(Request(0, 16, 16, 1), -1, -1, "M is 0");
  says(Request(16, 16, 16, 0), -1, -1, "SetDim was given 0");
  says(Request(16, 16, 16, 1, DataType::DT_DOUBLE), -1, -1, "no A of DataType 11");
  says(Request(12, 64, 64, 1), 32, -1, "baseM is 32, more than a core's 12");
  says(Request(64, 64, 64, 1), -1, 24, "baseN is 24, not a multiple of 16");
  says(Request(512, 512, 64, 1), 256, 256, "does not fit in L0C");
}

}  // namespace
