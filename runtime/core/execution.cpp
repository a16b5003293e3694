#include "runtime/core/execution.h"

#include <unistd.h>

#include "runtime/core/core.h"
#include "shadow/tiles/tile_call.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Mode;
using shadow::Operand;
using shadow::Space;

// Keeps sums of wild addresses and lengths from wrapping.
constexpr uint64_t kAddressMask = (uint64_t{1} << 60) - 1;
constexpr uint64_t kUnboundReach = 1 << 28;

bool IsMappedOnHost(uint64_t address) {
  const uint64_t page = sysconf(_SC_PAGESIZE);
  unsigned char resident = 0;
  return mincore(reinterpret_cast<void*>(address / page * page), 1, &resident) == 0;
}

}  // namespace

Execution::Execution(Core& core, const Issued& issued, const shadow::Clock& at_issue)
    : core_(core),
      shadow_(core.machine().shadow()),
      storage_(core.execution_storage()),
      issued_(issued),
      event_{.stamp = issued.stamp,
             .core = &core.shadow(),
             .may_overtake = core.pipes().IsAnyBlocked(),
             .tiles = issued.tiles.get()} {
  event_.stamp.time = core.shadow().order.Start(issued.stamp.pipe, at_issue);
  storage_.operands.clear();
  storage_.views.Close();  // A scalar store is made after its Execution is over.
}

std::byte* Execution::Declare(Space space, const Footprint& footprint, uint32_t alignment,
                              Mode mode) {
  Operand& operand = storage_.operands.emplace_back();
  event_.operands = storage_.operands;
  operand.footprint = footprint;
  operand.footprint.address &= kAddressMask;
  operand.footprint.length &= kAddressMask;
  operand.hull = operand.footprint.Hull();
  operand.space = space;
  operand.mode = mode;
  operand.alignment = alignment;
  return space == Space::kGm ? ResolveGlobal(operand) : ResolveLocal(operand);
}

std::byte* Execution::WriteAtomically(Space space, const Footprint& footprint, uint32_t alignment,
                                      AtomicMode mode) {
  constexpr int kOperations = 4;
  std::byte* data = Declare(space, footprint, alignment, Mode::kAtomic);
  storage_.operands.back().atomic_kind = mode.type * kOperations + static_cast<int>(mode.op);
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
const TensorSource* Execution::LocalSourceOf(const Operand& operand) const {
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
    if (core_.machine().IsDeviceGlobal(operand.hull)) {
      operand.hull = {};
      return reinterpret_cast<std::byte*>(address);
    }
    operand.is_host_memory = !GlobalMemory::Holds(address) && IsMappedOnHost(address);
  } else {
    operand.region = &allocation->region;
  }
  core_.NoteGmAccess(event_.stamp, address, operand.mode);
  if (allocation == nullptr || !operand.is_legal()) [[unlikely]] {
    return StandIn(operand, allocation != nullptr ? allocation->data : nullptr);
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

std::byte* Execution::ResolveLocal(Operand& operand) {
  const uint64_t address = operand.footprint.address;
  Core& owner =
      partner_ != nullptr && !HasMemory(core_.is_cube(), operand.space) ? *partner_ : core_;
  const LocalMemory memory = owner.memory(operand.space);
  operand.region = memory.region;
  if (memory.region == nullptr && !event_.stamp.is_scalar()) [[unlikely]] {
    throw ForOtherCore{};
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
  for (const Operand& operand : storage_.operands) {
    if (operand.space == space && operand.mode != Mode::kRead && operand.region != nullptr) {
      shadow_.definedness().LeaveUndefined(*operand.region, footprint);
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

void Execution::Finish() {
  if (shadow_.tools().any()) {
    shadow_.Check(event_);
  }
  core_.dumps().Update(event_);
}

}  // namespace ksan::runtime
