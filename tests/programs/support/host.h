// The host side of a test program: a stream, typed device buffers and value checks.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "acl/acl.h"

namespace test {

inline void Require(bool condition, const char* what) {
  if (!condition) {
    std::fprintf(stderr, "FAILED: %s\n", what);
    std::exit(1);
  }
}

// Whether the program's first argument is `name`. One build then holds a fault and its twin.
inline bool Scenario(int argc, char** argv, const char* name) {
  return argc > 1 && std::strcmp(argv[1], name) == 0;
}

struct Device {
  aclrtStream stream = nullptr;

  Device() {
    Require(aclInit(nullptr) == ACL_SUCCESS && aclrtSetDevice(0) == ACL_SUCCESS &&
                aclrtCreateStream(&stream) == ACL_SUCCESS,
            "device set-up");
  }
  ~Device() {
    aclrtDestroyStream(stream);
    aclrtResetDevice(0);
    aclFinalize();
  }
  void Wait() const { Require(aclrtSynchronizeStream(stream) == ACL_SUCCESS, "the launch"); }
};

template <typename T>
class Buffer {
 public:
  explicit Buffer(size_t count) : count_(count) {
    Require(aclrtMalloc(&data_, bytes(), ACL_MEM_MALLOC_HUGE_FIRST) == ACL_SUCCESS, "aclrtMalloc");
  }
  explicit Buffer(const std::vector<T>& values) : Buffer(values.size()) {
    Require(aclrtMemcpy(data_, bytes(), values.data(), bytes(), ACL_MEMCPY_HOST_TO_DEVICE) ==
                ACL_SUCCESS,
            "upload");
  }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { aclrtFree(data_); }

  uint8_t* gm() const { return static_cast<uint8_t*>(data_); }
  size_t bytes() const { return count_ * sizeof(T); }

  std::vector<T> Download() const {
    std::vector<T> values(count_);
    Require(aclrtMemcpy(values.data(), bytes(), data_, bytes(), ACL_MEMCPY_DEVICE_TO_HOST) ==
                ACL_SUCCESS,
            "download");
    return values;
  }

 private:
  void* data_ = nullptr;
  size_t count_;
};

template <typename T, typename F>
std::vector<T> Generate(size_t count, F value_at) {
  std::vector<T> values(count);
  for (size_t i = 0; i < count; ++i) {
    values[i] = static_cast<T>(value_at(i));
  }
  return values;
}

// Ends the program at the first difference. The tolerance is relative, and absolute below 1.
template <typename T>
void Expect(const char* what, const std::vector<T>& got, const std::vector<T>& want,
            double tolerance = 0) {
  Require(got.size() == want.size(), what);
  for (size_t i = 0; i < want.size(); ++i) {
    const auto g = static_cast<double>(got[i]);
    const auto w = static_cast<double>(want[i]);
    const bool close =
        std::isfinite(w) && std::fabs(g - w) <= tolerance * std::fmax(1.0, std::fabs(w));
    if (!(got[i] == want[i] || (std::isnan(g) && std::isnan(w)) || (tolerance > 0 && close))) {
      std::fprintf(stderr, "FAILED: %s[%zu] is %.9g, expected %.9g\n", what, i, g, w);
      std::exit(1);
    }
  }
}

}  // namespace test
