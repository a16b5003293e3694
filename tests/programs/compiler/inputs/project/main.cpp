#include <cstdio>

#include "acl/acl.h"

void Launch(void* out, int value);

int main() {
  void* out = nullptr;
  int result = 0;
  aclInit(nullptr);
  aclrtSetDevice(0);
  aclrtMalloc(&out, sizeof(result), ACL_MEM_MALLOC_HUGE_FIRST);
  Launch(out, 7);
  aclrtSynchronizeDevice();
  aclrtMemcpy(&result, sizeof(result), out, sizeof(result), ACL_MEMCPY_DEVICE_TO_HOST);
  std::printf("result %d\n", result);
  aclrtFree(out);
  return aclFinalize();
}
