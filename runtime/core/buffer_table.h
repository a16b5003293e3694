// The buffers that a block has set up in its core's memories.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "runtime/abi/buffers.h"
#include "shadow/event.h"

namespace ksan::runtime {

// Its size is a power of two, which makes an id quick to check.
struct alignas(64) BufferEntry {
  KsanLocalTensor Whole(uint32_t id) const {
    return {static_cast<uint32_t>(shadow.bytes.begin), size, id, space};
  }

  shadow::Buffer shadow;
  KsanBufferKind kind = KSAN_PLACED_TENSOR;
  uint32_t space = KSAN_UB;
  uint32_t size = 0;
  int32_t tag = 0;
  bool is_free = false;  // In its queue's hands.
};

class BufferTable {
 public:
  void Clear() {
    entries_.assign(1, {});
    known_.clear();
    are_ends_aligned_ = true;
  }

  uint32_t Create(KsanBufferKind kind, uint32_t space, uint32_t address, uint32_t size,
                  shadow::PlaceId place) {
    // A loop may place the same tensor over and over, and those have no state.
    if (kind != KSAN_QUEUE_BUFFER) {
      const auto [known, is_new] =
          known_.try_emplace({place, space, address, size}, entries_.size());
      if (!is_new) {
        return known->second;
      }
    }
    constexpr std::array kDescriptions = {
        "queue buffer",       "TBuf",         "tensor from LocalMemAllocator",
        "hand-placed tensor", "stack buffer", "variable"};
    const uint64_t end = uint64_t{address} + (uint64_t{size} + 31) / 32 * 32;
    are_ends_aligned_ = are_ends_aligned_ && end % 32 == 0;
    entries_.push_back({.shadow = {{address, end}, kDescriptions[kind], place},
                        .kind = kind,
                        .space = space,
                        .size = size,
                        .is_free = kind == KSAN_QUEUE_BUFFER});
    return entries_.size() - 1;
  }

  // Null for 0, and for an id that this block was not given.
  BufferEntry* Find(uint32_t id) {
    return id != 0 && id < entries_.size() ? &entries_[id] : nullptr;
  }
  // For a raw pointer, which has no owner: a TPipe's buffer or a variable that `bytes` start in and
  // run out of, unless another buffer holds them all. Only recent ones count, so that the cost is
  // bounded.
  const shadow::Buffer* Straddled(shadow::Space space, shadow::Range bytes) const {
    constexpr size_t kRecent = 128;
    if (are_ends_aligned_ && bytes.begin / 32 == (bytes.end - 1) / 32) {
      return nullptr;
    }
    const shadow::Buffer* straddled = nullptr;
    for (const BufferEntry& entry : std::span(entries_).last(std::min(entries_.size(), kRecent))) {
      if (entry.space == Index(space) &&
          entry.shadow.bytes.Contains({bytes.begin, bytes.begin + 1})) {
        if (entry.shadow.bytes.Contains(bytes)) {
          return nullptr;
        }
        if (entry.kind == KSAN_QUEUE_BUFFER || entry.kind == KSAN_SCRATCH_BUFFER ||
            entry.kind == KSAN_VARIABLE) {
          straddled = &entry.shadow;
        }
      }
    }
    return straddled;
  }

  int32_t& TagOf(uint32_t id) { return entries_[Find(id) != nullptr ? id : 0].tag; }

 private:
  std::vector<BufferEntry> entries_{1};
  std::map<std::tuple<shadow::PlaceId, uint32_t, uint32_t, uint32_t>, uint32_t> known_;
  bool are_ends_aligned_ = true;
};

}  // namespace ksan::runtime
