// Plain C++ that launches a kernel of the library. An argument overrides the number of blocks.
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "acl/acl.h"
#include "aclrtlaunch_shift.h"
#include "shift_tiling.h"

static void Check(aclError status) {
  if (status != ACL_SUCCESS) {
    std::fprintf(stderr, "ACL error %d\n", status);
    std::exit(1);
  }
}

int main(int argc, char** argv) {
  constexpr uint32_t kBlocks = 8;
  ShiftTiling tiling{256, 0.5F};
  std::vector<float> x(kBlocks * tiling.per_block);
  std::vector<float> y(x.size());
  std::iota(x.begin(), x.end(), 0.0F);
  const size_t bytes = x.size() * sizeof(float);

  aclrtStream stream = nullptr;
  void* device_x = nullptr;
  void* device_y = nullptr;
  Check(aclInit(nullptr));
  Check(aclrtSetDevice(0));
  Check(aclrtCreateStream(&stream));
  Check(aclrtMalloc(&device_x, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
  Check(aclrtMalloc(&device_y, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
  Check(aclrtMemcpy(device_x, bytes, x.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE));

  const uint32_t blocks = argc > 1 ? std::atoi(argv[1]) : kBlocks;
  ACLRT_LAUNCH_KERNEL(shift)(blocks, stream, device_x, device_y, &tiling);
  Check(aclrtSynchronizeStream(stream));

  Check(aclrtMemcpy(y.data(), bytes, device_y, bytes, ACL_MEMCPY_DEVICE_TO_HOST));
  Check(aclrtFree(device_x));
  Check(aclrtFree(device_y));
  Check(aclrtDestroyStream(stream));
  Check(aclrtResetDevice(0));
  Check(aclFinalize());

  size_t right = 0;
  for (size_t i = 0; i < x.size(); ++i) {
    right += y[i] == x[i] + tiling.addend ? 1 : 0;
  }
  std::printf("%zu of %zu sums are right\n", right, x.size());
  return right == x.size() ? 0 : 1;
}
