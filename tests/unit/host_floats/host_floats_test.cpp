// The reference is the runtime's arithmetic, which is tested against the formats' definitions.
#include <gtest/gtest.h>

#include "opdev/bfloat16.h"
#include "opdev/fp16_t.h"
#include "runtime/numeric/float16.h"

namespace op {
namespace {

using ksan::runtime::BFloat16;
using ksan::runtime::Half;

constexpr float kInfinity = std::numeric_limits<float>::infinity();

uint16_t BitsOf(fp16_t number) { return number.val; }
uint16_t BitsOf(bfloat16 number) { return number.value; }

// Each value, the tie with the next one, and the floats on both sides of that tie.
template <typename Host, typename Reference>
void ExpectSameConversions() {
  for (uint32_t bits = 0; bits <= UINT16_MAX; ++bits) {
    const float exact = Reference{static_cast<uint16_t>(bits)}.ToFloat();
    const float widened = std::bit_cast<Host>(static_cast<uint16_t>(bits));
    if (std::isnan(exact)) {
      ASSERT_TRUE(std::isnan(widened) && std::isnan(Host(exact))) << bits;
      continue;
    }
    ASSERT_EQ(std::bit_cast<uint32_t>(widened), std::bit_cast<uint32_t>(exact)) << bits;
    const float next = Reference{static_cast<uint16_t>(bits + 1)}.ToFloat();
    const float tie = std::isnan(next) ? exact : exact + (next - exact) / 2;
    for (const float number :
         {exact, tie, std::nextafter(tie, kInfinity), std::nextafter(tie, -kInfinity)}) {
      ASSERT_EQ(BitsOf(Host(number)), Reference::FromFloat(number).bits) << number;
    }
  }
}

TEST(HostHalf, ConvertsAsTheFormatDefines) {
  ExpectSameConversions<fp16_t, Half>();
  EXPECT_EQ(fp16_t(65519.0F).IsInf(), 0);
  EXPECT_EQ(fp16_t(65520.0F).IsInf(), 1);
  EXPECT_EQ(fp16_t(-1e30).IsInf(), -1);
}

TEST(HostHalf, TakesBitsOnlyWhenBuiltFromUint16) {
  EXPECT_EQ(fp16_t(uint16_t{0x3c00}).toFloat(), 1);
  EXPECT_EQ(fp16_t(0x3c00).toFloat(), 15360);
  fp16_t assigned;
  assigned = uint16_t{0x3c00};
  EXPECT_EQ(assigned.toFloat(), 15360);
}

TEST(HostHalf, RoundsAndSaturatesIntegers) {
  EXPECT_EQ(fp16_t(2.5).toInt32(), 2);
  EXPECT_EQ(static_cast<int>(fp16_t(-3.5)), -4);
  EXPECT_EQ(fp16_t(0.25).toInt8(), 0);
  EXPECT_EQ(fp16_t(0.25).toUInt8(), 0);
  EXPECT_EQ(fp16_t(300).toInt8(), 127);
  EXPECT_EQ(fp16_t(-300).toInt8(), -128);
  EXPECT_EQ(fp16_t(-1).toUInt16(), 0);
  EXPECT_EQ(static_cast<int64_t>(fp16_t(kInfinity)), INT64_MAX);
}

TEST(HostHalf, RoundsEachOperation) {
  EXPECT_EQ((fp16_t(2048) + fp16_t(3)).toFloat(), 2052);
  EXPECT_EQ((fp16_t(4096) - fp16_t(1)).toFloat(), 4096);
  EXPECT_EQ((fp16_t(63) * fp16_t(63)).toFloat(), 3968);
  EXPECT_EQ((fp16_t(1) / fp16_t(3)).val, 0x3555);
  EXPECT_TRUE(fp16_t(-2) < fp16_t(-1));
  EXPECT_TRUE(fp16_t(0.0) == fp16_t(-0.0));
}

TEST(HostHalf, DividesWithoutNaNs) {
  EXPECT_EQ((fp16_t(1 << 20) / fp16_t(INT32_MAX)).toFloat(), 1);
  EXPECT_EQ((fp16_t(16384) / fp16_t(-kInfinity)).toFloat(), -0.25);
  EXPECT_EQ((fp16_t(-1) / fp16_t(0)).toFloat(), -65504);
  EXPECT_EQ((fp16_t(0) / fp16_t(0)).toFloat(), 65504);
}

TEST(HostBfloat16, ConvertsAsTheFormatDefines) {
  ExpectSameConversions<bfloat16, BFloat16>();
  EXPECT_EQ(bfloat16(fp16_t(259)).value, 0x4382);
  EXPECT_EQ(fp16_t(bfloat16(1.5F)).val, 0x3e00);
}

TEST(HostBfloat16, RoundsEachOperation) {
  EXPECT_EQ(static_cast<float>(bfloat16(256) + bfloat16(3)), 260);
  EXPECT_EQ(static_cast<float>(-bfloat16(31) * bfloat16(31)), -960);
  EXPECT_EQ((bfloat16(1) + std::numeric_limits<bfloat16>::epsilon()).value, 0x3f81);
}

}  // namespace
}  // namespace op
