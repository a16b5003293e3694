#include "runtime/launch/stall_detector.h"

#include <unwind.h>

#include <bit>
#include <string_view>

#include "runtime/device/places.h"
#include "runtime/launch/host_cpu.h"

namespace ksan::runtime {
namespace {

// Samples are dear, so they are taken for this many spins after each power of two.
constexpr uint64_t kSampledSpins = 256;

struct KernelFrame {
  uintptr_t stack_pointer = 0;
  size_t registers = 0;
};

size_t Combine(size_t hash, size_t value) { return hash * 0x100000001b3 + value; }

size_t HashOf(std::span<const std::byte> bytes) {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

KernelFrame FindKernelFrame() {
  KernelFrame frame;
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* data) {
        if (IsInRuntime(_Unwind_GetIP(context))) {
          return _URC_NO_REASON;
        }
        auto& frame = *static_cast<KernelFrame*>(data);
        frame = {_Unwind_GetCFA(context), _Unwind_GetIP(context)};
        for (const int number : PreservedRegisters()) {
          frame.registers = Combine(frame.registers, _Unwind_GetGR(context, number));
        }
        return _URC_END_OF_STACK;
      },
      &frame);
  return frame;
}

}  // namespace

void StallDetector::NoteSpin(uint64_t progress) {
  if (progress != progress_) {
    *this = {};
    progress_ = progress;
  }
  if (std::has_single_bit(++spins_)) {
    first_state_.reset();
  }
}

bool StallDetector::IsWatching(uint64_t progress) const {
  return progress == progress_ && !has_repeated_ && spins_ >= kSampledSpins &&
         spins_ - std::bit_floor(spins_) < kSampledSpins;
}

void StallDetector::Sample(uintptr_t stack_end, std::span<const std::byte> ub) {
  const KernelFrame frame = FindKernelFrame();
  if (frame.stack_pointer == 0 || frame.stack_pointer < shallowest_) {
    return;
  }
  const std::span stack(reinterpret_cast<const std::byte*>(frame.stack_pointer),
                        stack_end - frame.stack_pointer);
  const size_t state = Combine(Combine(frame.registers, HashOf(stack)), HashOf(ub));
  if (frame.stack_pointer > shallowest_ || !first_state_) {
    shallowest_ = frame.stack_pointer;
    first_state_ = state;
    first_state_spin_ = spins_;
  } else if (state == *first_state_ && spins_ != first_state_spin_) {
    has_repeated_ = true;
  }
}

}  // namespace ksan::runtime
