// Watches a program's ACL calls, which the linker sends here, and says on stderr what it has
// computed. With MUTATION_FILL set, device memory starts as that byte and lies between guards.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string_view>
#include <vector>

#include "acl/acl.h"

namespace {

constexpr size_t kGuardBytes = 1 << 16;

int NumberIn(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? std::atoi(value) : -1;
}

const int kFill = NumberIn("MUTATION_FILL");

// Never destroyed, since the program's own static objects may free memory.
std::map<void*, size_t>& Sizes() {
  static auto* sizes = new std::map<void*, size_t>;
  return *sizes;
}

aclError Watched(aclError status) {
  if (status != ACL_SUCCESS) {
    std::fprintf(stderr, "\nmutation: stopped\n");
  }
  return status;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names.
extern "C" {

decltype(aclrtMalloc) __real_aclrtMalloc;
decltype(aclrtFree) __real_aclrtFree;
decltype(aclrtMemcpy) __real_aclrtMemcpy;
decltype(aclrtSynchronizeStream) __real_aclrtSynchronizeStream;

int ksan_mutant() {
  static const int kChoice = NumberIn("MUTATION_CHOICE");
  return kChoice;
}

aclError __wrap_aclrtMalloc(void** address, size_t size, aclrtMemMallocPolicy policy) {
  if (kFill < 0) {
    return __real_aclrtMalloc(address, size, policy);
  }
  const size_t whole = size + 2 * kGuardBytes;
  const aclError status = __real_aclrtMalloc(address, whole, policy);
  if (status == ACL_SUCCESS) {
    aclrtMemset(*address, whole, kFill, whole);
    *address = static_cast<char*>(*address) + kGuardBytes;
    Sizes()[*address] = size;
  }
  return status;
}

aclError __wrap_aclrtFree(void* address) {
  const auto guarded = Sizes().extract(address);
  if (!guarded) {
    return __real_aclrtFree(address);
  }
  char* const begin = static_cast<char*>(address);
  std::vector<unsigned char> guard(kGuardBytes);
  for (const char* at : {begin - kGuardBytes, begin + guarded.mapped()}) {
    __real_aclrtMemcpy(guard.data(), kGuardBytes, at, kGuardBytes, ACL_MEMCPY_DEVICE_TO_HOST);
    if (std::count(guard.begin(), guard.end(), kFill) != kGuardBytes) {
      std::fprintf(stderr, "\nmutation: guard\n");
    }
  }
  return __real_aclrtFree(begin - kGuardBytes);
}

aclError __wrap_aclrtMemcpy(void* to, size_t room, const void* from, size_t size,
                            aclrtMemcpyKind kind) {
  const aclError status = __real_aclrtMemcpy(to, room, from, size, kind);
  if (status == ACL_SUCCESS && kind == ACL_MEMCPY_DEVICE_TO_HOST) {
    std::fprintf(stderr, "\nmutation: values %zx\n",
                 std::hash<std::string_view>()({static_cast<const char*>(to), size}));
  }
  return status;
}

aclError __wrap_aclrtSynchronizeStream(aclrtStream stream) {
  return Watched(__real_aclrtSynchronizeStream(stream));
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
