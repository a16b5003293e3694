// A core's own stack, on which its kernel can be paused or dropped.
#pragma once

#include <boost/context/detail/fcontext.hpp>
#include <functional>

#include "shadow/footprint.h"

namespace ksan::runtime {

// Boost's own fiber class unwinds a stack that is dropped, which a crashed kernel's cannot bear.
class Fiber {
 public:
  static constexpr uint64_t kStackSize = 8 << 20;

  // Each live fiber needs its own `slot` in the stack window.
  explicit Fiber(uint32_t slot);

  shadow::Range stack() const { return stack_; }

  // Drops whatever was running. `reserved` bytes at the top of the stack are the caller's.
  void Prepare(std::function<void()> body, size_t reserved);
  void Resume();
  void Suspend();
  // The frame pointer of its last Suspend. 0 if it has not begun.
  uintptr_t frame() const { return frame_; }

 private:
  static void Enter(boost::context::detail::transfer_t transfer);

  shadow::Range stack_;
  shadow::Range caller_stack_;  // Known only under AddressSanitizer.
  uintptr_t frame_ = 0;
  std::function<void()> body_;
  boost::context::detail::fcontext_t own_ = nullptr;
  boost::context::detail::fcontext_t caller_ = nullptr;
  void* own_for_sanitizer_ = nullptr;
  void* caller_for_sanitizer_ = nullptr;
};

}  // namespace ksan::runtime
