// Error codes are written as numbers, as the manual lists them.
#include "acl/acl.h"

#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <fstream>
#include <thread>

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr auto kPolicy = ACL_MEM_MALLOC_HUGE_FIRST;
constexpr auto kUp = ACL_MEMCPY_HOST_TO_DEVICE;
constexpr auto kDown = ACL_MEMCPY_DEVICE_TO_HOST;

TEST(AclInit, CountsItsUsers) {
  uint64_t users = 9;
  EXPECT_EQ(aclInit(""), 0);
  EXPECT_EQ(aclInit(nullptr), 100002);
  EXPECT_EQ(aclFinalizeReference(&users), 0);
  EXPECT_EQ(users, 1U);
  EXPECT_EQ(aclFinalize(), 0);
  EXPECT_EQ(aclFinalize(), 100037);
}

TEST(AclInit, ChecksItsConfiguration) {
  const std::string path = testing::TempDir() + "acl-" + std::to_string(getpid()) + ".json";
  const auto init_with = [&](const char* text) {
    std::ofstream(path) << text;
    return aclInit(path.c_str());
  };
  EXPECT_EQ(aclInit(path.c_str()), 100003);
  EXPECT_EQ(aclInit(testing::TempDir().c_str()), 100003);
  EXPECT_EQ(init_with("{"), 100006);
  EXPECT_EQ(init_with(R"({"defaultDevice": {"default_device": "0"}})"), 207000);
  EXPECT_EQ(init_with("{}"), 0);
  EXPECT_EQ(aclFinalize(), 0);
  std::remove(path.c_str());
}

TEST(AclContext, LivesUntilTheLastReset) {
  int32_t device = -1;
  EXPECT_EQ(aclrtGetDevice(&device), 107002);
  EXPECT_EQ(aclrtSetDevice(-1), 107001);
  EXPECT_EQ(aclrtSetDevice(0) + aclrtSetDevice(0) + aclrtResetDevice(0), 0);
  EXPECT_EQ(aclrtGetDevice(&device), 0);
  EXPECT_EQ(device, 0);
  EXPECT_EQ(aclrtResetDevice(0), 0);
  EXPECT_EQ(aclrtGetDevice(&device), 107002);
  EXPECT_EQ(aclrtResetDeviceForce(0), 107002);
}

TEST(AclContext, WorksWithoutSetDevice) {
  aclrtContext context = nullptr;
  ASSERT_EQ(aclrtCreateContext(&context, 0), 0);
  std::thread([&] {
    int32_t device = -1;
    EXPECT_EQ(aclrtGetDevice(&device), 107002);
    EXPECT_EQ(aclrtSetCurrentContext(context) + aclrtGetDevice(&device), 0);
  }).join();
  EXPECT_EQ(aclrtDestroyContext(context), 0);
  EXPECT_EQ(aclrtSetCurrentContext(context), 107002);
  EXPECT_EQ(aclrtResetDevice(0), 0);
}

TEST(AclFloat16, RoundsToEvenAndSaturates) {
  for (uint32_t bits = 0; bits < 0x7BFF; ++bits) {
    const float value = aclFloat16ToFloat(bits);
    ASSERT_EQ(value, std::bit_cast<_Float16>(static_cast<uint16_t>(bits)));
    ASSERT_EQ(aclFloatToFloat16(-value), bits | 0x8000);
    ASSERT_EQ(aclFloatToFloat16((value + aclFloat16ToFloat(bits + 1)) / 2), bits + bits % 2);
  }
  EXPECT_EQ(aclFloatToFloat16(NAN), 0x7BFF);
  EXPECT_EQ(aclFloatToFloat16(-INFINITY), 0xFBFF);
  EXPECT_EQ(aclFloat16ToFloat(0x7C00), 65536);
  EXPECT_EQ(aclFloat16ToFloat(0x7E00), 98304);
}

TEST(AclDataType, HasASize) {
  EXPECT_THAT(
      (std::array{aclDataTypeSize(ACL_STRING), aclDataTypeSize(ACL_INT4), aclDataTypeSize(ACL_BF16),
                  aclDataTypeSize(ACL_FLOAT), aclDataTypeSize(ACL_COMPLEX64),
                  aclDataTypeSize(ACL_FLOAT8_E8M0), aclDataTypeSize(ACL_FLOAT4_E2M1)}),
      ElementsAre(0, 1, 2, 4, 8, 1, 8));
}

class AclDevice : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(aclrtSetDevice(0) + aclrtCreateStream(&stream_) + aclrtMalloc(&memory_, 8, kPolicy),
              0);
    aclGetRecentErrMsg();
  }
  void TearDown() override {
    EXPECT_EQ(aclrtFree(memory_) + aclrtDestroyStream(stream_) + aclrtResetDevice(0), 0);
  }

  aclrtStream stream_ = nullptr;
  void* memory_ = nullptr;
  std::array<char, 8> host_ = {1, 2, 3, 4, 5, 6, 7, 8};
};

TEST_F(AclDevice, KeepsFailuresUntilTheyAreFetched) {
  EXPECT_EQ(aclrtMalloc(nullptr, 8, kPolicy), 100000);
  EXPECT_EQ(aclrtMemcpy(memory_, 4, host_.data(), 8, kUp), 107000);
  EXPECT_STREQ(aclGetRecentErrMsg(),
               "aclrtMemcpy failed with 107000: count is 8, more than destMax, which is 4\n"
               "aclrtMalloc failed with 100000: devPtr is null\n");
  EXPECT_EQ(aclGetRecentErrMsg(), nullptr);
  EXPECT_EQ(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL), 107000);
  EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 107000);
  EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 0);
}

TEST_F(AclDevice, DescribesItself) {
  int64_t cores = 0;
  EXPECT_EQ(aclGetDeviceCapability(0, ACL_DEVICE_INFO_VECTOR_CORE_NUM, &cores), 0);
  EXPECT_EQ(cores, 48);
  EXPECT_EQ(aclGetDeviceCapability(8, ACL_DEVICE_INFO_VECTOR_CORE_NUM, &cores), 100000);
  EXPECT_EQ(aclrtGetDeviceInfo(0, ACL_DEV_ATTR_SUPER_POD_ID, &cores), 207000);
  int64_t bytes = 0;
  EXPECT_EQ(aclGetDeviceCapability(0, ACL_DEVICE_INFO_L2_SIZE, &bytes), 0);
  EXPECT_EQ(bytes, 201326592);
  size_t free = 0;
  size_t total = 0;
  EXPECT_EQ(aclrtGetMemInfo(ACL_HBM_MEM, &free, &total), 0);
  EXPECT_GT(free, 0U);
  EXPECT_LT(free, total);
  void* address = nullptr;
  EXPECT_EQ(aclrtGetHardwareSyncAddr(&address), 0);
  EXPECT_NE(address, nullptr);
  EXPECT_EQ(aclrtGetHardwareSyncAddr(nullptr), 107000);
}

TEST_F(AclDevice, RejectsBadAllocations) {
  void* address = nullptr;
  EXPECT_EQ(aclrtMalloc(&address, 0, kPolicy), 100000);
  EXPECT_EQ(aclrtMalloc(&address, SIZE_MAX, kPolicy), 100000);
  EXPECT_EQ(aclrtMalloc(&address, SIZE_MAX / 2, kPolicy), 207001);
  EXPECT_EQ(aclrtMallocHost(&address, SIZE_MAX), 207001);
  EXPECT_EQ(aclrtFree(nullptr), 100000);
  EXPECT_EQ(aclrtFree(host_.data()), 107000);
  EXPECT_EQ(aclrtFreeHost(host_.data()), 107000);
}

TEST_F(AclDevice, CopiesRowsAndFills) {
  EXPECT_EQ(aclrtMemsetAsync(memory_, 8, 0x109, 8, stream_), 0);
  EXPECT_EQ(aclrtMemcpy2dAsync(memory_, 4, host_.data(), 3, 2, 2, kUp, stream_), 0);
  EXPECT_EQ(aclrtMemcpy(host_.data(), 8, memory_, 8, kDown), 0);
  EXPECT_THAT(host_, ElementsAre(1, 2, 9, 9, 4, 5, 9, 9));
}

TEST_F(AclDevice, RejectsBadCopies) {
  EXPECT_EQ(aclrtMemcpy(nullptr, 0, nullptr, 0, kUp), 0);
  EXPECT_EQ(aclrtMemcpy(memory_, 8, nullptr, 8, kUp), 100000);
  EXPECT_EQ(aclrtMemcpy2d(memory_, 1, host_.data(), 3, 2, 2, kUp), 100000);
  EXPECT_EQ(aclrtMemcpyAsync(host_.data(), 1, &host_[1], 1, ACL_MEMCPY_HOST_TO_HOST, stream_),
            207000);
  EXPECT_EQ(aclrtMemcpyAsync(host_.data(), 1, &host_[1], 1, kUp, stream_), 207000);
  EXPECT_EQ(aclrtMemcpy(memory_, 8, memory_, 8, ACL_MEMCPY_INNER_DEVICE_TO_DEVICE), 100000);
  EXPECT_EQ(aclrtMemset(memory_, 4, 0, 8), 107000);
}

TEST_F(AclDevice, RejectsBadCopiesOfRows) {
  constexpr auto kWithin = ACL_MEMCPY_DEVICE_TO_DEVICE;
  char* other = static_cast<char*>(memory_) + 4;
  EXPECT_EQ(aclrtMemcpy2dAsync(other, 2, memory_, 2, 1, 2, kWithin, stream_), 0);
  EXPECT_EQ(aclrtMemcpy2d(other, 2, memory_, 2, 1, 2, kWithin), 207000);
  EXPECT_EQ(aclrtMemcpy2d(other, 2, memory_, 2, 1, 2, kUp), 107000);
  EXPECT_EQ(aclrtMemcpy2dAsync(&host_[4], 2, host_.data(), 2, 1, 2, kUp, stream_), 107000);
  EXPECT_EQ(aclrtMemcpy2d(memory_, 5000001, host_.data(), 5000001, 5000001, 1, kUp), 107000);
  EXPECT_EQ(aclrtMemcpy2dAsync(memory_, 1, host_.data(), 1, 1, 5242881, kUp, stream_), 107000);
}

TEST_F(AclDevice, RejectsATimeoutOfZero) {
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream_, 0), 107000);
  EXPECT_EQ(aclrtSynchronizeDeviceWithTimeout(0), 107000);
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(stream_, 1) + aclrtSynchronizeDeviceWithTimeout(-1),
            0);
}

TEST_F(AclDevice, RegistersHostMemory) {
  void* host = nullptr;
  void* mapped = nullptr;
  void* inner = nullptr;
  ASSERT_EQ(aclrtMallocHost(&host, 100), 0);
  EXPECT_EQ(aclrtMemset(host, 8192, 0, 8192), 107000);
  EXPECT_THAT(aclGetRecentErrMsg(), HasSubstr("but aclrtMallocHost gave 100"));
  EXPECT_EQ(aclrtHostRegister(static_cast<char*>(host) + 1, 8, ACL_HOST_REGISTER_MAPPED, &mapped),
            107000);
  ASSERT_EQ(aclrtHostRegister(host, 100, ACL_HOST_REGISTER_MAPPED, &mapped), 0);
  EXPECT_EQ(aclrtHostRegisterV2(host, 100, ACL_HOST_REG_MAPPED), 507910);
  EXPECT_EQ(aclrtHostRegisterV2(host, 100, 1), 107000);
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the call must refuse it.
  EXPECT_EQ(aclrtHostRegister(host, 100, static_cast<aclrtHostRegisterType>(2), &inner), 207000);
  EXPECT_EQ(aclrtHostGetDevicePointer(static_cast<char*>(host) + 5, &inner, 0), 0);
  EXPECT_EQ(inner, static_cast<char*>(mapped) + 5);
  EXPECT_EQ(aclrtHostUnregister(host), 0);
  EXPECT_EQ(aclrtHostUnregister(host), 507911);
  EXPECT_EQ(aclrtFreeHost(host), 0);
}

TEST_F(AclDevice, TimesEvents) {
  aclrtEvent start = nullptr;
  aclrtEvent end = nullptr;
  float ms = -1;
  EXPECT_EQ(aclrtCreateEventWithFlag(&start, 0), 107000);
  ASSERT_EQ(aclrtCreateEvent(&start) + aclrtCreateEventExWithFlag(&end, ACL_EVENT_TIME_LINE), 0);
  EXPECT_EQ(aclrtRecordEvent(start, stream_), 0);
  EXPECT_EQ(aclrtEventElapsedTime(&ms, start, end), 507000);
  EXPECT_EQ(aclrtRecordEvent(end, stream_), 0);
  EXPECT_EQ(aclrtEventElapsedTime(&ms, start, end), 0);
  EXPECT_GE(ms, 0);
  float back = 1;
  // NOLINTNEXTLINE(readability-suspicious-call-argument): the order is what is tested.
  EXPECT_EQ(aclrtEventElapsedTime(&back, end, start), 0);
  EXPECT_EQ(back, -ms);
  EXPECT_EQ(aclrtStreamWaitEvent(stream_, start), 0);
  EXPECT_EQ(aclrtStreamWaitEvent(stream_, end), 207000);
  EXPECT_EQ(aclrtResetEvent(end, stream_), 207000);
  EXPECT_EQ(aclrtDestroyEvent(start) + aclrtDestroyEvent(end), 0);
  EXPECT_EQ(aclrtSynchronizeEvent(start), 107017);
}

TEST_F(AclDevice, RejectsAStaleStream) {
  aclrtStream stream = nullptr;
  aclrtStreamStatus status = ACL_STREAM_STATUS_RESERVED;
  ASSERT_EQ(aclrtCreateStreamWithConfig(&stream, 0, ACL_STREAM_FAST_SYNC), 0);
  EXPECT_EQ(aclrtStreamQuery(stream, &status), 0);
  EXPECT_EQ(status, ACL_STREAM_STATUS_COMPLETE);
  EXPECT_EQ(aclrtDestroyStream(stream), 0);
  EXPECT_EQ(aclrtSynchronizeStream(stream), 107017);
  EXPECT_EQ(aclrtDestroyStream(stream), 107017);
  EXPECT_EQ(aclrtMemcpyAsync(memory_, 8, host_.data(), 8, kUp, stream), 107017);
}

TEST_F(AclDevice, GivesWorkOnlyToStreamsOfTheCurrentContext) {
  aclrtEvent event = nullptr;
  aclrtContext other = nullptr;
  ASSERT_EQ(aclrtCreateEvent(&event) + aclrtCreateContext(&other, 0), 0);
  const auto give_work = [&] {
    return std::array{aclrtMemcpyAsync(memory_, 8, host_.data(), 8, kUp, stream_),
                      aclrtMemsetAsync(memory_, 8, 0, 8, stream_), aclrtRecordEvent(event, stream_),
                      aclrtStreamWaitEvent(stream_, event), aclrtResetEvent(event, stream_)};
  };
  EXPECT_THAT(give_work(), testing::Each(107003));
  EXPECT_EQ(aclrtDestroyStream(stream_), 107003);
  EXPECT_EQ(aclrtDestroyStreamForce(stream_), 107003);
  aclrtStreamStatus status = ACL_STREAM_STATUS_RESERVED;
  EXPECT_EQ(aclrtSynchronizeStream(stream_) + aclrtStreamQuery(stream_, &status), 0);
  ASSERT_EQ(aclrtDestroyContext(other), 0);
  EXPECT_THAT(give_work(), testing::Each(0));
  EXPECT_EQ(aclrtDestroyEvent(event), 0);
}

TEST_F(AclDevice, LosesAStreamWithItsContext) {
  aclrtContext context = nullptr;
  aclrtStream of_context = nullptr;
  aclrtStream of_device = nullptr;
  ASSERT_EQ(aclrtCreateContext(&context, 0), 0);
  ASSERT_EQ(aclrtCreateStream(&of_context), 0);
  ASSERT_EQ(aclrtDestroyContext(context), 0);
  ASSERT_EQ(aclrtSetDevice(1), 0);
  ASSERT_EQ(aclrtCreateStream(&of_device), 0);
  ASSERT_EQ(aclrtResetDevice(1), 0);
  ASSERT_EQ(aclrtSetDevice(0), 0);
  EXPECT_EQ(aclrtSynchronizeStream(of_context), 107017);
  EXPECT_EQ(aclrtSynchronizeStream(of_device), 107017);
  EXPECT_EQ(aclrtSynchronizeStream(stream_), 0);
  EXPECT_EQ(aclrtResetDevice(0), 0);
}

TEST(AclStream, RunsOutAt1984WithTheDefaultOne) {
  ASSERT_EQ(aclrtSetDevice(2), 0);
  aclrtStream stream = nullptr;
  for (int count = 0; count < 1983; ++count) {
    ASSERT_EQ(aclrtCreateStream(&stream), 0);
  }
  EXPECT_EQ(aclrtCreateStream(&stream), 207008);
  EXPECT_EQ(aclrtDestroyStream(stream), 0);
  EXPECT_EQ(aclrtCreateStream(&stream), 0);
  EXPECT_EQ(aclrtResetDevice(2), 0);
}

TEST(AclEvent, RunsOutAt65536ThatWereMadeToSynchronize) {
  ASSERT_EQ(aclrtSetDevice(3), 0);
  aclrtEvent event = nullptr;
  for (int count = 0; count < 65536; ++count) {
    ASSERT_EQ(aclrtCreateEventWithFlag(&event, ACL_EVENT_SYNC), 0);
  }
  aclrtEvent other = nullptr;
  EXPECT_EQ(aclrtCreateEventWithFlag(&other, ACL_EVENT_SYNC), 207007);
  EXPECT_EQ(aclrtCreateEventWithFlag(&other, ACL_EVENT_TIME_LINE), 0);
  EXPECT_EQ(aclrtCreateEventExWithFlag(&other, ACL_EVENT_SYNC) + aclrtCreateEvent(&other), 0);
  EXPECT_EQ(aclrtDestroyEvent(event), 0);
  EXPECT_EQ(aclrtCreateEventWithFlag(&event, ACL_EVENT_SYNC), 0);
  ASSERT_EQ(aclrtSetDevice(4), 0);
  EXPECT_EQ(aclrtCreateEventWithFlag(&other, ACL_EVENT_SYNC), 0);
  EXPECT_EQ(aclrtResetDevice(3) + aclrtResetDevice(4), 0);
}

}  // namespace
