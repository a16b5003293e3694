#include "runtime/matmul/connection.h"

#include "runtime/core/publish.h"

#include "runtime/abi/copy.h"
#include "runtime/costs/computation.h"
#include "runtime/matmul/server.h"

namespace ksan::runtime::matmul {
namespace {

using shadow::Footprint;
using shadow::Range;
using shadow::Space;

// The system workspace begins with each vector core's ring of messages. The rest of its 16 MiB
// holds the tensors that pass between UB and the cube core.
constexpr uint64_t kMessageBytes = 128;
constexpr uint64_t kRingBytes = 16 << 10;
constexpr uint64_t kAllRingsBytes = 1 << 20;
constexpr uint64_t kStagingBytes = 320 << 10;

}  // namespace

Connection::Connection(Core& core, uint64_t workspace)
    : core_(core),
      mailbox_(BlockState::Of(core).mailboxes[core.subblock_index()]),
      is_sent_{Pipe::kMte3, Pipe::kS,
               core.queues().FetchEventId(Pipe::kMte3, Pipe::kS, true) % Pipes::kEventIds} {
  core.SetFlag(is_sent_);
  if (core.shape().cube_cores == 0) {
    core.InvalidParameter("a Matmul needs a kernel with cube cores");
  }
  const uint64_t number = core.block_index() * 2 + core.subblock_index();
  staging_.begin = next_slot_ = workspace + kAllRingsBytes + number * kStagingBytes;
  staging_.end = staging_.begin + kStagingBytes;
  // The library takes back its slots through counters in GM, which are not modelled.
  core.Exempt(staging_);
  if (workspace == 0) {
    core.InvalidParameter(
        "the system workspace is null; mark the kernel's parameter __kfc_workspace__, or call "
        "SetSysWorkspace");
    return;
  }
  messages_ = {workspace + number * kRingBytes, workspace + (number + 1) * kRingBytes};
}

void Connection::Deliver(Pipe pipe, Message message) {
  message.place = core_.PlaceOf("");
  core_.machine().places().MarkServed(message.place);
  Publish(core_, pipe, "SEND_MESSAGE", 0, [this, message](const shadow::Snapshot& known) {
    mailbox_.push_back(message);
    mailbox_.back().known = known;
  });
}

void Connection::Post(Message message) {
  const Scope scope(core_, "Matmul");
  core_.WaitFlag(is_sent_);
  // The message is put together at the very end of UB.
  const uint64_t end = core_.machine().chip().memory_size[KSAN_UB];
  const Range in_ub = {end - kMessageBytes, end};
  std::memset(core_.AccessScalar(Space::kUb, in_ub, 1, shadow::Mode::kWrite, false), 0,
              kMessageBytes);
  Handshake(core_, Pipe::kS, Pipe::kMte3);
  core_.Barrier(Pipe::kMte3);
  if (!messages_.empty()) {
    const uint64_t to = messages_.begin + posted_++ * kMessageBytes % kRingBytes;
    // Not ksan_copy_out, which would follow the kernel's atomic mode.
    core_.Issue(Pipe::kMte3, "", [in_ub, to](Execution& execution) {
      const std::byte* from =
          execution.Read(Space::kUb, Footprint::Dense(in_ub.begin, kMessageBytes), 1);
      std::memcpy(execution.Write(Space::kGm, Footprint::Dense(to, kMessageBytes), 1), from,
                  kMessageBytes);
    });
  }
  Deliver(Pipe::kMte3, std::move(message));
  core_.SetFlag(is_sent_);
}

void Connection::Close() {
  core_.WaitFlag(is_sent_);
  core_.queues().ReleaseEventId(is_sent_);
  is_open_ = false;
  Deliver(Pipe::kS, {[](Server& server) { server.Disconnect(); }});
}

// Goes round the area, so that a slot is reused as late as may be.
Connection::Slot Connection::Allocate(uint64_t bytes) {
  bytes = RoundUp(bytes, kFractalBytes);
  const auto find_from = [&](uint64_t begin) -> std::optional<Range> {
    std::erase_if(slots_, [](const auto& slot) { return slot.expired(); });
    for (Range range = {begin, begin + bytes}; range.end <= staging_.end;) {
      const auto taken = std::ranges::find_if(
          slots_, [&](const auto& slot) { return slot.lock()->Overlaps(range); });
      if (taken == slots_.end()) {
        return range;
      }
      range = {taken->lock()->end, taken->lock()->end + bytes};
    }
    return std::nullopt;
  };
  std::optional<Range> found;
  const auto has_found = [&] {
    found = find_from(next_slot_);
    found = found ? found : find_from(staging_.begin);
    return found.has_value();
  };
  if (!has_found()) {
    core_.scheduler().WaitUntil(core_.StampOf(Pipe::kS, ""),
                                [&] { return has_found() || mailbox_.empty(); });
  }
  if (!found) {
    core_.Unsupported("more than 320 KiB of Matmul operands from UB at one time");
  }
  next_slot_ = found->end;
  Slot slot = std::make_shared<const Range>(*found);
  slots_.push_back(slot);
  return slot;
}

Connection::Slot Connection::Stage(uint64_t address, uint32_t length, uint32_t count,
                                   uint64_t stride) {
  Slot slot = Allocate((count - 1) * stride + length);
  Handshake(core_, Pipe::kV, Pipe::kMte3);
  const KsanBursts bursts = {slot->begin, address, stride, stride, length, count};
  ksan_copy_out(&bursts, 1);
  return slot;
}

Connection::Slot Connection::Reserve(uint64_t bytes) {
  Slot slot = Allocate(bytes);
  const Scope scope(core_, "Matmul");
  core_.Issue(Pipe::kMte3, "",
              [whole = Footprint::Dense(slot->begin, bytes)](Execution& execution) {
                execution.Count([] { return Computation{}; });  // No instruction stands behind it.
                std::memset(execution.Write(Space::kGm, whole, 1), 0, whole.length);
                execution.LeaveUndefined(Space::kGm, whole);
              });
  return slot;
}

}  // namespace ksan::runtime::matmul
