// The host side of the benchmarks that run a kernel. Data crosses in pieces, so that a program
// holds it once, as its plain twin does.
#pragma once

#include <algorithm>
#include <vector>

#include "acl/acl.h"
#include "measure.h"

namespace bench {

constexpr size_t kPiece = size_t{1} << 16;  // Elements.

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

template <typename Element = float>
uint8_t* Allocate(size_t count) {
  void* device = nullptr;
  Check(aclrtMalloc(&device, count * sizeof(Element), ACL_MEM_MALLOC_HUGE_FIRST));
  return static_cast<uint8_t*>(device);
}

template <typename Element = float, typename Value>
uint8_t* Upload(size_t count, Value value) {
  uint8_t* device = Allocate<Element>(count);
  std::vector<Element> piece;
  for (size_t first = 0; first < count; first += kPiece) {
    piece.resize(std::min(kPiece, count - first));
    for (size_t i = 0; i < piece.size(); ++i) {
      piece[i] = static_cast<Element>(value(first + i));
    }
    const size_t bytes = piece.size() * sizeof(Element);
    Check(aclrtMemcpy(device + first * sizeof(Element), bytes, piece.data(), bytes,
                      ACL_MEMCPY_HOST_TO_DEVICE));
  }
  return device;
}

// A pass ends when the device has done all that `launch` asked for.
template <typename Launch>
void RepeatOnDevice(const Arguments& arguments, Launch launch) {
  Repeat(arguments, [&] {
    launch();
    Check(aclrtSynchronizeDevice());
  });
}

template <typename Want>
int DownloadAndVerify(const uint8_t* device, size_t count, const Want& want, float tolerance = 0) {
  std::vector<float> piece;
  for (size_t first = 0; first < count; first += kPiece) {
    piece.resize(std::min(kPiece, count - first));
    const size_t bytes = piece.size() * sizeof(float);
    Check(aclrtMemcpy(piece.data(), bytes, device + first * sizeof(float), bytes,
                      ACL_MEMCPY_DEVICE_TO_HOST));
    if (Verify(piece, [&](size_t i) { return want(first + i); }, tolerance) != 0) {
      return 1;
    }
  }
  return 0;
}

}  // namespace bench
