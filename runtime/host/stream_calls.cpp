// The C interface to devices, streams and events.
#include <chrono>
#include <utility>

#include "runtime/abi/compiler.h"
#include "runtime/abi/launch_data.h"
#include "runtime/host/process.h"

namespace ksan::runtime {
namespace {

constexpr size_t kMostStreamsOfDevice = 1984;

KsanStatus Synchronize(const HostLock& lock, Stream& stream) {
  lock.held_tasks().Finish(stream);
  lock.machine().shadow().tasks().HostWaitedFor(stream.clock);
  return std::exchange(stream.failure, KSAN_OK);
}

// Has the stream call use(event, stream), if both handles are known.
template <typename Use>
KsanStatus SubmitWithEvent(void* event_handle, void* stream_handle, bool waits, Use use) {
  const HostLock lock;
  StreamEvent* event = lock.machine().streams().FindEvent(event_handle);
  Stream* stream = lock.FindStream(stream_handle);
  if (event == nullptr || stream == nullptr) {
    return KSAN_INVALID_HANDLE;
  }
  lock.held_tasks().Submit({stream, [=] { use(*event, *stream); }, event, waits});
  return KSAN_OK;
}

// Null for an unknown handle.
const StreamEvent* SettledEvent(const HostLock& lock, void* handle) {
  const StreamEvent* event = lock.machine().streams().FindEvent(handle);
  if (event != nullptr) {
    lock.held_tasks().FinishUsesOf(event);
  }
  return event;
}

}  // namespace
}  // namespace ksan::runtime

using namespace ksan::runtime;

const KsanChip* ksan_chip() { return &HostLock().machine().chip(); }

void ksan_built_for(uint32_t arch) { HostLock().machine().AdoptArch(arch); }

void ksan_select_device(int32_t device) { HostLock::context() = {device, 0}; }

void ksan_select_context(uint64_t context) { HostLock::context().number = context; }

void ksan_context_destroy(int32_t device, uint64_t context) {
  const HostLock lock;
  const Context ended{device, context};
  lock.machine().streams().ForEachStream([&](Stream& stream) {
    if (stream.owner == ended) {
      Synchronize(lock, stream);
    }
  });
  lock.machine().streams().DestroyStreamsOf(ended);
}

void ksan_host_unsupported(const char* name) {
  const HostLock lock;
  Machine& machine = lock.machine();
  const auto by = machine.BeginCall("", HostLock::device(), nullptr);
  machine.Refuse({.kind = ksan::report::Kind::kUnsupported,
                  .level = ksan::report::Level::kUnsupported,
                  .subject = name,
                  .sites = {machine.shadow().findings().SiteOf(by)}});
}

KsanStatus ksan_stream_create(void** stream) {
  const HostLock lock;
  Streams& streams = lock.machine().streams();
  if (streams.CountOn(HostLock::device()) >= kMostStreamsOfDevice) {
    return KSAN_OUT_OF_STREAMS;
  }
  *stream = streams.CreateStream(HostLock::context());
  return KSAN_OK;
}

KsanStatus ksan_stream_destroy(void* handle) {
  const HostLock lock;
  Stream* stream = handle != nullptr ? lock.FindStream(handle) : nullptr;
  if (stream == nullptr) {
    return KSAN_INVALID_HANDLE;
  }
  Synchronize(lock, *stream);
  lock.machine().streams().DestroyStream(handle);
  return KSAN_OK;
}

KsanStatus ksan_stream_abandon(void* handle) {
  const HostLock lock;
  Stream* stream = handle != nullptr ? lock.FindStream(handle) : nullptr;
  if (stream == nullptr) {
    return KSAN_INVALID_HANDLE;
  }
  lock.held_tasks().Finish(*stream);
  // A stream that took over its number would seem to come after its work.
  if (lock.machine().shadow().tasks().host().Covers(stream->clock)) {
    lock.machine().streams().DestroyStream(handle);
  } else {
    stream->is_abandoned = true;
  }
  return KSAN_OK;
}

KsanStatus ksan_stream_check_owner(void* handle) {
  const HostLock lock;
  const Stream* stream = lock.FindStream(handle);
  if (stream == nullptr) {
    return KSAN_INVALID_HANDLE;
  }
  return stream->owner == HostLock::context() ? KSAN_OK : KSAN_FOREIGN_STREAM;
}

KsanStatus ksan_stream_synchronize(void* handle) {
  const HostLock lock;
  Stream* stream = lock.FindStream(handle);
  return stream != nullptr ? Synchronize(lock, *stream) : KSAN_INVALID_HANDLE;
}

KsanStatus ksan_device_synchronize() {
  const HostLock lock;
  lock.held_tasks().FinishAll();
  KsanStatus first_failure = KSAN_OK;
  lock.machine().streams().ForEachStream([&](Stream& stream) {
    if (stream.identity.device == HostLock::device()) {
      const KsanStatus status = Synchronize(lock, stream);
      first_failure = first_failure != KSAN_OK ? first_failure : status;
    }
  });
  return first_failure;
}

KsanStatus ksan_stream_wait(void* stream, void* event) {
  return SubmitWithEvent(event, stream, true, [](StreamEvent& awaited, Stream& waiter) {
    waiter.clock.Join(awaited.clock);
  });
}

KsanStatus ksan_event_create(void** event) {
  *event = HostLock().machine().streams().CreateEvent();
  return KSAN_OK;
}

KsanStatus ksan_event_destroy(void* event) {
  const HostLock lock;
  SettledEvent(lock, event);
  return lock.machine().streams().DestroyEvent(event) ? KSAN_OK : KSAN_INVALID_HANDLE;
}

KsanStatus ksan_event_record(void* event, void* stream) {
  return SubmitWithEvent(event, stream, false, [](StreamEvent& recorded, Stream& recorder) {
    const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
    recorded = {recorder.clock, static_cast<uint64_t>(now.count())};
  });
}

KsanStatus ksan_event_reset(void* event, void* stream) {
  return SubmitWithEvent(event, stream, false, [](StreamEvent& reset, Stream&) { reset = {}; });
}

KsanStatus ksan_event_synchronize(void* event) {
  const HostLock lock;
  const StreamEvent* awaited = SettledEvent(lock, event);
  if (awaited == nullptr) {
    return KSAN_INVALID_HANDLE;
  }
  lock.machine().shadow().tasks().HostWaitedFor(awaited->clock);
  return KSAN_OK;
}

KsanStatus ksan_event_time(void* event, uint64_t* nanoseconds) {
  const HostLock lock;
  const StreamEvent* timed = SettledEvent(lock, event);
  if (timed == nullptr) {
    return KSAN_INVALID_HANDLE;
  }
  *nanoseconds = timed->recorded_at;
  return KSAN_OK;
}

void ksan_run_held_work() { HostLock().held_tasks().FinishAll(); }
