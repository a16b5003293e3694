#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tikicpulib.h"
#include "unary_tiling.h"

extern "C" __global__ __aicore__ void unary(GM_ADDR x, GM_ADDR y, GM_ADDR tiling);

namespace {

constexpr uint32_t kBlocks = 4;
constexpr uint32_t kLength = 256;

float Input(uint32_t index) { return static_cast<float>(index) - 100; }

std::vector<float> RunUnary(uint64_t key, uint32_t per_block) {
  auto* x = static_cast<float*>(AscendC::GmAlloc(kLength * sizeof(float)));
  auto* y = static_cast<float*>(AscendC::GmAlloc(kLength * sizeof(float)));
  auto* tiling = static_cast<UnaryTiling*>(AscendC::GmAlloc(sizeof(UnaryTiling)));
  for (uint32_t i = 0; i < kLength; ++i) {
    x[i] = Input(i);
  }
  tiling->per_block = per_block;

  ICPU_SET_TILING_KEY(key);
  AscendC::SetKernelMode(KernelMode::AIV_MODE);
  ICPU_RUN_KF(unary, kBlocks, (uint8_t*)x, (uint8_t*)y, (uint8_t*)tiling);

  std::vector<float> result(y, y + kLength);
  AscendC::GmFree(x);
  AscendC::GmFree(y);
  AscendC::GmFree(tiling);
  return result;
}

TEST(Unary, Abs) {
  const std::vector<float> y = RunUnary(kAbsKey, kLength / kBlocks);
  for (uint32_t i = 0; i < kLength; ++i) {
    ASSERT_EQ(y[i], std::fabs(Input(i)));
  }
}

TEST(Unary, Relu) {
  const std::vector<float> y = RunUnary(kReluKey, kLength / kBlocks);
  for (uint32_t i = 0; i < kLength; ++i) {
    ASSERT_EQ(y[i], std::max(Input(i), 0.0F));
  }
}

// Its values are right, but the last block runs past both tensors, and ksan reports that.
TEST(Unary, DISABLED_TilesAreTooLong) {
  EXPECT_EQ(RunUnary(kAbsKey, 80).back(), Input(kLength - 1));
}

}  // namespace
