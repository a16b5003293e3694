#include "runtime/numeric/float16.h"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>

namespace ksan::runtime {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();

template <typename T, int kFractionBits, int kBias>
struct Format {
  using Type = T;
  static constexpr uint16_t kInfinityBits = 0x7fff >> kFractionBits << kFractionBits;

  // By the definition of the format. The bits of infinity give the next power of two.
  static double ValueOf(uint16_t magnitude) {
    const int exponent = magnitude >> kFractionBits;
    const int fraction = magnitude % (1 << kFractionBits);
    return exponent == 0
               ? std::ldexp(fraction, 1 - kBias - kFractionBits)
               : std::ldexp(fraction + (1 << kFractionBits), exponent - kBias - kFractionBits);
  }
};

template <typename F>
class Float16Test : public testing::Test {
 protected:
  // `value` lies above the number `below`, and under the next one.
  static void ExpectBetween(float value, uint16_t below, uint16_t nearest, uint16_t away) {
    const uint16_t above = below + 1;
    const auto expect = [&](Rounding rounding, uint16_t positive, uint16_t negative) {
      ASSERT_EQ(F::Type::FromFloat(value, rounding).bits, positive) << value;
      ASSERT_EQ(F::Type::FromFloat(-value, rounding).bits, negative | 0x8000) << -value;
    };
    expect(Rounding::kNearestEven, nearest, nearest);
    expect(Rounding::kNearestAway, away, away);
    expect(Rounding::kFloor, below, above);
    expect(Rounding::kCeil, above, below);
    expect(Rounding::kTruncate, below, below);
    expect(Rounding::kOdd, below | 1, below | 1);
  }
};

using Formats = testing::Types<Format<Half, 10, 15>, Format<BFloat16, 7, 127>>;
TYPED_TEST_SUITE(Float16Test, Formats);

TYPED_TEST(Float16Test, EveryNumberWidensExactlyAndComesBack) {
  using T = TypeParam::Type;
  for (uint32_t all = 0; all <= 0xffff; ++all) {
    const auto bits = static_cast<uint16_t>(all);
    const uint16_t magnitude = bits & 0x7fff;
    const float wide = T{bits}.ToFloat();
    ASSERT_EQ(std::signbit(wide), bits != magnitude);
    if (magnitude > TypeParam::kInfinityBits) {
      ASSERT_TRUE(std::isnan(wide));
      continue;
    }
    ASSERT_EQ(std::fabs(wide),
              magnitude == TypeParam::kInfinityBits ? kInfinity : TypeParam::ValueOf(magnitude));
    for (int rounding = 0; rounding <= static_cast<int>(Rounding::kOdd); ++rounding) {
      ASSERT_EQ(T::FromFloat(wide, static_cast<Rounding>(rounding)).bits, bits);
    }
  }
}

TYPED_TEST(Float16Test, RoundsAtTheEndsAndTheMiddleOfEveryGap) {
  for (uint16_t below = 0; below < TypeParam::kInfinityBits && !this->HasFailure(); ++below) {
    const uint16_t above = below + 1;
    const double low = TypeParam::ValueOf(below);
    const double high = TypeParam::ValueOf(above);
    const auto tie = static_cast<float>((low + high) / 2);
    this->ExpectBetween(std::nextafter(static_cast<float>(low), kInfinity), below, below, below);
    this->ExpectBetween(std::nextafter(tie, 0.0F), below, below, below);
    this->ExpectBetween(tie, below, below % 2 == 0 ? below : above, above);
    this->ExpectBetween(std::nextafter(tie, kInfinity), below, above, above);
    this->ExpectBetween(std::nextafter(static_cast<float>(high), 0.0F), below, above, above);
  }
}

TYPED_TEST(Float16Test, TheLargestFloatOverflowsUnlessRoundedTowardsZero) {
  constexpr uint16_t kBits = TypeParam::kInfinityBits;
  this->ExpectBetween(std::numeric_limits<float>::max(), kBits - 1, kBits, kBits);
}

TYPED_TEST(Float16Test, ANanStaysOneWhenItsPayloadIsDropped) {
  for (const uint32_t bits : {0x7f800001U, 0xff800001U, 0x7fffffffU}) {
    EXPECT_TRUE(std::isnan(TypeParam::Type::FromFloat(std::bit_cast<float>(bits)).ToFloat()));
  }
}

}  // namespace
}  // namespace ksan::runtime
