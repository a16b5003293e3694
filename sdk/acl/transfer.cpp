// Copies and memsets. The addresses, not `kind`, say which side is the device.
#include <fmt/core.h>

#include "runtime/abi/launch_data.h"
#include "sdk/acl/call.h"
#include "sdk/acl/capture.h"
#include "sdk/acl/context.h"
#include "sdk/acl/host_memory.h"
#include "sdk/acl/stream.h"

namespace ksan::acl {
namespace {

constexpr uint64_t kMaxWidth = 5'000'000;
constexpr uint64_t kMaxHeight = 5 << 20;

void RequireRoom(size_t count, size_t room, std::string_view parameter) {
  if (count > room) {
    throw Failure{ACL_ERROR_RT_PARAM_INVALID,
                  fmt::format("count is {}, more than {}, which is {}", count, parameter, room)};
  }
}

bool IsPageable(const void* address) {
  return ksan_is_device_address(address) == 0 && !IsPageLocked(address);
}

int DeviceSides(const KsanCopy& copy) {
  return ksan_is_device_address(copy.destination) + ksan_is_device_address(copy.source);
}

uint64_t Extent(const KsanCopy& copy, uint64_t pitch) {
  uint64_t extent = 0;
  Require(!__builtin_mul_overflow(copy.rows - 1, pitch, &extent) &&
              !__builtin_add_overflow(extent, copy.width, &extent),
          ACL_ERROR_INVALID_PARAM, "the rows run off the address space");
  return extent;
}

// Host memory may be freed between a capture and a run of its graph, so each run checks it again.
template <typename CheckHostMemory>
void RunOrCapture(const char* function, aclrtStream stream, const CheckHostMemory& check,
                  const Graph::Work& work) {
  const auto replay = [=](aclrtStream on) {
    check();
    work(on);
  };
  if (stream != KSAN_ON_HOST) {
    RequireOwnStream(stream);
  }
  if (!CaptureWork(stream, function, replay)) {
    work(stream);
  }
}

void Submit(const char* function, const KsanCopy& copy, aclrtMemcpyKind kind, aclrtStream stream) {
  const auto check = [=] {
    RequireWithinHostAllocation(function, "dst", copy.destination,
                                Extent(copy, copy.destination_pitch));
    RequireWithinHostAllocation(function, "src", copy.source, Extent(copy, copy.source_pitch));
  };
  check();
  RequireCurrentDevice();
  // A staged copy is done with its source on return, yet the host has not waited for the stream.
  const bool is_staged = stream != KSAN_ON_HOST && kind == ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE;
  const bool waits = stream != KSAN_ON_HOST && !is_staged &&
                     (IsPageable(copy.destination) || IsPageable(copy.source));
  if (stream == KSAN_ON_HOST) {
    RequireUnsafeCallAllowed();
  } else if (waits) {
    Require(!IsCapturing(stream), ACL_ERROR_RT_PARAM_INVALID,
            "a copy of pageable memory cannot be captured");
    RequireUnsafeCallAllowed(ACL_ERROR_RT_CAPTURE_MODE_BLOCK_ASYNC);
  } else if (is_staged && IsCapturing(stream)) {
    Refuse("ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE in a capture");
  }
  RunOrCapture(function, stream, check,
               [=](aclrtStream on) { Check(ksan_copy(function, &copy, on)); });
  if (waits) {
    AwaitStream(stream);
  } else if (is_staged) {
    ksan_run_held_work();
  }
}

aclError Copy(const char* function, void* destination, size_t room, const void* source,
              size_t count, aclrtMemcpyKind kind, aclrtStream stream) {
  return Call(function, [&] {
    if (count == 0) {
      return;
    }
    RequireNotNull(destination, "dst");
    RequireNotNull(source, "src");
    Require(static_cast<uint32_t>(kind) <= ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE,
            ACL_ERROR_INVALID_PARAM, "this call does not take that kind of copy");
    RequireRoom(count, room, "destMax");
    const KsanCopy copy = {destination, source, count, 1, count, count};
    Require(stream == KSAN_ON_HOST || (kind != ACL_MEMCPY_HOST_TO_HOST && DeviceSides(copy) != 0),
            ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "a stream cannot copy from host to host");
    Submit(function, copy, kind, stream);
  });
}

aclError CopyRows(const char* function, const KsanCopy& copy, aclrtMemcpyKind kind,
                  aclrtStream stream) {
  return Call(function, [&] {
    if (copy.width == 0 || copy.rows == 0) {
      return;
    }
    RequireNotNull(copy.destination, "dst");
    RequireNotNull(copy.source, "src");
    const bool queued = stream != KSAN_ON_HOST;
    Require(kind == ACL_MEMCPY_HOST_TO_DEVICE || kind == ACL_MEMCPY_DEVICE_TO_HOST ||
                kind == ACL_MEMCPY_DEFAULT || kind == ACL_MEMCPY_DEVICE_TO_DEVICE,
            ACL_ERROR_INVALID_PARAM, "this kind of copy has no 2D form");
    Require(copy.width <= copy.destination_pitch && copy.width <= copy.source_pitch,
            ACL_ERROR_INVALID_PARAM, "width is more than dpitch or spitch");
    Require(copy.width <= kMaxWidth && copy.rows <= kMaxHeight, ACL_ERROR_RT_PARAM_INVALID,
            "width is more than 5000000, or height more than 5242880");
    Require(queued || kind != ACL_MEMCPY_DEVICE_TO_DEVICE, ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
            "only a stream copies rows within the device");
    Require(DeviceSides(copy) == 1 || (queued && DeviceSides(copy) == 2),
            ACL_ERROR_RT_PARAM_INVALID, "dst and src lie on the same side");
    Submit(function, copy, kind, stream);
  });
}

aclError Fill(const char* function, void* destination, size_t room, int32_t value, size_t count,
              aclrtStream stream) {
  return Call(function, [&] {
    if (count == 0) {
      return;
    }
    RequireNotNull(destination, "devPtr");
    RequireRoom(count, room, "maxCount");
    const auto check = [=] { RequireWithinHostAllocation(function, "devPtr", destination, count); };
    check();
    RequireCurrentDevice();
    if (stream == KSAN_ON_HOST) {
      RequireUnsafeCallAllowed();
    }
    RunOrCapture(function, stream, check, [=](aclrtStream on) {
      Check(ksan_fill(function, destination, static_cast<uint8_t>(value), count, on));
    });
  });
}

}  // namespace

ACL_API aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count,
                             aclrtMemcpyKind kind) {
  return Copy(__func__, dst, destMax, src, count, kind, KSAN_ON_HOST);
}

ACL_API aclError aclrtMemcpyAsync(void* dst, size_t destMax, const void* src, size_t count,
                                  aclrtMemcpyKind kind, aclrtStream stream) {
  return Copy(__func__, dst, destMax, src, count, kind, stream);
}

ACL_API aclError aclrtMemcpy2d(void* dst, size_t dpitch, const void* src, size_t spitch,
                               size_t width, size_t height, aclrtMemcpyKind kind) {
  return CopyRows(__func__, {dst, src, width, height, dpitch, spitch}, kind, KSAN_ON_HOST);
}

ACL_API aclError aclrtMemcpy2dAsync(void* dst, size_t dpitch, const void* src, size_t spitch,
                                    size_t width, size_t height, aclrtMemcpyKind kind,
                                    aclrtStream stream) {
  return CopyRows(__func__, {dst, src, width, height, dpitch, spitch}, kind, stream);
}

ACL_API aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count) {
  return Fill(__func__, devPtr, maxCount, value, count, KSAN_ON_HOST);
}

ACL_API aclError aclrtMemsetAsync(void* devPtr, size_t maxCount, int32_t value, size_t count,
                                  aclrtStream stream) {
  return Fill(__func__, devPtr, maxCount, value, count, stream);
}

}  // namespace ksan::acl
