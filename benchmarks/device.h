// The host side of the benchmarks that run a kernel.
#pragma once

#include <vector>

#include "acl/acl.h"
#include "measure.h"

namespace bench {

inline void Check(aclError status) {
  if (status != ACL_SUCCESS) {
    std::fprintf(stderr, "an ACL call failed with %d\n", status);
    std::exit(1);
  }
}

inline void StartDevice() {
  Check(aclInit(nullptr));
  Check(aclrtSetDevice(0));
}

template <typename Element = float, typename Value>
uint8_t* Upload(size_t count, Value value) {
  std::vector<Element> values(count);
  for (size_t i = 0; i < count; ++i) {
    values[i] = static_cast<Element>(value(i));
  }
  const size_t bytes = count * sizeof(Element);
  void* device = nullptr;
  Check(aclrtMalloc(&device, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
  Check(aclrtMemcpy(device, bytes, values.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE));
  return static_cast<uint8_t*>(device);
}

template <typename Want>
int DownloadAndVerify(const uint8_t* device, size_t count, Want want) {
  std::vector<float> values(count);
  const size_t bytes = count * sizeof(float);
  Check(aclrtMemcpy(values.data(), bytes, device, bytes, ACL_MEMCPY_DEVICE_TO_HOST));
  return Verify(values.data(), count, want);
}

}  // namespace bench
