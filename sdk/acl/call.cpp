#include "sdk/acl/call.h"

#include <fmt/core.h>

#include <array>
#include <cstring>
#include <utility>

namespace ksan::acl {
namespace {

// Plain arrays, since ACL may be called after a thread's other variables are destroyed.
using Text = std::array<char, 2048>;
thread_local Text pending_text;
thread_local Text returned_text;
thread_local aclError last_error = ACL_SUCCESS;

aclError LastError(const char* function, aclrtLastErrLevel level) {
  if (level != ACL_RT_THREAD_LEVEL) {
    return Remember(function, {ACL_ERROR_INVALID_PARAM, "level is not ACL_RT_THREAD_LEVEL"});
  }
  return last_error;
}

}  // namespace

aclError Remember(const char* function, const Failure& failure) {
  const std::string text = fmt::format("{} failed with {}: {}\n{}", function, failure.code,
                                       failure.reason, pending_text.data());
  pending_text = {};
  text.copy(pending_text.data(), pending_text.size() - 1);
  last_error = failure.code;
  return failure.code;
}

void Fail(aclError code, std::string_view reason) { throw Failure{code, std::string(reason)}; }

void Require(bool condition, aclError code, std::string_view reason) {
  if (!condition) {
    Fail(code, reason);
  }
}

void RequireTimeout(int32_t milliseconds) {
  Require(milliseconds == -1 || milliseconds > 0, ACL_ERROR_RT_PARAM_INVALID,
          "timeout is neither -1 nor above 0");
}

void Check(KsanStatus status) {
  switch (status) {
    case KSAN_OK:
      return;
    case KSAN_INVALID_ARGUMENT:
      throw Failure{ACL_ERROR_RT_PARAM_INVALID, "an address or a size is not valid for this call"};
    case KSAN_INVALID_HANDLE:
      throw Failure{ACL_ERROR_RT_INVALID_HANDLE,
                    "the stream or event was never created, or has been destroyed"};
    case KSAN_FOREIGN_STREAM:
      throw Failure{ACL_ERROR_RT_STREAM_CONTEXT,
                    "the stream belongs to another context or device than the thread's"};
    case KSAN_OUT_OF_STREAMS:
      throw Failure{ACL_ERROR_RT_NO_STREAM_RESOURCE, "the device has no stream left"};
    case KSAN_OUT_OF_MEMORY:
      throw Failure{ACL_ERROR_RT_MEMORY_ALLOCATION, "the device is out of memory"};
    case KSAN_KERNEL_FAULT:
      throw Failure{ACL_ERROR_RT_VECTOR_CORE_EXCEPTION, "a kernel was ended by a fault"};
    case KSAN_KERNEL_TRAP:
      throw Failure{ACL_ERROR_RT_VECTOR_CORE_TRAP_EXCEPTION,
                    "a kernel trapped or failed an assertion"};
    case KSAN_KERNEL_DEADLOCK:
      throw Failure{ACL_ERROR_RT_VECTOR_CORE_TIMEOUT, "a kernel locked up"};
    case KSAN_KERNEL_UNSUPPORTED:
      throw Failure{ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                    "a kernel used something that ksan does not model"};
  }
}

void Refuse(const std::string& feature) {
  ksan_host_unsupported(feature.c_str());
  throw Failure{ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "ksan does not model " + feature};
}

ACL_API const char* aclGetRecentErrMsg() {
  returned_text = std::exchange(pending_text, {});
  return returned_text[0] != '\0' ? returned_text.data() : nullptr;
}

ACL_API aclError aclrtPeekAtLastError(aclrtLastErrLevel level) {
  return LastError(__func__, level);
}

ACL_API aclError aclrtGetLastError(aclrtLastErrLevel level) {
  const aclError error = LastError(__func__, level);
  last_error = ACL_SUCCESS;
  return error;
}

}  // namespace ksan::acl
