// The host side that add.asc and add_faulty.asc share.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "acl/acl.h"

constexpr uint32_t kBlocks = 8;
constexpr uint32_t kPerBlock = 2048;
constexpr uint32_t kTile = 128;
constexpr size_t kCount = size_t{kBlocks} * kPerBlock;
constexpr size_t kBytes = kCount * sizeof(aclFloat16);

inline void Check(aclError status) {
  if (status != ACL_SUCCESS) {
    std::fprintf(stderr, "an ACL call failed with %d\n", status);
    std::exit(1);
  }
}

// 0, 1, 2 and so on, starting again at `period`.
inline uint8_t* UploadRamp(size_t period) {
  std::vector<aclFloat16> values(kCount);
  for (size_t i = 0; i < kCount; ++i) {
    values[i] = aclFloatToFloat16(static_cast<float>(i % period));
  }
  void* device = nullptr;
  Check(aclrtMalloc(&device, kBytes, ACL_MEM_MALLOC_HUGE_FIRST));
  Check(aclrtMemcpy(device, kBytes, values.data(), kBytes, ACL_MEMCPY_HOST_TO_DEVICE));
  return static_cast<uint8_t*>(device);
}

// Returns main's exit status.
inline int RunAdd(void (*launch)(aclrtStream stream, uint8_t* x, uint8_t* y, uint8_t* z)) {
  aclrtStream stream = nullptr;
  Check(aclInit(nullptr));
  Check(aclrtSetDevice(0));
  Check(aclrtCreateStream(&stream));
  uint8_t* x = UploadRamp(97);
  uint8_t* y = UploadRamp(31);
  uint8_t* z = UploadRamp(1);

  launch(stream, x, y, z);
  Check(aclrtSynchronizeStream(stream));

  std::vector<aclFloat16> sums(kCount);
  Check(aclrtMemcpy(sums.data(), kBytes, z, kBytes, ACL_MEMCPY_DEVICE_TO_HOST));
  size_t wrong = 0;
  for (size_t i = 0; i < kCount; ++i) {
    wrong += aclFloat16ToFloat(sums[i]) != static_cast<float>(i % 97 + i % 31) ? 1 : 0;
  }
  std::printf("%zu of %zu sums are right\n", kCount - wrong, kCount);

  for (uint8_t* buffer : {x, y, z}) {
    Check(aclrtFree(buffer));
  }
  Check(aclrtDestroyStream(stream));
  Check(aclrtResetDevice(0));
  Check(aclFinalize());
  return wrong == 0 ? 0 : 1;
}
