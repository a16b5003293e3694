// The short descriptions of vector operands name just the bytes of their lanes.
#include <gtest/gtest.h>

#include <array>
#include <random>
#include <set>

#include "runtime/vector/lanes.h"
#include "runtime/vector/list_footprint.h"

namespace ksan::runtime {
namespace {

// All addresses and sizes here are multiples of a unit.
std::set<uint64_t> UnitsOf(const shadow::Footprint& footprint, uint64_t unit) {
  std::set<uint64_t> units;
  footprint.ForEachRange([&](shadow::Range range) {
    EXPECT_EQ((range.begin | range.end) % unit, 0);
    for (uint64_t at = range.begin; at < range.end; at += unit) {
      units.insert(at);
    }
  });
  return units;
}

TEST(FootprintsTest, AnOperandHasTheBytesOfItsEnabledLanes) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 1000; ++trial) {
    const uint32_t size = random() % 2 == 0 ? 2 : 4;
    const KsanVectorOperand operand{64, static_cast<uint32_t>(random() % 4),
                                    static_cast<uint32_t>(random() % 12)};
    const uint32_t repeats = 1 + random() % 3;
    const uint64_t prefix = ~uint64_t{0} >> (random() % 2 == 0 ? random() % 64 : random() % 8 * 8);
    const uint64_t mask = random() % 4 == 0 ? random() | 1 : prefix;
    std::set<uint64_t> wanted;
    for (uint32_t repeat = 0; repeat < repeats; ++repeat) {
      for (uint32_t lane = 0; lane < 64; ++lane) {
        const uint64_t block =
            repeat * operand.repeat_stride + lane * size / kBlockBytes * operand.block_stride;
        if ((mask >> lane & 1) != 0) {
          wanted.insert(operand.address + block * kBlockBytes + lane * size % kBlockBytes);
        }
      }
    }
    const auto lanes = VectorLanes::From({false, {mask, 0}}, repeats, 32);
    ASSERT_EQ(UnitsOf(VectorOperand(operand, size * 8).FootprintOf(lanes), size), wanted)
        << "trial " << trial;
  }
}

TEST(FootprintsTest, AListWithAPatternKeepsItsBlocks) {
  std::mt19937_64 random(1);
  int patterns = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const uint64_t run = uint64_t{1} << random() % 5;
    const uint64_t pitch = random() % 20;
    const uint64_t repeats = 1 + random() % 4;
    const std::array strides{run, 16 / run * pitch, random() % 20};
    const uint64_t stride = strides[random() % strides.size()] * kBlockBytes;
    std::array<uint64_t, 16> starts{};
    for (uint64_t i = 0; i < starts.size(); ++i) {
      starts[i] = (i / run * pitch + i % run + (random() % 64 == 0 ? 1 : 0)) * kBlockBytes;
    }
    if (const auto footprint = AsStrided(starts, kBlockBytes, repeats, stride)) {
      std::set<uint64_t> wanted;
      for (uint64_t i = 0; i < repeats * starts.size(); ++i) {
        wanted.insert(starts[i % starts.size()] + i / starts.size() * stride);
      }
      ASSERT_EQ(UnitsOf(*footprint, kBlockBytes), wanted) << "trial " << trial;
      ++patterns;
    }
  }
  EXPECT_GT(patterns, 500);
}

}  // namespace
}  // namespace ksan::runtime
