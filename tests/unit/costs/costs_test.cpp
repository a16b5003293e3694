// The expected figures are worked out from the sources that docs/costs.md names.
#include "runtime/costs/costs.h"

#include <gtest/gtest.h>

#include "runtime/costs/steps.h"

namespace ksan::runtime {
namespace {

using enum shadow::Space;

uint64_t MoveCycles(uint32_t arch, shadow::Space from, shadow::Space to, uint64_t bytes,
                    const char* name = "copy") {
  return Costs(arch).OfMove({name, from, to, bytes, bytes}).cycles;
}

Cost VectorCost(uint32_t arch, const char* name, KsanType type, uint64_t repeats) {
  return Costs(arch).OfComputation(name, {type, type, 1, repeats});
}

uint64_t ProductCycles(uint32_t arch, Computation product) {
  return Costs(arch).OfComputation("mad", product).cycles;
}

TEST(Costs, MovesFollowTheMeasuredCurves) {
  EXPECT_EQ(MoveCycles(2201, kGm, kUb, 3072), 285);   // 18.62 GiB/s at 1850 MHz.
  EXPECT_EQ(MoveCycles(2201, kGm, kUb, 3584), 293);   // Halfway to 23.60 GiB/s.
  EXPECT_EQ(MoveCycles(2201, kGm, kL1, 32768), 384);  // 147.37.
  EXPECT_EQ(MoveCycles(2201, kGm, kL1, 32768, "copy_gm_to_cbuf_multi_nd2nz"), 806);  // 70.1.
  EXPECT_EQ(MoveCycles(2201, kGm, kL0A, 8192), 81);   // 175.65 for 16 fractals.
  EXPECT_EQ(MoveCycles(3510, kGm, kUb, 16384), 269);  // 93.65 at 1650 MHz.
}

TEST(Costs, TheRateIsLevelBelowTheSmallestMeasuredMove) {
  EXPECT_EQ(MoveCycles(2201, kGm, kUb, 1024), 242);  // 7.294 GiB/s.
  EXPECT_EQ(MoveCycles(2201, kGm, kUb, 512), 121);
}

TEST(Costs, MovesWithinTheCubeCoreHavePlainRates) {
  EXPECT_EQ(MoveCycles(2201, kL1, kL0A, 32768), 128);
  EXPECT_EQ(MoveCycles(2201, kL1, kL0B, 32768), 256);
  EXPECT_EQ(MoveCycles(3510, kL1, kL0B, 32768), 128);
  EXPECT_EQ(Costs(2201).OfMove({"", kL1, kL0A, 512, 512}).latency, 28);
  // 4096 floats leave at 64 a cycle as half or int8_t, and at 32 as float.
  EXPECT_EQ(Costs(3510).OfMove({"", kL0C, kL1, 16384, 4096}).cycles, 64);
  EXPECT_EQ(Costs(3510).OfMove({"", kL0C, kL1, 16384, 8192}).cycles, 64);
  EXPECT_EQ(Costs(3510).OfMove({"", kL0C, kL1, 16384, 16384}).cycles, 128);
}

TEST(Costs, VectorInstructionsTakeTheirRepeatsWhateverTheMask) {
  // Measured rates fall just short of 256, 128, 64 and 256 / 7 bytes a cycle.
  EXPECT_EQ(VectorCost(2201, "vadds", KSAN_F32, 100).cycles, 101);
  EXPECT_EQ(VectorCost(2201, "vadd", KSAN_F32, 100).cycles, 201);
  EXPECT_EQ(VectorCost(2201, "vdiv", KSAN_F32, 100).cycles, 401);
  EXPECT_EQ(VectorCost(2201, "vcadd", KSAN_F16, 100).cycles, 701);
  EXPECT_EQ(VectorCost(3510, "vadds", KSAN_F32, 100).cycles, 100);
  EXPECT_EQ(VectorCost(3510, "vexp", KSAN_F16, 100).cycles, 800);
}

TEST(Costs, ANameStandsForItsVariants) {
  EXPECT_EQ(VectorCost(2201, "vcmpvs_lt", KSAN_F32, 100).cycles, 101);
  EXPECT_EQ(VectorCost(2201, "vcmpv_lt", KSAN_F32, 100).cycles, 201);
  EXPECT_EQ(VectorCost(2201, "vconv_vdeqs162b8h", KSAN_I16, 100).cycles, 701);
}

TEST(Costs, SortsTakeTwoElementsACycle) {
  for (const char* name : {"vbitsort", "vmrgsort4"}) {
    EXPECT_NEAR(Costs(2201).OfComputation(name, {KSAN_F32, KSAN_F32, 4096}).cycles, 2048, 50);
  }
}

TEST(Costs, ProductsTakeWholeFractals) {
  EXPECT_EQ(ProductCycles(3510, {.source_type = KSAN_F16, .m = 17, .k = 33, .n = 16}), 2 * 3);
  Computation product{.source_type = KSAN_BF16, .m = 128, .k = 64, .n = 256};
  EXPECT_EQ(ProductCycles(2201, product), 512 + 2);
  product.source_type = KSAN_I8;
  EXPECT_EQ(ProductCycles(2201, product), 256 + 2);
  product.is_sparse = true;
  EXPECT_EQ(ProductCycles(2201, product), 128 + 2);
  product = {.source_type = KSAN_F32, .m = 128, .k = 64, .n = 256};
  EXPECT_EQ(ProductCycles(2201, product), 2048 + 2);
  EXPECT_EQ(ProductCycles(3510, product), 8192);
  product.is_hf32 = true;
  EXPECT_EQ(ProductCycles(3510, product), 1024);
}

TEST(Costs, ATileInstructionCostsWhatItsIntrinsicDoes) {
  Computation call{KSAN_F32, KSAN_F32, 6400, 100, KSAN_LANE_MUL, 2};
  EXPECT_EQ(Costs(2201).OfComputation("a tile instruction", call).cycles, 201);
  call.source_count = 1;
  EXPECT_EQ(Costs(2201).OfComputation("a tile instruction", call).cycles, 101);
}

TEST(Costs, EveryLaneOperationIsPublishedOrASeries) {
  for (int op = 0; op <= KSAN_LANE_QUANTIZE; ++op) {
    const Computation call{KSAN_F32, KSAN_F32, 640, 10, static_cast<KsanLaneOp>(op), 2};
    const std::string_view name = costs::NameOf(*call.lane_op, 2);
    const Cost cost = Costs(2201).OfComputation("a tile instruction", call);
    EXPECT_EQ(cost.is_assumed, !name.starts_with('v')) << name;
    EXPECT_GE(cost.cycles, 10) << name;
  }
}

TEST(Costs, ASeriesIsTheSumOfItsSteps) {
  // vln and vmuls on 100 repeats, with one latency between them.
  const Cost cost = Costs(2201).OfComputation(
      "Log2", {.source_type = KSAN_F32, .operations = 6400, .is_series = true});
  EXPECT_EQ(cost.cycles, 201 + 24 + 101);
  EXPECT_TRUE(cost.is_assumed);
}

TEST(Costs, WhatIsNotPublishedIsMarked) {
  EXPECT_FALSE(VectorCost(2201, "vadd", KSAN_F16, 8).is_assumed);
  EXPECT_TRUE(VectorCost(2201, "vnew", KSAN_F16, 8).is_assumed);
  EXPECT_EQ(VectorCost(2201, "vnew", KSAN_F16, 8).cycles, 8);
  EXPECT_FALSE(Costs(2201).OfMove({"", kGm, kUb, 32, 32}).is_assumed);
  EXPECT_TRUE(Costs(2201).OfMove({"create_cbuf_matrix", kL1, kL1, 0, 512}).is_assumed);
  EXPECT_TRUE(Costs(2201).OfScalarAccess(kUb).is_assumed);
}

TEST(Costs, CoresShareTheBandwidthOfGm) {
  // A millisecond of the memory's 1.6 TB/s, and another of the cache's 7 TB/s.
  EXPECT_NEAR(Costs(2201).SharedGmCycles(1.6e9 + 7e9, 1.6e9), 2 * 1850e3, 1);
}

}  // namespace
}  // namespace ksan::runtime
