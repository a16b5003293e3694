// Runs the scenario that its argument names. Every tensor lies in one pool of device memory.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "acl/acl.h"
#include "acl/acl_op.h"
#include "aclnn_pick.h"
#include "aclnn_weighted_sum.h"
#include "aclnn_weighted_sum_v1.h"

namespace {

using Dims = std::vector<int64_t>;

constexpr size_t kPoolSize = 80 << 20;
char* pool_next = nullptr;
aclrtStream stream = nullptr;

void* Take(size_t size) {
  pool_next += (size + 511) / 512 * 512;
  return pool_next - (size + 511) / 512 * 512;
}

template <typename T>
aclTensor* View(const std::vector<T>& values, const Dims& shape, const Dims& strides = {},
                int64_t offset = 0) {
  const size_t size = values.size() * sizeof(T);
  void* data = Take(size);
  aclrtMemcpy(data, size, values.data(), size, ACL_MEMCPY_HOST_TO_DEVICE);
  const aclDataType type = std::is_same<T, float>::value ? ACL_FLOAT
                           : sizeof(T) == 4              ? ACL_INT32
                                                         : ACL_INT16;
  const int64_t stored = values.size();
  return aclCreateTensor(shape.data(), shape.size(), type,
                         strides.empty() ? nullptr : strides.data(), offset, ACL_FORMAT_ND, &stored,
                         1, data);
}

template <typename T>
void Print(const char* label, const aclTensor* tensor) {
  int64_t* shape = nullptr;
  uint64_t rank = 0;
  void* data = nullptr;
  aclrtSynchronizeStream(stream);
  aclGetViewShape(tensor, &shape, &rank);
  aclGetRawTensorAddr(tensor, &data);
  std::vector<T> values(shape[0]);
  delete[] shape;
  const size_t size = values.size() * sizeof(T);
  aclrtMemcpy(values.data(), size, data, size, ACL_MEMCPY_DEVICE_TO_HOST);
  std::printf("%s:", label);
  for (const T value : values) {
    std::printf(" %g", static_cast<double>(value));
  }
  std::printf(".\n");
}

template <typename T>
struct Sum {
  // The first version of the function has no attribute `fault`.
  aclnnStatus Prepare(const aclTensor* bias, const char* fault = nullptr,
                      const Dims& weights = {2, -1}) {
    const aclTensor* terms[] = {View<T>({1, 2, 3}, {3}), View<T>({10, 20, 40}, {3})};
    aclTensorList* list = aclCreateTensorList(terms, 2);
    aclIntArray* array = aclCreateIntArray(weights.data(), weights.size());
    const aclnnStatus status =
        fault == nullptr
            ? aclnnWeightedSumGetWorkspaceSize(bias, list, array, out, &size, &executor)
            : aclnnWeightedSumV1GetWorkspaceSize(bias, list, array, fault, out, &size, &executor);
    aclDestroyTensorList(list);
    aclDestroyIntArray(array);
    return status;
  }
  aclnnStatus Run() { return aclnnWeightedSum(Take(size), size, executor, stream); }

  aclTensor* out = View<T>({0, 0, 0}, {3});
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
};

void Pick(const char* label, const aclTensor* x, bool adds_offset) {
  const int64_t indices[] = {4, 1, 2};
  int8_t scale = -2;
  const aclTensor* out = View(std::vector<float>(6, 7), {6});
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  aclnnPickGetWorkspaceSize(x, aclCreateIntArray(indices, 3), aclCreateScalar(&scale, ACL_INT8),
                            adds_offset, out, &size, &executor);
  aclnnPick(Take(size), size, executor, stream);
  Print<float>(label, out);
}

void Values() {
  Sum<float> plain;
  plain.Prepare(nullptr);
  plain.Run();
  Print<float>("no bias", plain.out);
  Sum<int32_t> biased;
  biased.Prepare(View<int32_t>({9, 100, 200, 300}, {3}, {1}, 1));
  aclSetAclOpExecutorRepeatable(biased.executor);
  std::printf("repeated: %d %d\n", biased.Run(), biased.Run());
  aclDestroyAclOpExecutor(biased.executor);
  Print<int32_t>("bias", biased.out);
  Pick("dense", View<float>({0, 1, 2, 3, 4, 5}, {2, 3}), false);
  Pick("transposed", View<float>({0, 1, 2, 3, 4, 5}, {3, 2}, {1, 3}), true);
}

void Mistakes() {
  std::printf("%d\n", Sum<int16_t>().Prepare(nullptr));
  std::printf("%d\n", Sum<float>().Prepare(nullptr, nullptr, {1}));
  std::printf("%d\n", Sum<float>().Prepare(nullptr, "key"));
  std::printf("%d\n", Sum<float>().Prepare(View<float>({1, 2, 3, 4, 5}, {3}, {2})));
  Sum<float> sum;
  sum.Prepare(nullptr);
  std::printf("%d\n", aclnnWeightedSum(Take(8), 8, sum.executor, stream));
  std::printf("%d\n", sum.Run());
  sum.out = nullptr;
  std::printf("%d\n", sum.Prepare(nullptr));
  std::printf("%d\n", Sum<float>().Prepare(View<float>({1, 2, 3}, {3}, {1}, 1)));
  const aclTensor* stale = View<float>({1, 2, 3}, {3});
  aclDestroyTensor(stale);
  std::printf("%d\n", Sum<float>().Prepare(stale));
  std::printf("%d\n", aclDestroyTensor(stale));
}

}  // namespace

int main(int /*count*/, char** words) {
  const std::string scenario = words[1];
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  void* pool = nullptr;
  aclInit(nullptr);
  aclrtSetDevice(0);
  aclrtCreateStream(&stream);
  aclrtMalloc(&pool, kPoolSize, ACL_MEM_MALLOC_HUGE_FIRST);
  pool_next = static_cast<char*>(pool);
  if (scenario == "values") {
    Values();
  } else if (scenario == "mistakes") {
    Mistakes();
  } else if (scenario == "aclop") {
    aclopExecuteV2("Pick", 0, nullptr, nullptr, 0, nullptr, nullptr, nullptr, stream);
  } else {
    Sum<float> sum;
    sum.Prepare(nullptr, scenario.c_str());
    sum.Run();
  }
  aclrtSynchronizeStream(stream);
  aclrtFree(pool);
}
