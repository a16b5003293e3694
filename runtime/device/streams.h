// Streams and events. Work runs as it is submitted, so they hold only what it is ordered after.
#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "runtime/abi/host.h"
#include "shadow/order/task_order.h"

namespace ksan::runtime {

struct Context {
  int32_t device = 0;
  uint64_t number = 0;

  auto operator<=>(const Context&) const = default;
};

struct Stream {
  shadow::TaskOrder::Task identity;
  Context owner;
  bool is_abandoned = false;  // Its handle is gone, but nothing has waited for its work.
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
  void* CreateStream(Context owner) {
    // Clocks have an entry for each number, so those of finished streams are used again.
    uint32_t number = streams_.size();
    if (!free_numbers_.empty()) {
      number = free_numbers_.extract(free_numbers_.begin()).value();
    }
    void* handle = NewHandle();
    streams_[handle] = {.identity = {number, owner.device}, .owner = owner};
    return handle;
  }

  // A null handle is the context's default stream. Returns null for an unknown one.
  Stream* FindStream(void* handle, Context context) {
    if (handle == nullptr) {
      void*& made = defaults_[context];
      handle = made = made != nullptr ? made : CreateStream(context);
    }
    Stream* stream = Find(streams_, handle);
    return stream != nullptr && !stream->is_abandoned ? stream : nullptr;
  }

  // A device has a default stream even before it is used.
  size_t CountOn(int32_t device) const {
    const auto is_counted = [=](const auto& entry) {
      return entry.second.owner.device == device && !entry.second.is_abandoned;
    };
    return std::ranges::count_if(streams_, is_counted) + (defaults_.contains({device, 0}) ? 0 : 1);
  }

  void DestroyStream(void* handle) {
    free_numbers_.insert(streams_.extract(handle).mapped().identity.stream);
  }

  void DestroyStreamsOf(Context context) {
    defaults_.erase(context);
    for (auto entry = streams_.begin(); entry != streams_.end();) {
      if (const auto& [handle, stream] = *entry++; stream.owner == context) {
        DestroyStream(handle);
      }
    }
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
  std::map<Context, void*> defaults_;
  std::set<uint32_t> free_numbers_;
  uintptr_t last_handle_ = 0x5700000;
};

}  // namespace ksan::runtime
