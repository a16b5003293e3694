#include "sdk/opcheck/own_options.h"

#include <gmock/gmock.h>

#include "sdk/opbuild/tools.h"
#include "sdk/opcheck/build_folder.h"

namespace ksan::opcheck {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::ThrowsMessage;

OwnOptions Read(const std::string& text, const char* name = "CMakeLists.txt") {
  const BuildFolder folder("");
  op::WriteText(folder.path() / name, text);
  return ReadOwnOptions({folder.path() / name}, "AddNorm", "ascend910b");
}

const std::string kOff = "add_ops_compile_options(OP_NAME AddNorm OPTIONS --cce-auto-sync=off)\n";
const std::string kOn = "add_ops_compile_options(OP_NAME AddNorm OPTIONS --cce-auto-sync=on)\n";

TEST(OwnOptions, EachFunctionTurnsAutoSyncOff) {
  for (const char* call : {"add_ops_compile_options(ALL OPTIONS --cce-auto-sync=off)",
                           "ADD_OPS_COMPILE_OPTIONS (AddNorm COMPUTE_UNIT Ascend910B1 OPTIONS "
                           "\"--cce-auto-sync=off\")",
                           "npu_op_kernel_options(kernels ALL OPTIONS -g;--cce-auto-sync=false)",
                           "add_kernel_sources(COMPUTE_UNITS ascend950 ascend910b AUTO_SYNC false)",
                           "set(A -g)\nlist(APPEND A "
                           "--cce-auto-sync=off)\nadd_ops_compile_options(ALL OPTIONS ${A})"}) {
    EXPECT_FALSE(Read(call).auto_sync) << call;
  }
}

TEST(OwnOptions, OtherOperatorsChipsAndCommentsDoNotCount) {
  for (const std::string& text :
       Words{"", "# " + kOff, "#[=[\n" + kOff + "]=]", "message(\"" + kOff + "\")",
             "add_ops_compile_options(OP_NAME Other OPTIONS --cce-auto-sync=off)",
             "npu_op_kernel_options(k ALL COMPUTE_UNIT Ascend310P1 OPTIONS --cce-auto-sync=off)",
             "add_kernel_sources(COMPUTE_UNITS ascend950 AUTO_SYNC false)"}) {
    EXPECT_TRUE(Read(text).auto_sync) << text;
  }
}

TEST(OwnOptions, ConditionsOnTheChipAreFollowed) {
  const auto holds = [](const std::string& condition) {
    return Read("if(" + condition + ")\n" + kOn + "else()\n" + kOff + "endif()").auto_sync;
  };
  EXPECT_TRUE(holds("\"${ASCEND_COMPUTE_UNIT}\" STREQUAL \"ascend910b\""));
  EXPECT_TRUE(holds("\"ascend910b\" IN_LIST ASCEND_COMPUTE_UNIT OR UNKNOWN"));
  EXPECT_TRUE(holds("NOT (ASCEND_COMPUTE_UNIT MATCHES \"950|310\" AND UNKNOWN)"));
  EXPECT_FALSE(holds("ASCEND_COMPUTE_UNIT STREQUAL ascend950"));
  EXPECT_TRUE(Read("if(0)\n" + kOff + "elseif(ON)\nelse()\n" + kOff + "endif()").auto_sync);
}

// The answers are those of CMake 3.25.
TEST(OwnOptions, PatternsAreReadAsCmakeReadsThem) {
  const auto is_ruled_out = [](const std::string& condition) {
    return Read(fmt::format("if({})\n{}endif()", condition, kOff)).auto_sync;
  };
  for (const std::string& condition :
       Words{R"("a{2}" MATCHES "^a{2}$")", R"("d" MATCHES "\\d")", R"("]" MATCHES "[]a]")",
             R"("\\" MATCHES "[/\\]")", R"("b-" MATCHES "^[a-c][+-]$")", R"("\n" MATCHES ".")",
             R"("99999999999999999999" MATCHES "\\99999999999999999999")"}) {
    EXPECT_TRUE(is_ruled_out("NOT " + condition)) << condition;
  }
  for (const char* condition :
       {R"("aa" MATCHES "a{2}")", R"("9" MATCHES "\\d")", R"("aa" MATCHES "(a)\\1")",
        R"("ab" MATCHES "a\\.")", R"("t" MATCHES "[ \t]")", R"("]" MATCHES "[^]]")"}) {
    EXPECT_TRUE(is_ruled_out(condition)) << condition;
  }
}

TEST(OwnOptions, InDoubtAutoSyncIsOff) {
  const OwnOptions options = Read("if(UNKNOWN)\n" + kOff + "else()\n" + kOn + "endif()");
  EXPECT_FALSE(options.auto_sync);
  EXPECT_THAT(options.auto_sync_origin, EndsWith("CMakeLists.txt:2, if its condition holds"));
  EXPECT_TRUE(Read(kOff + kOn).auto_sync);
}

TEST(OwnOptions, OptionsAreSplitAndUnknownVariablesNoted) {
  const OwnOptions options = Read(
      "add_kernel_sources(KERNEL_SRC v2/add OPTIONS \"-mllvm -x\" \"-I/a b\" -I ${TOP} -DN=1)");
  EXPECT_THAT(options.options, ElementsAre("-mllvm", "-x", "-I/a b", "-DN=1"));
  EXPECT_THAT(options.notes, ElementsAre(HasSubstr("${TOP}")));
  EXPECT_EQ(options.kernel_file, "v2/add.cpp");
}

TEST(OwnOptions, ConfigJson) {
  const OwnOptions options = Read(R"([
      {"name": "AddNorm", "compute_units": ["ascend910b"], "auto_sync": {"ascend910b": false},
       "compile_options": {"ascend910b": ["-DA"], "ascend950": ["-DB"]}},
      {"name": "AddNorm", "compute_units": ["ascend950"], "auto_sync": true},
      {"name": "Other", "auto_sync": true}])",
                                  "config.json");
  EXPECT_FALSE(options.auto_sync);
  EXPECT_THAT(options.options, ElementsAre("-DA"));
}

TEST(OwnOptions, FilesFromWindows) {
  EXPECT_FALSE(Read("\xef\xbb\xbf" + kOff + "# note\r\nset(A\r\n  B)\r\n").auto_sync);
  EXPECT_FALSE(Read("\xef\xbb\xbf[\r\n{\"name\": \"AddNorm\", \"auto_sync\": false}]\r\n", "c.json")
                   .auto_sync);
}

TEST(OwnOptions, BrokenFilesAreRefused) {
  const auto refusal = [](const char* text) { return ThrowsMessage<op::Error>(HasSubstr(text)); };
  EXPECT_THAT([] { Read("\nset(A \"b)"); }, refusal("CMakeLists.txt:2: the file ends"));
  EXPECT_THAT([] { Read("endif()"); }, refusal(":1: endif() has no if()"));
  EXPECT_THAT([] { Read(std::string("\xff\xfes\0", 4)); }, refusal("UTF-16"));
  EXPECT_THAT([] { Read("[\n{]", "c.json"); }, refusal("line 2"));
  EXPECT_THAT([] { Read(R"([{"name": "AddNorm", "auto_sync": "no"}])", "c.json"); },
              refusal("must be boolean"));
}

std::string Repeated(const std::string& text, size_t count) { return Join(Words(count, text), ""); }

TEST(OwnOptions, HugeConditionsAreUnknown) {
  for (const std::string& condition :
       {Repeated("NOT ", 1'000'000) + "ON", Repeated("A", 1'000'000) + " STREQUAL a",
        "a MATCHES \"" + Repeated("(", 100'000) + "\"", Repeated("a", 1'000'000) + " MATCHES a*"}) {
    EXPECT_THAT(Read(fmt::format("if({})\n{}endif()", condition, kOff)).auto_sync_origin,
                EndsWith("if its condition holds"));
  }
}

TEST(OwnOptions, PatternsDoNotBacktrack) {
  const std::string test = "if(" + Repeated("a", 100) + " MATCHES \"(a*)*b\")\n";
  EXPECT_TRUE(Read(test + kOff + "endif()").auto_sync);
}

TEST(OwnOptions, RunawayVariablesAreRefused) {
  EXPECT_THAT([] { Read("set(A a)\n" + Repeated("set(A ${A}${A})\n", 60)); },
              ThrowsMessage<op::Error>(HasSubstr(":25: the variables expand to more than 16 MiB")));
}

TEST(OwnOptions, DeepJsonIsRead) {
  const std::string deep = Repeated("[", 200'000) + Repeated("]", 200'000);
  EXPECT_FALSE(
      Read(R"([{"name": "AddNorm", "auto_sync": false, "x": )" + deep + "}]", "c.json").auto_sync);
}

}  // namespace
}  // namespace ksan::opcheck
