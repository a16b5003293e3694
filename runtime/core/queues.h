// Queues, which hand buffers from one pipe to another with flags, and the event ids that they use.
#pragma once

#include <array>
#include <boost/container/small_vector.hpp>
#include <optional>
#include <vector>

#include "runtime/abi/buffers.h"
#include "runtime/core/pipes.h"

namespace ksan::runtime {

class Core;
struct BufferEntry;

class Queues {
 public:
  explicit Queues(Core& core) : core_(core) {}

  void Clear();

  uint32_t Create();
  void AddBuffer(uint32_t queue, uint32_t space, uint32_t address, uint32_t size);
  KsanLocalTensor Allocate(uint32_t queue);
  void Free(uint32_t buffer, KsanHandover handover);
  void Push(uint32_t queue, uint32_t depth, uint32_t buffer, KsanHandover handover);
  KsanLocalTensor Pop(uint32_t queue, uint32_t buffer, KsanHandover handover);
  uint32_t Length(uint32_t queue) const;
  bool HasIdleBuffer(uint32_t queue) const;
  void Settle(uint32_t queue);
  void Reset();

  uint32_t FetchEventId(Pipe from, Pipe to, bool reserve);
  void ReleaseEventId(Flag flag);
  bool WasHandedOut(Flag flag) const { return (IdsOf(flag).handed_out >> flag.id & 1) != 0; }

 private:
  struct Queued {
    uint32_t buffer;
    std::optional<Flag> flag;
  };
  // Its lists are inline, so that they share no cache line with another thread's core.
  struct alignas(2 * shadow::kCacheLine) Queue {
    std::vector<uint32_t> buffers;
    size_t next = 0;
    boost::container::small_vector<Queued, 2> queued;
  };
  struct EventIds {
    uint64_t reserved = 0;
    uint64_t handed_out = 0;
  };

  const EventIds& IdsOf(Flag flag) const { return ids_[Index(flag.from)][Index(flag.to)]; }
  bool Exists(uint32_t queue) const { return queue != 0 && queue < queues_.size(); }
  bool UsesMutexes() const;
  Queue& QueueFor(const char* call, uint32_t queue);
  BufferEntry& BufferFor(const char* call, uint32_t buffer);
  Flag ReleaseMutex(Pipe from, Pipe to, uint32_t buffer);
  void AcquireMutex(Flag flag);
  std::optional<Flag> Signal(uint32_t from, uint32_t to, uint32_t buffer);
  void Await(std::optional<Flag>& flag);
  // `how` may name {buffer} and {number}. It is formatted here, to keep the callers small.
  [[noreturn, gnu::cold]] void Misuse(const char* call, const char* how, const char* hint,
                                      const BufferEntry* buffer = nullptr, uint64_t number = 0);

  Core& core_;
  std::vector<Queue> queues_{1};
  boost::container::small_vector<std::optional<Flag>, 64> freed_flags_;  // By buffer.
  size_t first_unsettled_ = 1;  // The queues before it have been reset.
  std::array<std::array<EventIds, shadow::kPipeCount>, shadow::kPipeCount> ids_{};
};

}  // namespace ksan::runtime
