#include "runtime/core/queues.h"

#include <fmt/format.h>

#include <utility>

#include "runtime/core/core.h"
#include "runtime/device/advice.h"

namespace ksan::runtime {
namespace {

constexpr uint32_t kHighestId = 63;

// Ids past the eighth still count as reserved, but the hardware has only three bits for them.
Flag InHardware(Flag flag) { return {flag.from, flag.to, flag.id % Pipes::kEventIds}; }

[[gnu::noinline]] void ReportNoIdLeft(Core& core, Pipe from, Pipe to) {
  core.flag_check().ReportInvalidId(
      core.StampOf(from, "SET_FLAG"),
      fmt::format("all {} ids of {} are in use", Pipes::kEventIds, HardEventName(from, to)));
}

}  // namespace

void Queues::Clear() {
  queues_.resize(1);
  freed_flags_.clear();
  first_unsettled_ = 1;
  ids_ = {};
}

uint32_t Queues::Create() {
  queues_.emplace_back();
  return queues_.size() - 1;
}

void Queues::Misuse(const char* call, const char* how, const char* hint, const BufferEntry* buffer,
                    uint64_t number) {
  const std::string text =
      fmt::format(fmt::runtime(how), fmt::arg("number", number),
                  fmt::arg("buffer", buffer != nullptr ? buffer->shadow.description : ""));
  report::Finding finding{.kind = report::Kind::kQueueMisuse,
                          .notes = {{fmt::format("{} {}", call, text)}},
                          .hint = hint};
  if (buffer != nullptr) {
    const shadow::Findings& findings = core_.machine().shadow().findings();
    finding.notes.push_back(findings.NoteAt("the buffer was set up", buffer->shadow.created));
    if (buffer->is_free && buffer->shadow.released != 0) {
      finding.notes.push_back(findings.NoteAt("it was freed", buffer->shadow.released));
    }
  }
  core_.EndLaunch(std::move(finding), KSAN_KERNEL_FAULT, call);
}

Queues::Queue& Queues::QueueFor(const char* call, uint32_t queue) {
  if (!Exists(queue)) {
    Misuse(call, "on a queue that has no buffers", "call InitBuffer on the queue first");
  }
  return queues_[queue];
}

BufferEntry& Queues::BufferFor(const char* call, uint32_t buffer) {
  BufferEntry* entry = core_.buffers().Find(buffer);
  if (entry == nullptr) {
    Misuse(call, "of a tensor that has no buffer",
           "pass a tensor that AllocTensor or DeQue returned");
  }
  return *entry;
}

void Queues::AddBuffer(uint32_t queue, uint32_t space, uint32_t address, uint32_t size) {
  const uint32_t buffer =
      core_.buffers().Create(KSAN_QUEUE_BUFFER, space, address, size, core_.PlaceOf("InitBuffer"));
  QueueFor("InitBufHandle", queue).buffers.push_back(buffer);
  freed_flags_.resize(buffer + 1);
}

KsanLocalTensor Queues::Allocate(uint32_t id) {
  Queue& queue = QueueFor("AllocTensor", id);
  BufferEntry* entry = nullptr;
  for (size_t tried = 0; tried < queue.buffers.size(); ++tried) {
    const uint32_t buffer = queue.buffers[queue.next];
    queue.next = queue.next + 1 < queue.buffers.size() ? queue.next + 1 : 0;
    entry = core_.buffers().Find(buffer);
    if (std::exchange(entry->is_free, false)) {
      Await(freed_flags_[buffer]);
      return entry->Whole(buffer);
    }
  }
  Misuse("AllocTensor", "with none of the queue's {number} buffer(s) free",
         "call FreeTensor first, or give the queue more buffers in InitBuffer", entry,
         queue.buffers.size());
}

void Queues::Free(uint32_t buffer, KsanHandover handover) {
  BufferEntry& entry = BufferFor("FreeTensor", buffer);
  if (entry.kind != KSAN_QUEUE_BUFFER) {
    Misuse("FreeTensor", "of a {buffer}, which no queue handed out",
           "free only the tensors that AllocTensor returned", &entry);
  }
  if (entry.is_free) {
    Misuse("FreeTensor", "of a buffer that is already free", "free each tensor once", &entry);
  }
  entry.is_free = true;
  entry.shadow.released = core_.PlaceOf("FreeTensor");
  freed_flags_[buffer] = Signal(handover.consumer, handover.producer, buffer);
}

void Queues::Push(uint32_t id, uint32_t depth, uint32_t buffer, KsanHandover handover) {
  Queue& queue = QueueFor("EnQue", id);
  const BufferEntry& entry = BufferFor("EnQue", buffer);
  if (depth != 0 && queue.queued.size() >= depth) {
    Misuse("EnQue", "on a queue that already holds its depth of {number}",
           "call DeQue first, or raise the queue's depth", &entry, depth);
  }
  if (entry.is_free) {
    Misuse("EnQue", "of a buffer that has been freed", "free the tensor after its last use",
           &entry);
  }
  queue.queued.push_back({buffer, Signal(handover.producer, handover.consumer, buffer)});
}

KsanLocalTensor Queues::Pop(uint32_t id, uint32_t buffer, KsanHandover handover) {
  auto& queued = QueueFor("DeQue", id).queued;
  const auto found =
      buffer == 0 ? queued.begin() : std::ranges::find(queued, buffer, &Queued::buffer);
  if (found == queued.end()) {
    Misuse("DeQue", queued.empty() ? "of an empty queue" : "of a tensor that is not in the queue",
           "call EnQue first");
  }
  Queued taken = *found;
  if (queued.size() == 1) {
    queued.clear();
  } else {
    queued.erase(found);
  }
  // The wait's pipes are those of the DeQue, which need not be those of the EnQue.
  const auto from = core_.OwnPipe(handover.producer);
  const auto to = core_.OwnPipe(handover.consumer);
  if (taken.flag && from && to) {
    taken.flag = {*from, *to, taken.flag->id};
  }
  Await(taken.flag);
  return core_.buffers().Find(taken.buffer)->Whole(taken.buffer);
}

uint32_t Queues::Length(uint32_t queue) const {
  return Exists(queue) ? queues_[queue].queued.size() : 0;
}

bool Queues::HasIdleBuffer(uint32_t queue) const {
  return Exists(queue) && std::ranges::any_of(queues_[queue].buffers, [&](uint32_t buffer) {
           return core_.buffers().Find(buffer)->is_free;
         });
}

void Queues::Settle(uint32_t queue) {
  if (Exists(queue)) {
    for (const uint32_t buffer : queues_[queue].buffers) {
      Await(freed_flags_[buffer]);
    }
  }
}

void Queues::Reset() {
  for (; first_unsettled_ < queues_.size(); ++first_unsettled_) {
    Settle(first_unsettled_);
  }
  if (UsesMutexes()) {
    core_.Barrier(Pipe::kMte2);
    core_.Barrier(Pipe::kMte3);
  }
  for (auto& row : ids_) {
    for (EventIds& ids : row) {
      ids.reserved = 0;
    }
  }
}

bool Queues::UsesMutexes() const { return core_.rules().has_mutexes && !core_.is_cube(); }

[[gnu::noinline]] Flag Queues::ReleaseMutex(Pipe from, Pipe to, uint32_t buffer) {
  core_.mutexes().Release(from, Mutexes::kIds + buffer, core_.StampOf(from, "RLS_BUF"));
  return {from, to, Mutexes::kIds + buffer};
}

[[gnu::noinline]] void Queues::AcquireMutex(Flag flag) {
  core_.mutexes().Acquire(flag.to, flag.id, core_.StampOf(flag.to, "GET_BUF"));
}

[[gnu::always_inline]] inline std::optional<Flag> Queues::Signal(uint32_t from_number,
                                                                 uint32_t to_number,
                                                                 uint32_t buffer) {
  const auto from = core_.OwnPipe(from_number);
  const auto to = core_.OwnPipe(to_number);
  if (!from || !to) {
    return std::nullopt;
  }
  if (UsesMutexes()) {
    return ReleaseMutex(*from, *to, buffer);
  }
  const Flag flag{*from, *to, FetchEventId(*from, *to, true)};
  core_.SetFlag(InHardware(flag));
  return flag;
}

[[gnu::always_inline]] inline void Queues::Await(std::optional<Flag>& flag) {
  if (flag && UsesMutexes()) {
    AcquireMutex(*flag);
  } else if (flag) {
    core_.WaitFlag(InHardware(*flag));
    ReleaseEventId(*flag);
  }
  flag.reset();
}

uint32_t Queues::FetchEventId(Pipe from, Pipe to, bool reserve) {
  EventIds& ids = ids_[Index(from)][Index(to)];
  const uint32_t id = std::min<uint32_t>(std::countr_one(ids.reserved), kHighestId);
  if (id >= Pipes::kEventIds && core_.tools().synccheck) [[unlikely]] {
    ReportNoIdLeft(core_, from, to);
  }
  ids.handed_out |= uint64_t{1} << id;
  ids.reserved |= uint64_t{reserve} << id;
  return id;
}

void Queues::ReleaseEventId(Flag flag) {
  if (flag.id <= kHighestId) {
    ids_[Index(flag.from)][Index(flag.to)].reserved &= ~(uint64_t{1} << flag.id);
  }
}

}  // namespace ksan::runtime
