// Streams and events. Work runs as it is submitted, so they hold only what it is ordered after.
#pragma once

#include <map>
#include <set>

#include "runtime/abi/host.h"
#include "shadow/order/task_order.h"

namespace ksan::runtime {

struct Stream {
  shadow::TaskOrder::Task identity;
  shadow::StreamClock clock;
  KsanStatus failure = KSAN_OK;  // The first since the last synchronisation.
};

struct StreamEvent {
  shadow::StreamClock clock;
  uint64_t recorded_at = 0;
};

// Handles are never reused, so that a stale one is always known as such.
class Streams {
 public:
  void* CreateStream(int32_t device) {
    // Clocks have an entry for each number, so those of finished streams are used again.
    uint32_t number = streams_.size();
    if (!free_numbers_.empty()) {
      number = free_numbers_.extract(free_numbers_.begin()).value();
    }
    void* handle = NewHandle();
    streams_[handle].identity = {number, device};
    return handle;
  }

  // A null handle is the device's default stream. Returns null for an unknown one.
  Stream* FindStream(void* handle, int32_t device) {
    if (handle == nullptr) {
      void*& made = defaults_[device];
      handle = made = made != nullptr ? made : CreateStream(device);
    }
    return Find(streams_, handle);
  }

  void DestroyStream(void* handle) {
    free_numbers_.insert(streams_.extract(handle).mapped().identity.stream);
  }

  template <typename Visit>
  void ForEachStream(Visit&& visit) {
    for (auto& [handle, stream] : streams_) {
      visit(stream);
    }
  }

  void* CreateEvent() { return events_.try_emplace(NewHandle()).first->first; }
  StreamEvent* FindEvent(void* handle) { return Find(events_, handle); }
  bool DestroyEvent(void* handle) { return events_.erase(handle) != 0; }

 private:
  template <typename T>
  static T* Find(std::map<void*, T>& objects, void* handle) {
    const auto found = objects.find(handle);
    return found != objects.end() ? &found->second : nullptr;
  }

  void* NewHandle() { return reinterpret_cast<void*>(last_handle_ += 16); }

  std::map<void*, Stream> streams_;
  std::map<void*, StreamEvent> events_;
  std::map<int32_t, void*> defaults_;
  std::set<uint32_t> free_numbers_;
  uintptr_t last_handle_ = 0x5700000;
};

}  // namespace ksan::runtime
