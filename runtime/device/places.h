// Numbers each operation and call stack that is met, so that an access can keep both in one word.
#pragma once

#include <array>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "report/finding.h"
#include "shadow/footprint.h"
#include "shadow/stamp.h"

// The linker's marks for the start of the runtime and the end of its code.
extern "C" __attribute__((visibility("hidden"))) const char __ehdr_start[], __etext[];

namespace ksan::runtime {

inline bool IsInRuntime(uintptr_t pc) {
  return pc >= reinterpret_cast<uintptr_t>(__ehdr_start) &&
         pc < reinterpret_cast<uintptr_t>(__etext);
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

  // The kernel code that has called the runtime on `stack`. `operation` is known by its address.
  [[gnu::always_inline]] shadow::PlaceId InKernel(const char* operation, shadow::Range stack) {
    const auto frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    uint64_t hash = Mix(0, reinterpret_cast<uintptr_t>(operation));
    WalkFrames(frame, stack, [&](uintptr_t pc) { hash = Mix(hash, pc); });
    const Recent& recent = recent_[hash % recent_.size()];
    return recent.hash == hash ? recent.place : InternFrames(hash, operation, frame, stack);
  }

  // The host code that has called the runtime. A signal handler gives the pc that faulted.
  shadow::PlaceId OnHost(const char* operation, uintptr_t faulting_pc = 0);
  shadow::PlaceId Intern(const char* operation, std::span<const uintptr_t> pcs);

  // Call when code is unloaded, since other code may come to have its addresses.
  void ForgetAddresses();

  const std::string& OperationOf(shadow::PlaceId id) const { return places_[id].operation; }
  const report::Stack& StackOf(shadow::PlaceId id) const { return places_[id].stack; }

  // A call that another core carries out.
  void MarkServed(shadow::PlaceId id) { places_[id].is_served = true; }
  bool IsServed(shadow::PlaceId id) const { return places_[id].is_served; }

 private:
  struct Place {
    std::string operation;
    report::Stack stack;
    bool is_served = false;
  };
  struct Recent {
    uint64_t hash = 0;
    shadow::PlaceId place = 0;
  };

  // Places are told apart by 64 bits of hash alone.
  static uint64_t Mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
  }

  shadow::PlaceId InternFrames(uint64_t hash, const char* operation, uintptr_t frame,
                               shadow::Range stack);

  std::vector<Place> places_{1};
  std::unordered_map<uint64_t, shadow::PlaceId> by_hash_;
  std::array<Recent, 4096> recent_{};
};

}  // namespace ksan::runtime
