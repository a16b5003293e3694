// Calls ScaledAdd through its generated aclnn functions, and checks the result.
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "acl/acl.h"
#include "aclnn_scaled_add.h"

namespace {

constexpr int64_t kLength = 1000;
constexpr size_t kBytes = kLength * sizeof(float);

void Check(int status) {
  if (status != 0) {
    std::printf("a call failed with %d\n", status);
    std::exit(1);
  }
}

struct DeviceTensor {
  explicit DeviceTensor(const std::vector<float>& values) {
    Check(aclrtMalloc(&data, kBytes, ACL_MEM_MALLOC_HUGE_FIRST));
    Check(aclrtMemcpy(data, kBytes, values.data(), kBytes, ACL_MEMCPY_HOST_TO_DEVICE));
    tensor = aclCreateTensor(&kLength, 1, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, &kLength, 1, data);
  }
  ~DeviceTensor() {
    aclDestroyTensor(tensor);
    aclrtFree(data);
  }

  void* data = nullptr;
  aclTensor* tensor = nullptr;
};

int CountWrongValues(aclrtStream stream) {
  std::vector<float> values(kLength);
  for (int i = 0; i < kLength; ++i) {
    values[i] = i;
  }
  const DeviceTensor x(values), y(std::vector<float>(kLength, 8)), z(values);

  uint64_t workspace_size = 0;
  aclOpExecutor* executor = nullptr;
  Check(aclnnScaledAddGetWorkspaceSize(x.tensor, y.tensor, 0.25, z.tensor, &workspace_size,
                                       &executor));
  // This operator asks for no workspace.
  Check(aclnnScaledAdd(nullptr, workspace_size, executor, stream));
  Check(aclrtSynchronizeStream(stream));

  Check(aclrtMemcpy(values.data(), kBytes, z.data, kBytes, ACL_MEMCPY_DEVICE_TO_HOST));
  int wrong = 0;
  for (int i = 0; i < kLength; ++i) {
    wrong += values[i] != i + 2 ? 1 : 0;
  }
  return wrong;
}

}  // namespace

int main() {
  aclrtStream stream = nullptr;
  Check(aclInit(nullptr));
  Check(aclrtSetDevice(0));
  Check(aclrtCreateStream(&stream));
  const int wrong = CountWrongValues(stream);
  std::printf("%d wrong value(s)\n", wrong);
  aclrtDestroyStream(stream);
  aclrtResetDevice(0);
  aclFinalize();
  return wrong == 0 ? 0 : 1;
}
