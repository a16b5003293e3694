// Which of the tensors, scalars, arrays and lists of acl_meta.h exist.
#pragma once

#include <memory>
#include <string_view>

namespace ksan::op {

void AdoptHandle(std::shared_ptr<const void> object);
bool IsLive(const void* handle);

// These two throw an Error, which speaks of `name`, unless the handle is live or null.
void RequireLive(const void* handle, std::string_view name);
void RetireHandle(const void* handle, std::string_view name);

}  // namespace ksan::op
