#include <gtest/gtest.h>

#include <array>

#include "runtime/print/format.h"
#include "runtime/print/tensor_text.h"

namespace ksan::runtime {
namespace {

KsanPrintArgument Integer(int64_t value) {
  return {KSAN_PRINT_INTEGER, static_cast<uint64_t>(value), 0};
}
KsanPrintArgument Real(double value) { return {KSAN_PRINT_REAL, 0, value}; }
constexpr KsanPrintArgument kPointer = {KSAN_PRINT_POINTER, 0x40, 0};

Formatted Print(std::string_view format, const std::vector<KsanPrintArgument>& arguments) {
  return Format(format, arguments,
                [](uint64_t, size_t limit) { return std::string("text").substr(0, limit); });
}

TEST(Format, KeepsFlagsWidthAndPrecision) {
  EXPECT_EQ(Print("%-4d|%#06lx|%+.2f|%*d|%c|100%%",
                  {Integer(7), Integer(255), Real(1.5), Integer(3), Integer(1), Integer('k')})
                .text,
            "7   |0x00ff|+1.50|  1|k|100%");
  EXPECT_EQ(Print("%.2s %p", {kPointer, kPointer}).text, "te 0x40");
}

TEST(Format, ShowsAnArgumentOfTheWrongType) {
  EXPECT_EQ(Print("%s %d %f", {Integer(16), Real(0.5), Integer(-2)}).text,
            "0x10 0.500000 -2.000000");
}

TEST(Format, LeavesWhatItCannotConvert) {
  const Formatted unknown = Print("%n %q %", {kPointer});
  EXPECT_EQ(unknown.text, "%n %q %");
  EXPECT_FALSE(unknown.lacks_arguments);
  const Formatted lacking = Print("%d %*d", {Integer(1), Integer(2)});
  EXPECT_EQ(lacking.text, "1 %*d");
  EXPECT_TRUE(lacking.lacks_arguments);
}

TEST(Format, BoundsAField) {
  EXPECT_EQ(Print("%99999999999999999999d", {Integer(1)}).text.size(), 32768U);
}

TEST(DumpElements, FollowsTheShape) {
  const std::array<int8_t, 5> values = {-1, 2, 3, 4, 5};
  const auto text = [&](const std::vector<uint32_t>& shape) {
    return DumpElements(
        {0, KSAN_UB, KSAN_I8, 0, 0, 5, static_cast<uint32_t>(shape.size()), shape.data()},
        std::as_bytes(std::span(values)));
  };
  EXPECT_EQ(text({}), "[-1, 2, 3, 4, 5]\n");
  EXPECT_EQ(text({5}), "[-1,2,3,4,5]\n");
  EXPECT_EQ(text({2, 1, 2}),
            "shape is [2, 1, 2], dumpSize is 5, dumpSize is greater than "
            "shapeSize.\n[[[-1,2]],\n[[3,4]]]\n");
  EXPECT_EQ(text({0, 3}), text({}));
  EXPECT_EQ(text({UINT32_MAX, UINT32_MAX, UINT32_MAX}), text({}));
}

}  // namespace
}  // namespace ksan::runtime
