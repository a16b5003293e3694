#include <gmock/gmock.h>

#include "sdk/opcheck/request.h"
#include "sdk/opcheck/values.h"

namespace ksan::opcheck {
namespace {

using namespace testing;

std::vector<double> Values(const std::string& tensor, uint64_t seed = 0) {
  const TensorSpec spec = ParseTensorSpec("t=" + tensor, false);
  const Array array{spec.type, *spec.shape,
                    MakeValues(spec, {ParseTensorSpec("x=half[5,3]", false)}, seed)};
  std::vector<double> values(CountElements(array.shape));
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = ElementOf(array, i);
  }
  return values;
}

TEST(Values, Stated) {
  EXPECT_THAT(Values("int64[3]"), ElementsAre(0, 0, 0));
  EXPECT_THAT(Values("bf16[]:-1.5"), ElementsAre(-1.5));
  EXPECT_THAT(Values("int32[3]:4, -5,6"), ElementsAre(4, -5, 6));
  EXPECT_THAT(Values("float32[2,2]:iota"), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(Values("int32[4]:offsets:10"), ElementsAre(0, 3, 6, 10));
  EXPECT_THAT(Values("int32[0]:index:0"), IsEmpty());
}

TEST(Values, RandomOnesCoverTheirRangeAndRepeat) {
  EXPECT_THAT(Values("int8[99]:-1..1"), AllOf(Each(AnyOf(-1, 0, 1)), IsSupersetOf({-1, 0, 1})));
  EXPECT_THAT(Values("int32[99]:index:x.-1"), AllOf(Each(AnyOf(0, 1, 2)), Contains(2)));
  EXPECT_THAT(Values("int32[5]:unique:x.0"), UnorderedElementsAre(0, 1, 2, 3, 4));
  EXPECT_THAT(Values("float16[99]"),
              AllOf(Each(DoubleNear(0, 1)), Contains(Lt(-0.5)), Contains(Gt(0.5))));
  EXPECT_EQ(Values("float32[9]", 1), Values("float32[9]", 1));
  EXPECT_NE(Values("float32[9]", 1), Values("float32[9]", 2));
}

TEST(Values, BadOnesAreRefused) {
  const std::pair<const char*, const char*> kCases[] = {
      {"flot[2]", "'flot' is neither a .npy file nor a dtype"},
      {"half", "needs a shape"},
      {"half[2", "must end with ']'"},
      {"half[-1]", "'-1' is not"},
      {"half[4294967296,4294967296]", "too large"},
      {"absent.npy", "cannot read 'absent.npy'"},
      {"int8[2]:0..200", "int8 cannot hold 200"},
      {"int32[2]:0.5", "int32 cannot hold 0.5"},
      {"int32[2]:5..1", "not a range"},
      {"int32[2]:1,2,3", "3 values are given for 2 elements"},
      {"int32[6]:unique:x.0", "there are not 6 distinct indices below 5"},
      {"int32[2]:index:x.2", "'x.2' is neither a count nor an axis"},
      {"int32[2]:ones", "'ones' is not a number"}};
  for (const auto& bad : kCases) {
    EXPECT_THAT([&] { Values(bad.first); }, ThrowsMessage<op::Error>(HasSubstr(bad.second)));
  }
}

TEST(Request, KsanFlagsBecomeSingleWords) {
  const auto request = ParseRequest({"-t", "all", "folder", "--json", "-", "--strict", "-Idir",
                                     "--input", "x=half[2]", "--kernel-option=-O0"});
  EXPECT_THAT(request->ksan_flags, ElementsAre("--tool=all", "--json=-", "--strict"));
  EXPECT_EQ(ShellCommand(CallArguments(*request)),
            "folder --input 'x=float16[2]' --include dir --kernel-option=-O0");
  EXPECT_THAT(([] { ParseRequest({"folder", "--input", "x=[1]", "y=[1]"}); }),
              ThrowsMessage<op::Error>(HasSubstr("unexpected argument 'y=[1]'")));
}

TEST(Request, CommandsSurviveAShell) {
  EXPECT_EQ(ShellCommand({"a b", "it's", "$HOME", ""}), R"('a b' 'it'\''s' '$HOME' '')");
}

}  // namespace
}  // namespace ksan::opcheck
