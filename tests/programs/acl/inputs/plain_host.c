#include <stdio.h>
#include <string.h>

#include "acl/acl.h"

static void Describe(void) {
  int64_t cores = 0;
  int64_t bytes = 0;
  void* address = NULL;
  aclrtGetDeviceInfo(0, ACL_DEV_ATTR_CUBE_CORE_NUM, &cores);
  aclrtGetDeviceInfo(0, ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE, &bytes);
  printf("%d cores, %d GiB, code %d\n", (int)cores, (int)(bytes >> 30),
         aclrtGetHardwareSyncAddr(&address));
}

int main(int argc, char** argv) {
  const char* scenario = argc > 1 ? argv[1] : "";
  char host[96] = {0};
  void* device = NULL;
  aclrtSetDevice(0);
  if (strcmp(scenario, "unpadded") == 0) {
    aclrtMallocAlign32(&device, 33, ACL_MEM_MALLOC_HUGE_FIRST);
  } else {
    aclrtMalloc(&device, 33, ACL_MEM_MALLOC_HUGE_FIRST);
  }
  if (strcmp(scenario, "persistent") == 0) {
    aclrtStream stream = NULL;
    aclrtCreateStreamWithConfig(&stream, 0, ACL_STREAM_PERSISTENT);
  }
  if (strcmp(scenario, "chip") == 0) {
    Describe();
  }
  if (strcmp(scenario, "warp") == 0) {
    int64_t threads = 0;
    aclrtGetDeviceInfo(0, ACL_DEV_ATTR_WARP_SIZE, &threads);
  }
  if (strcmp(scenario, "pageable") == 0) {
    aclrtMemcpyAsync(device, 33, host, 33, ACL_MEMCPY_HOST_TO_DEVICE, NULL);
  }
  if (strcmp(scenario, "staged") == 0) {
    aclrtMemcpyAsync(device, 33, host, 33, ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE, NULL);
  }
  aclrtMemset(device, 33, 7, 33);
  aclrtMemcpy(host, sizeof host, device, strstr(scenario, "padded") != NULL ? sizeof host : 33,
              ACL_MEMCPY_DEVICE_TO_HOST);
  printf("%s holds %d\n", aclrtGetSocName(), host[32]);
  aclrtFree(device);
  return aclrtResetDevice(0);
}
