#include "sdk/operator/aclnn_handles.h"

#include <deque>
#include <mutex>
#include <unordered_map>

#include "sdk/acl/call.h"
#include "sdk/operator/error.h"

namespace ksan::op {
namespace {

// Destroyed objects are kept for a while, or the next one would take a stale handle's address.
constexpr size_t kMostRetired = 4096;

struct Handles {
  std::mutex mutex;
  std::unordered_map<const void*, std::shared_ptr<const void>> live;
  std::deque<std::shared_ptr<const void>> retired;
};

[[noreturn]] void FailAsStale(std::string_view name) {
  throw Error(ACLNN_ERR_PARAM_INVALID, "{} was never made, or has been destroyed", name);
}

}  // namespace

void AdoptHandle(std::shared_ptr<const void> object) {
  auto& handles = acl::Lasting<Handles>();
  const std::scoped_lock lock(handles.mutex);
  const void* handle = object.get();
  handles.live.emplace(handle, std::move(object));
}

bool IsLive(const void* handle) {
  auto& handles = acl::Lasting<Handles>();
  const std::scoped_lock lock(handles.mutex);
  return handles.live.contains(handle);
}

void RequireLive(const void* handle, std::string_view name) {
  if (handle != nullptr && !IsLive(handle)) {
    FailAsStale(name);
  }
}

void RetireHandle(const void* handle, std::string_view name) {
  if (handle == nullptr) {
    return;
  }
  auto& handles = acl::Lasting<Handles>();
  const std::scoped_lock lock(handles.mutex);
  auto node = handles.live.extract(handle);
  if (node.empty()) {
    FailAsStale(name);
  }
  handles.retired.push_back(std::move(node.mapped()));
  if (handles.retired.size() > kMostRetired) {
    handles.retired.pop_front();
  }
}

}  // namespace ksan::op
