// Numbers each operation and call stack that is met, so that an access can keep both in one word.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "report/finding.h"
#include "shadow/footprint.h"
#include "shadow/stamp.h"

// The linker's marks for the start of the runtime and the end of its code.
extern "C" __attribute__((visibility("hidden"))) const char __ehdr_start[], _etext[];

namespace ksan::runtime {

inline bool IsInRuntime(uintptr_t pc) {
  return pc >= reinterpret_cast<uintptr_t>(__ehdr_start) &&
         pc < reinterpret_cast<uintptr_t>(_etext);
}

class Places {
 public:
  // Follows frame pointers from `frame` for as long as they stay within `stack`.
  template <typename Visit>
  [[gnu::always_inline]] static void WalkFrames(uintptr_t frame, shadow::Range stack,
                                                Visit&& visit) {
    while (frame >= stack.begin && frame < stack.end) {
      const auto* record = reinterpret_cast<const uintptr_t*>(frame);
      if (!IsInRuntime(record[1])) {
        visit(record[1] - 1);  // Inside the call, which the return address may not be.
      }
      stack.begin = frame + 1;
      frame = record[0];
    }
  }

  // The host code that has called the runtime. A signal handler gives the pc that faulted.
  shadow::PlaceId OnHost(const char* operation, uintptr_t faulting_pc = 0);
  shadow::PlaceId Intern(const char* operation, std::span<const uintptr_t> pcs);

  // Call when code is unloaded, since other code may come to have its addresses.
  void ForgetAddresses();

  const std::string& OperationOf(shadow::PlaceId id) const { return At(id).operation; }
  const report::Stack& StackOf(shadow::PlaceId id) const { return At(id).stack; }

  // A call that another core carries out.
  void MarkServed(shadow::PlaceId id) { At(id).is_served = true; }
  bool IsServed(shadow::PlaceId id) const { return At(id).is_served; }

  // Places are told apart by 64 bits of hash alone.
  uint64_t HashOf(const char* operation) const {
    return Mix(seed_, reinterpret_cast<uintptr_t>(operation));
  }
  static uint64_t Mix(uint64_t hash, uint64_t value) {
    return std::rotl((hash ^ value) * 0x9e3779b97f4a7c15, 29);
  }

 private:
  struct Place {
    std::string operation;
    report::Stack stack;
    mutable std::atomic<bool> is_served = false;
  };

  const Place& At(shadow::PlaceId id) const {
    const std::scoped_lock lock(mutex_);
    return places_[id];
  }

  uint64_t seed_ = 0;
  mutable std::mutex mutex_;
  std::deque<Place> places_{1};
  std::unordered_map<uint64_t, shadow::PlaceId> by_hash_;
};

// One core's way to its places, which needs no lock for one that it has met.
class RecentPlaces {
 public:
  explicit RecentPlaces(Places& places) : places_(places) {}

  // The kernel code that has called the runtime on `stack`. `operation` is known by its address.
  [[gnu::always_inline]] shadow::PlaceId InKernel(const char* operation, shadow::Range stack) {
    const auto frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    const uint64_t hash = HashOf(operation, frame, stack);
    const Recent& recent = recent_[hash % recent_.size()];
    return recent.hash == hash ? recent.place : InternFrames(hash, operation, frame, stack);
  }

 private:
  struct Recent {
    uint64_t hash = 0;
    shadow::PlaceId place = 0;
  };

  // It takes in the runtime's frames too, which is quicker than telling them apart.
  uint64_t HashOf(const char* operation, uintptr_t frame, shadow::Range stack) const {
    uint64_t hash = places_.HashOf(operation);
    for (uintptr_t below = stack.begin; frame > below && frame < stack.end;) {
      const auto* record = reinterpret_cast<const uintptr_t*>(frame);
      hash = Places::Mix(hash, record[1]);
      below = std::exchange(frame, record[0]);
    }
    return hash;
  }
  [[gnu::cold]] shadow::PlaceId InternFrames(uint64_t hash, const char* operation, uintptr_t frame,
                                             shadow::Range stack);

  Places& places_;
  std::array<Recent, 2048> recent_{};
};

}  // namespace ksan::runtime
