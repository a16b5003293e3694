// The headers that operators' host code includes.
#include <gtest/gtest.h>

#include "op_common/op_host/infershape_broadcast_util.h"
#include "op_common/op_host/util/const_util.h"
#include "op_common/op_host/util/math_util.h"
#include "op_common/op_host/util/shape_util.h"
#include "securec.h"

namespace {

using namespace Ops::Base;

TEST(Securec, ACallThatDoesNotFitClearsItsDestination) {
  char text[6] = "";
  EXPECT_EQ(memcpy_s(text, 6, "abcde", 6), EOK);
  EXPECT_STREQ(text, "abcde");
  EXPECT_EQ(memcpy_s(text, 3, text + 1, 3), EOVERLAP_AND_RESET);
  EXPECT_EQ(memset_s(text, 3, 'x', 4), ERANGE_AND_RESET);
  EXPECT_STREQ(text, "xxxde");
  EXPECT_EQ(memcpy_s(text, 2, "abc", 3), ERANGE_AND_RESET);
  EXPECT_EQ(std::string(text, 3), std::string("\0\0x", 3));
  EXPECT_EQ(memcpy_s(nullptr, 1, text, 1), EINVAL);

  EXPECT_EQ(strncpy_s(text, 6, "abcdefg", 3), EOK);
  EXPECT_EQ(strcat_s(text, 6, "de"), EOK);
  EXPECT_STREQ(text, "abcde");
  EXPECT_EQ(strcat_s(text, 6, "f"), ERANGE_AND_RESET);
  EXPECT_EQ(strcpy_s(text, 6, "abcdef"), ERANGE_AND_RESET);
  EXPECT_STREQ(text, "");

  EXPECT_EQ(sprintf_s(text, 6, "%d", 12345), 5);
  EXPECT_EQ(snprintf_s(text, 6, 3, "%d", 9876), -1);
  EXPECT_STREQ(text, "987");
  EXPECT_EQ(sprintf_s(text, 6, "%d", 123456), -1);
  EXPECT_STREQ(text, "");
}

TEST(OpsBase, Rounding) {
  EXPECT_EQ(CeilDiv(7, 2), 4);
  EXPECT_EQ(CeilDiv(-7, 2), -3);
  EXPECT_EQ(CeilDiv(7, 0), 7);
  EXPECT_EQ(CeilAlign(33U, 32U), 64U);
  EXPECT_EQ(CeilAlign(INT32_MAX, 32), INT32_MAX);
  EXPECT_EQ(FloorAlign(63, 32), 32);
  EXPECT_EQ(FloorAlign(63, 0), 0);
}

TEST(OpsBase, Shapes) {
  gert::Shape first({4, 1, 3});
  const gert::Shape second({5, 1});
  ASSERT_TRUE(BroadcastShape(&first, &second, &first));
  EXPECT_EQ(ToString(first), "[4, 5, 3]");
  gert::Shape clashing({2});
  EXPECT_FALSE(BroadcastShape(&first, &clashing, &clashing));
  SetUnknownShape(2, first);
  EXPECT_TRUE(IsUnknownShape(first) && !IsUnknownRank(first));
  EXPECT_TRUE(CheckAxisBounds(2, -2) && !CheckAxisBounds(2, 2));
}

TEST(OpsBase, LogsErrorsAlone) {
  unsetenv("ASCEND_GLOBAL_LOG_LEVEL");
  testing::internal::CaptureStderr();
  OP_LOGW("Add", "hidden");
  OP_LOGE_FOR_INVALID_SHAPEDIM(std::string("Add"), "x", 3, "2");
  const std::string log = testing::internal::GetCapturedStderr();
  EXPECT_TRUE(log.starts_with("[ERROR] Add (") && log.ends_with("): invalid rank: x; 3; 2\n"))
      << log;
}

}  // namespace
