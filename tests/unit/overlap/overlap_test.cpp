#include "runtime/vector/overlap.h"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

namespace ksan::runtime {
namespace {

constexpr uint32_t kLanes = 64;

std::set<uint64_t> ElementsOf(const KsanVectorOperand& operand, uint32_t repeat, uint64_t mask) {
  std::set<uint64_t> elements;
  for (uint32_t lane = 0; lane < kLanes; ++lane) {
    if ((mask >> lane & 1) != 0) {
      const uint64_t block = repeat * operand.repeat_stride + lane / 8 * operand.block_stride;
      elements.insert(operand.address / 4 + block * 8 + lane % 8);
    }
  }
  return elements;
}

// The rule as it is worded, on sets of 32-bit elements. kAllowed stands for all that keep it.
Overlap ByDefinition(const KsanVectorOperand& result, const KsanVectorOperand& source,
                     uint32_t repeats, uint64_t mask) {
  std::set<uint64_t> earlier;
  for (uint32_t repeat = 0; repeat < repeats; ++repeat) {
    const std::set<uint64_t> read = ElementsOf(source, repeat, mask);
    const std::set<uint64_t> written = ElementsOf(result, repeat, mask);
    const auto reads_any_of = [&](const std::set<uint64_t>& elements) {
      return std::ranges::any_of(read, [&](uint64_t at) { return elements.contains(at); });
    };
    if (reads_any_of(earlier)) {
      return Overlap::kCarried;
    }
    if (source.block_stride != 0 && reads_any_of(written) && read != written) {
      return Overlap::kPartial;
    }
    earlier.insert(written.begin(), written.end());
  }
  return Overlap::kAllowed;
}

TEST(OverlapTest, AgreesWithTheDefinitionOnRandomOperands) {
  std::mt19937_64 random(1);
  const auto operand = [&](uint32_t least_block_stride) -> KsanVectorOperand {
    const uint64_t address = random() % 3 == 0 ? 0 : random() % 24 * kBlockBytes;
    if (random() % 2 == 0) {
      return {address, 1, 8};
    }
    return {address, static_cast<uint32_t>(least_block_stride + random() % 3),
            static_cast<uint32_t>(random() % 20)};
  };
  std::map<Overlap, int> seen;
  for (int trial = 0; trial < 3000; ++trial) {
    const KsanVectorOperand result = operand(1);
    const KsanVectorOperand source = operand(0);
    const uint32_t repeats = 1 + random() % 4;
    const uint64_t mask = random() % 2 == 0 ? ~uint64_t{0} >> random() % 64 : random() | 1;
    const Overlap found =
        FindOverlap(VectorLanes::From({false, {mask, 0}}, repeats, 32), {result, 32}, {source, 32});
    ASSERT_EQ(std::max(found, Overlap::kAllowed), ByDefinition(result, source, repeats, mask))
        << "trial " << trial;
    ++seen[found];
  }
  EXPECT_EQ(seen.size(), 5) << "every kind of overlap occurs";
}

}  // namespace
}  // namespace ksan::runtime
