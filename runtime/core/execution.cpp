#include "runtime/core/execution.h"

#include <unistd.h>

#include "runtime/core/core.h"
#include "runtime/schedule/core_schedule.h"
#include "shadow/memcheck/bounds.h"
#include "shadow/tiles/tile_call.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Mode;
using shadow::Operand;
using shadow::Range;
using shadow::Space;

// Keeps sums of wild addresses and lengths from wrapping.
constexpr uint64_t kAddressMask = (uint64_t{1} << 60) - 1;
constexpr uint64_t kUnboundReach = 1 << 28;

bool IsMappedOnHost(uint64_t address) {
  const uint64_t page = sysconf(_SC_PAGESIZE);
  unsigned char resident = 0;
  return mincore(reinterpret_cast<void*>(address / page * page), 1, &resident) == 0;
}

// Fills in what Declare has not.
[[gnu::always_inline]] inline void Complete(Operand& operand) {
  operand.footprint.address &= kAddressMask;
  operand.footprint.length &= kAddressMask;
  operand.hull = operand.footprint.Hull();
  operand.origin = 0;
  operand.atomic_kind = 0;
  operand.region = nullptr;
  operand.buffer = nullptr;
  operand.is_released = operand.is_unbound = operand.is_host_memory = operand.is_plainly_inside =
      false;
}

}  // namespace

Execution::Execution(Core& core, const Issued& issued, const shadow::Clock& at_issue)
    : core_(core),
      shadow_(core.machine().shadow()),
      definedness_(core.definedness()),
      storage_(core.execution_storage()),
      issued_(issued),
      event_{.stamp = issued.stamp,
             .core = &core.shadow(),
             .may_overtake = core.pipes().IsAnyBlocked(),
             .tiles = issued.tiles.get()} {
  event_.stamp.time = core.shadow().order.Start(issued.stamp.pipe, at_issue);
  storage_.views.Close();  // A scalar store is made after its Execution is over.
}

std::byte* Execution::Reorder(const Operand& operand, std::byte* data) {
  return storage_.schedule->Declare(event_, operand, data);
}

void Execution::AddRoomForOperand() { storage_.operands.emplace_back(); }

std::byte* Execution::WriteAtomically(Space space, const Footprint& footprint, uint32_t alignment,
                                      AtomicMode mode) {
  constexpr int kOperations = 4;
  std::byte* data = Declare(space, footprint, alignment, Mode::kAtomic);
  storage_.operands[event_.operands.size() - 1].atomic_kind =
      mode.type * kOperations + static_cast<int>(mode.op);
  return data;
}

const TensorSource* Execution::GlobalSourceOf(const Operand& operand) const {
  const TensorSource* nearest = nullptr;
  const auto distance = [&](const TensorSource& source) {
    return operand.footprint.address - (source.address & kAddressMask);
  };
  for (const TensorSource& source : std::span(issued_.sources).first(issued_.source_count)) {
    if (source.space == Space::kGm &&
        (nearest == nullptr || distance(source) < distance(*nearest))) {
      nearest = &source;
    }
  }
  return nearest;
}

// A slice past one buffer's end can share its address with the next buffer's tensor. A call's
// first tensor is its result, which tells the two apart.
inline const TensorSource* Execution::LocalSourceOf(const Operand& operand) const {
  const uint64_t address = operand.footprint.address;
  const auto sources = std::span(issued_.sources).first(issued_.source_count);
  // An index or a start position may lead far from the tensor. A call uses UB scratch of its own,
  // but that is no scalar access.
  if ((operand.space != Space::kUb || (event_.stamp.is_scalar() && sources.size() == 1)) &&
      std::ranges::count(sources, operand.space, &TensorSource::space) == 1) {
    return &*std::ranges::find(sources, operand.space, &TensorSource::space);
  }
  const TensorSource* found = nullptr;
  for (const TensorSource& source : sources) {
    if (source.space == operand.space && source.address == address) {
      if (operand.mode != Mode::kRead || &source != sources.data()) {
        return &source;
      }
      found = &source;
    }
  }
  for (const TensorSource& source : sources) {
    const bool may_own = found == nullptr && source.space == operand.space;
    const BufferEntry* buffer = may_own ? core_.buffers().Find(source.buffer) : nullptr;
    if (buffer != nullptr && buffer->shadow.bytes.Contains({address, address + 1})) {
      found = &source;
    }
  }
  return found;
}

std::byte* Execution::ResolveGlobal(Operand& operand) {
  Complete(operand);
  const uint64_t address = operand.footprint.address;
  const TensorSource* source = GlobalSourceOf(operand);
  GlobalMemory& memory = core_.machine().memory();
  Allocation* allocation = source != nullptr ? memory.Find(source->origin) : nullptr;
  if (allocation != nullptr) {
    operand.origin = source->origin;
  } else {
    allocation = memory.Find(address);
  }
  operand.is_unbound = source != nullptr && source->is_unbound;
  if (allocation == nullptr) {
    if (core_.ReachVariable(operand.hull, operand.mode)) {
      operand.hull = {};
      return reinterpret_cast<std::byte*>(address);
    }
    operand.is_host_memory = !GlobalMemory::Holds(address) && IsMappedOnHost(address);
  } else {
    operand.region = &allocation->region;
  }
  core_.NoteGmAccess(event_.stamp, address, operand.mode);
  const bool is_legal = operand.is_legal();
  operand.is_plainly_inside = !shadow::MayBreakBounds(operand);
  if (core_.is_ahead() && is_legal && allocation != nullptr) {
    if (std::byte* data = ResolveAhead(operand, allocation->At(address))) {
      return data;
    }
  }
  core_.TakeTurn();
  if (allocation == nullptr) [[unlikely]] {
    return StandIn(operand, nullptr);
  }
  if (operand.mode != Mode::kRead && allocation->region.signalled_in != event_.stamp.task &&
      shadow::Polling::MayBeSignal(operand)) {
    core_.scheduler().NoteSignal(allocation->region);
  }
  if (!is_legal) [[unlikely]] {
    return StandIn(operand, allocation->data);
  }
  std::byte* data = allocation->At(address);
  if ((shadow_.tools().racecheck || shadow_.tools().memcheck) && operand.footprint.is_dense()) {
    if (operand.mode == Mode::kRead) {
      return const_cast<std::byte*>(shadow_.races().BeforeRead(event_, operand, data));
    }
    shadow_.races().BeforeWrite(event_, operand, data);
  }
  return data;
}

// Null if the access must wait for the block's turn.
std::byte* Execution::ResolveAhead(const Operand& operand, std::byte* data) {
  if (held_for_ != nullptr || !core_.shadow().backlog->Admit(event_.stamp, operand)) {
    return nullptr;
  }
  if (operand.mode == Mode::kRead || !shadow::Polling::MayBeSignal(operand)) {
    return data;
  }
  held_for_ = data;
  held_operand_ = event_.operands.size() - 1;
  return storage_.held.data();
}

void Execution::PassOnHeldWrite() {
  const Operand& operand = storage_.operands[held_operand_];
  if (core_.is_ahead()) {
    core_.shadow().backlog->Hold(event_.stamp, operand, storage_.held.data(), held_for_);
    return;
  }
  // The block's turn has come amid the instruction.
  const Footprint& footprint = operand.footprint;
  footprint.ForEachRange([&](Range bytes) {
    const uint64_t offset = bytes.begin - footprint.address;
    shadow_.Release({event_.stamp, bytes, held_for_ + offset, footprint.is_dense()},
                    &storage_.held[offset]);
  });
}

// Nearly every operand starts at one of its call's tensors, and stays inside that buffer.
std::byte* Execution::ResolveLocal(Operand& operand) {
  Complete(operand);
  const Range hull = operand.hull;
  const uint64_t address = operand.footprint.address;
  const TensorSource* source = nullptr;
  for (const TensorSource& candidate : std::span(issued_.sources).first(issued_.source_count)) {
    if (candidate.address == address && candidate.space == Space::kUb) {
      source = &candidate;
      if (operand.mode != Mode::kRead || source != issued_.sources.data()) {
        break;
      }
    }
  }
  const BufferEntry* buffer = source != nullptr ? core_.buffers().Find(source->buffer) : nullptr;
  const LocalMemory ub = core_.memory(Space::kUb);
  if (buffer == nullptr || operand.space != Space::kUb || source->is_released ||
      issued_.tiles != nullptr || ub.region == nullptr || hull.end > ub.region->bytes.end ||
      !buffer->shadow.bytes.Contains(hull) || !shadow::IsAligned(address, operand.alignment))
      [[unlikely]] {
    return ResolveLocalSlowly(operand);
  }
  operand.region = ub.region;
  operand.buffer = &buffer->shadow;
  operand.is_plainly_inside = true;
  core_.shadow().streaks[Index(Space::kUb)].End(ub.region->history);
  core_.NoteLocalAccess(Space::kUb, hull, operand.mode);
  return ub.data + address;
}

std::byte* Execution::ResolveLocalSlowly(Operand& operand) {
  const uint64_t address = operand.footprint.address;
  Core& owner =
      partner_ != nullptr && !HasMemory(core_.is_cube(), operand.space) ? *partner_ : core_;
  const LocalMemory memory = owner.memory(operand.space);
  operand.region = memory.region;
  if (memory.region == nullptr && !event_.stamp.is_scalar()) [[unlikely]] {
    throw ForOtherCore{};
  }
  if (memory.region != nullptr) {
    owner.shadow().streaks[Index(operand.space)].End(memory.region->history);
  }
  owner.NoteLocalAccess(operand.space, operand.hull, operand.mode);
  if (operand.space != Space::kRegister) {
    if (issued_.tiles != nullptr) {
      operand.buffer = issued_.tiles->BoundOf(operand, event_.stamp.is_scalar());
    } else if (const TensorSource* source = LocalSourceOf(operand)) {
      const BufferEntry* buffer = core_.buffers().Find(source->buffer);
      operand.buffer = buffer != nullptr ? &buffer->shadow : nullptr;
      operand.is_released = source->is_released;
    } else if (issued_.source_count == 0 && shadow_.tools().memcheck) {
      operand.buffer = core_.buffers().Straddled(operand.space, operand.hull);
    }
  }
  if (!operand.is_legal()) [[unlikely]] {
    operand.is_unbound =
        operand.buffer == nullptr && address - KSAN_UNBOUND_ADDRESS < kUnboundReach;
    return StandIn(operand, memory.data);
  }
  return memory.data + address;
}

void Execution::ReachPartner(uint32_t subblock) {
  partner_ = core_.Partner(subblock);
  if (partner_ == nullptr) {
    InvalidParameter("the copy needs a core of the other type, which the kernel's blocks lack");
  }
}

std::byte* Execution::StandIn(Operand& operand, std::byte* memory) {
  std::byte* view = storage_.views.Open(operand, memory);
  if (view == nullptr) {
    throw Abandoned{};
  }
  return view;
}

void Execution::LeaveUndefined(Space space, const Footprint& footprint) {
  if (!shadow_.tools().initcheck) {
    return;
  }
  for (const Operand& operand : event_.operands) {
    if (operand.space == space && operand.mode != Mode::kRead && operand.region != nullptr) {
      definedness_.LeaveUndefined(*operand.region, footprint);
      return;
    }
  }
}

std::span<shadow::Range> Execution::Scratch(size_t count) {
  if (scratch_used_ == storage_.scratch.size()) {
    storage_.scratch.emplace_back();
  }
  std::vector<shadow::Range>& ranges = storage_.scratch[scratch_used_++];
  ranges.resize(std::max(ranges.size(), count));
  return std::span(ranges).first(count);
}

void Execution::InvalidParameter(const std::string& message) {
  core_.ReportParameter(report::Kind::kInvalidParameter, event_.stamp, message);
}

void Execution::Abandon() {
  held_for_ = nullptr;
  Trace([](shadow::Flow&) {});
}

void Execution::Finish() {
  if (held_for_ != nullptr) {
    PassOnHeldWrite();
  }
  if (storage_.schedule != nullptr) [[unlikely]] {
    storage_.schedule->Finish();
  }
  CoreObserver* observer = storage_.observer;
  if (observer != nullptr) [[unlikely]] {
    observer->Ran(issued_.name, event_);
  }
  if (shadow_.tools().any()) {
    shadow_.Check(event_, definedness_);
  }
  if (observer != nullptr) [[unlikely]] {
    observer->Checked(event_);
  }
  core_.NoteWork(event_.operands.empty() ? 0 : event_.operands.front().hull.size());
  core_.dumps().Update(event_);
}

}  // namespace ksan::runtime
