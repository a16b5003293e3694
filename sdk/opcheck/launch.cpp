#include "sdk/opcheck/launch.h"

#include <algorithm>

#include "acl/acl.h"
#include "sdk/opcheck/npy.h"
#include "sdk/opcheck/plan.h"
#include "sdk/opcheck/process.h"

namespace ksan::opcheck {
namespace {

class Device {
 public:
  Device() {
    if (aclInit(nullptr) != ACL_SUCCESS || aclrtSetDevice(0) != ACL_SUCCESS) {
      Refuse("cannot open the device");
    }
  }
  Device(const Device&) = delete;
  ~Device() {
    std::ranges::for_each(allocations_, aclrtFree);
    aclrtResetDevice(0);
    aclFinalize();
  }

  // An empty tensor has an address too, since null stands for an absent one.
  void* Allocate(uint64_t size) {
    void* address = nullptr;
    if (aclrtMalloc(&address, std::max<uint64_t>(size, 1), ACL_MEM_MALLOC_HUGE_FIRST) !=
        ACL_SUCCESS) {
      Refuse("the device has no room for {} bytes", size);
    }
    return allocations_.emplace_back(address);
  }

 private:
  std::vector<void*> allocations_;
};

void Copy(void* to, const void* from, size_t size, aclrtMemcpyKind kind) {
  if (size != 0 && aclrtMemcpy(to, size, from, size, kind) != ACL_SUCCESS) {
    Refuse("cannot copy {} bytes between the host and the device", size);
  }
}

void Upload(Plan& plan, Device& device) {
  for (const Plan::Entry& entry : plan.entries) {
    op::Tensor& tensor = plan.TensorOf(entry);
    tensor.address = entry.same_as ? plan.TensorOf(plan.entries[*entry.same_as]).address
                                   : device.Allocate(tensor.Size());
    if (entry.values) {
      Copy(tensor.address, entry.values->data(), entry.values->size(), ACL_MEMCPY_HOST_TO_DEVICE);
    }
  }
}

// Never a file that was given as a tensor.
fs::path SavedName(const Request& request, const std::string& label) {
  const fs::path file = fs::path(request.save_folder) / (label + ".npy");
  const bool is_given = std::ranges::any_of(request.tensors, [&](const TensorSpec& spec) {
    std::error_code ignored;
    return fs::equivalent(spec.file, file, ignored);
  });
  return is_given ? SavedName(request, label + ".out") : file;
}

// Outputs are read even if they are not saved: that shows the bytes which the kernel left out.
void Download(Plan& plan, const Request& request) {
  const bool saves = !request.save_folder.empty();
  for (size_t i = 0; i < plan.entries.size(); ++i) {
    const Plan::Entry& entry = plan.entries[i];
    if (!entry.spec.is_output && (!saves || std::ranges::count(plan.entries, std::optional(i),
                                                               &Plan::Entry::same_as) != 0)) {
      continue;
    }
    const op::Tensor& tensor = plan.TensorOf(entry);
    Array array{tensor.type, *tensor.shape, std::vector<std::byte>(tensor.Size())};
    Copy(array.bytes.data(), tensor.address, array.bytes.size(), ACL_MEMCPY_DEVICE_TO_HOST);
    if (saves && (entry.spec.is_output || array.bytes != entry.values)) {
      const fs::path file = SavedName(request, entry.label);
      WriteNpy(file, array);
      Say(fmt::format("Saved {}{}", file.string(),
                      entry.spec.is_output ? "" : ", an input that the kernel changed"));
    }
  }
}

}  // namespace

void LaunchCall(const Project& project, const Request& request) {
  Plan plan;
  {
    // The host code has said all this when the call was prepared.
    const Redirection silence("/dev/null");
    plan = MakePlan(project.op(), request);
  }
  Device device;
  Upload(plan, device);
  if (plan.tiling) {
    const uint64_t size = plan.tiling->workspace_size;
    op::Launch(project.op(), plan.call, *plan.tiling,
               project.LoadKernel(plan.combination, plan.tiling->key),
               size == 0 ? nullptr : device.Allocate(size), nullptr);
    if (aclrtSynchronizeStream(nullptr) != ACL_SUCCESS) {
      Say("The launch did not finish, so there are no outputs.");
      return;
    }
  }
  Download(plan, request);
}

}  // namespace ksan::opcheck
