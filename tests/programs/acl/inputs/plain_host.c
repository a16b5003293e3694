#include <stdio.h>
#include <string.h>

#include "acl/acl.h"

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
  aclrtMemset(device, 33, 7, 33);
  aclrtMemcpy(host, sizeof host, device, scenario[0] != 0 ? sizeof host : 33,
              ACL_MEMCPY_DEVICE_TO_HOST);
  printf("%s holds %d\n", aclrtGetSocName(), host[32]);
  aclrtFree(device);
  return aclrtResetDevice(0);
}
