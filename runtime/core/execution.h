// One instruction as it runs. It declares each operand here, and gets memory that is safe to use.
#pragma once

#include <deque>
#include <string>

#include "runtime/core/call_scope.h"
#include "runtime/core/modes.h"
#include "runtime/core/observer.h"
#include "runtime/device/safe_views.h"
#include "shadow/flow.h"
#include "shadow/shadow.h"

namespace ksan::runtime {

class CoreSchedule;

// Reused from one instruction of a core to the next.
struct ExecutionStorage {
  std::vector<shadow::Operand> operands;  // It never shrinks.
  std::deque<std::vector<shadow::Range>> scratch;
  SafeViews views;
  std::array<std::byte, shadow::Polling::kLargestSignal> held;
  CoreObserver* observer = nullptr;
  CoreSchedule* schedule = nullptr;  // Null in the usual order.
};

class Execution {
 public:
  // Thrown out of an instruction that is too far out of bounds to run. It is still checked.
  struct Abandoned {};
  // Thrown out of one that names a memory of the other type of core.
  struct ForOtherCore {};

  Execution(Core& core, const Issued& issued, const shadow::Clock& at_issue);

  // The result stands for the footprint's address, and may be used at the footprint's bytes alone.
  // It may be misaligned, and operands may alias. Declare sources in the order of the API.
  const std::byte* Read(shadow::Space space, const shadow::Footprint& footprint,
                        uint32_t alignment) {
    return Declare(space, footprint, alignment, shadow::Mode::kRead);
  }
  std::byte* Write(shadow::Space space, const shadow::Footprint& footprint, uint32_t alignment) {
    return Declare(space, footprint, alignment, shadow::Mode::kWrite);
  }
  std::byte* Update(shadow::Space space, const shadow::Footprint& footprint, uint32_t alignment) {
    Read(space, footprint, 1);
    return Write(space, footprint, alignment);
  }
  std::byte* WriteAtomically(shadow::Space space, const shadow::Footprint& footprint,
                             uint32_t alignment, AtomicMode mode);

  // From here on, a memory of the other type of core is that of Core::Partner(subblock).
  void ReachPartner(uint32_t subblock);

  // For an Mmad so large that the next one cannot catch up with it.
  void OrderNextAccumulation() { event_.stamp.stays_ahead = true; }

  // Written bytes whose value is not specified.
  void LeaveUndefined(shadow::Space space, const shadow::Footprint& footprint);

  // Call after declaring the operands. describe(shadow::Flow&) runs only if a source holds
  // undefined bits. An instruction that does not call this uses its sources as a scalar load does.
  template <typename Describe>
  void Trace(Describe&& describe) {
    if (shadow_.tools().initcheck && definedness_.BeginFlow(event_)) {
      describe(static_cast<shadow::Flow&>(definedness_));
    }
  }

  // For the profile. describe() gives a Computation, and runs only if the core is observed.
  template <typename Describe>
  void Count(Describe&& describe) {
    if (storage_.observer != nullptr) [[unlikely]] {
      storage_.observer->Computes(describe());
    }
  }

  // Room for Footprint::Scattered that lasts until the instruction has been checked.
  std::span<shadow::Range> Scratch(size_t count);

  void InvalidParameter(const std::string& message);

  // After Abandoned.
  void Abandon();
  void Finish();

 private:
  // Inline, so that the footprint is built where it is kept.
  std::byte* Declare(shadow::Space space, const shadow::Footprint& footprint, uint32_t alignment,
                     shadow::Mode mode) {
    const size_t count = event_.operands.size();
    if (count == storage_.operands.size()) [[unlikely]] {
      AddRoomForOperand();
    }
    event_.operands = {storage_.operands.data(), count + 1};
    shadow::Operand& operand = storage_.operands[count];
    operand.footprint = footprint;
    operand.space = space;
    operand.mode = mode;
    operand.alignment = alignment;
    std::byte* data = space == shadow::Space::kGm ? ResolveGlobal(operand) : ResolveLocal(operand);
    if (storage_.schedule != nullptr) [[unlikely]] {
      return Reorder(operand, data);
    }
    return data;
  }
  std::byte* Reorder(const shadow::Operand& operand, std::byte* data);
  void AddRoomForOperand();
  std::byte* ResolveGlobal(shadow::Operand& operand);
  std::byte* ResolveAhead(const shadow::Operand& operand, std::byte* data);
  void PassOnHeldWrite();
  std::byte* ResolveLocal(shadow::Operand& operand);
  [[gnu::noinline]] std::byte* ResolveLocalSlowly(shadow::Operand& operand);
  const TensorSource* GlobalSourceOf(const shadow::Operand& operand) const;
  const TensorSource* LocalSourceOf(const shadow::Operand& operand) const;
  std::byte* StandIn(shadow::Operand& operand, std::byte* memory);

  Core& core_;
  Core* partner_ = nullptr;
  shadow::Shadow& shadow_;
  shadow::InitCheck& definedness_;
  ExecutionStorage& storage_;
  const Issued& issued_;
  shadow::Event event_;
  size_t scratch_used_ = 0;
  // If not null, an operand is written to storage_.held in place of this memory.
  std::byte* held_for_ = nullptr;
  size_t held_operand_ = 0;
};

}  // namespace ksan::runtime
