// What every ACL function does with a failure: an error code for the caller, and a text for
// aclGetRecentErrMsg.
#pragma once

#include <new>
#include <string>
#include <string_view>

#include "acl/acl.h"
#include "runtime/abi/host.h"

namespace ksan::acl {

struct Failure {
  aclError code;
  std::string reason;
};

aclError Remember(const char* function, const Failure& failure);

// Runs the body of an ACL function, which fails by throwing a Failure.
template <typename Body>
aclError Call(const char* function, const Body& body) noexcept {
  try {
    body();
    return ACL_SUCCESS;
  } catch (const Failure& failure) {
    return Remember(function, failure);
  } catch (const std::bad_alloc&) {
    return Remember(function, {ACL_ERROR_BAD_ALLOC, "the host is out of memory"});
  }
}

[[noreturn]] void Fail(aclError code, std::string_view reason);
void Require(bool condition, aclError code, std::string_view reason);

template <typename T>
void RequireNotNull(T* pointer, std::string_view parameter) {
  if (pointer == nullptr) {
    Fail(ACL_ERROR_INVALID_PARAM, std::string(parameter) + " is null");
  }
}

void RequireTimeout(int32_t milliseconds);
// Turns what the runtime answered into a Failure.
void Check(KsanStatus status);
// Also tells ksan that the check is incomplete.
[[noreturn]] void Refuse(const std::string& feature);

// For state that must still be there when a program's static destructors call ACL.
template <typename T>
T& Lasting() {
  static T& instance = *new T;
  return instance;
}

}  // namespace ksan::acl
