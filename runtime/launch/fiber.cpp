#include "runtime/launch/fiber.h"

#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>
#include <sys/mman.h>

#include <new>

#include "runtime/abi/compiler.h"

#if __has_feature(thread_sanitizer)
#include <sanitizer/tsan_interface.h>
#endif

// Null unless the program has AddressSanitizer, which must be told of each switch of stacks.
#pragma weak __asan_unpoison_memory_region
#pragma weak __lsan_disable
#pragma weak __lsan_enable
#pragma weak __sanitizer_start_switch_fiber
#pragma weak __sanitizer_finish_switch_fiber

uintptr_t ksan_stack_window_begin = 0;

namespace ksan::runtime {
namespace {

// Large enough that a frame with big arrays does not step over it.
constexpr uint64_t kGuardSize = 1 << 20;
// Suspend's own variables lie below its frame address, by less than this.
constexpr uint64_t kSuspendFrameSize = 1024;

// ThreadSanitizer must be told of each switch, in a build that checks ksan's own threads.
#if __has_feature(thread_sanitizer)
void* Renew(void* fiber) {
  if (fiber != nullptr) {
    __tsan_destroy_fiber(fiber);
  }
  return __tsan_create_fiber(0);
}
[[gnu::always_inline]] inline void* SwitchTo(void* fiber) {
  void* left = __tsan_get_current_fiber();
  __tsan_switch_to_fiber(fiber, 0);
  return left;
}
#else
void* Renew(void* /*fiber*/) { return nullptr; }
void* SwitchTo(void* /*fiber*/) { return nullptr; }
#endif

namespace context = boost::context::detail;

bool HasAddressSanitizer() { return &__asan_unpoison_memory_region != nullptr; }

// Returns the stack that was left.
shadow::Range Arrive(void* fake_stack) {
  const void* bottom = nullptr;
  size_t size = 0;
  if (HasAddressSanitizer()) {
    __sanitizer_finish_switch_fiber(fake_stack, &bottom, &size);
  }
  const auto begin = reinterpret_cast<uintptr_t>(bottom);
  return {begin, begin + size};
}

// Returns what Arrive takes on the way back.
void* LeaveFor(shadow::Range stack) {
  void* fake_stack = nullptr;
  if (HasAddressSanitizer()) {
    __sanitizer_start_switch_fiber(&fake_stack, reinterpret_cast<void*>(stack.begin), stack.size());
  }
  return fake_stack;
}

}  // namespace

Fiber::Fiber(uint32_t slot) {
  if (ksan_stack_window_begin == 0) {
    void* window = mmap(nullptr, KSAN_STACK_WINDOW_SIZE, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (window == MAP_FAILED) {
      throw std::bad_alloc();
    }
    ksan_stack_window_begin = reinterpret_cast<uintptr_t>(window);
  }
  const uint64_t begin = ksan_stack_window_begin + slot * kStackSize;
  stack_ = {begin + kGuardSize, begin + kStackSize};
  if (mprotect(reinterpret_cast<void*>(stack_.begin), stack_.size(), PROT_READ | PROT_WRITE) != 0) {
    throw std::bad_alloc();
  }
}

void Fiber::Prepare(std::function<void()> body, size_t reserved) {
  if (HasAddressSanitizer()) {
    // The frames that are dropped never took their red zones away.
    const uint64_t last = frame_ - kSuspendFrameSize;
    const uint64_t lowest = last - stack_.begin < stack_.size() ? last : stack_.begin;
    __asan_unpoison_memory_region(reinterpret_cast<void*>(lowest), stack_.end - lowest);
  }
  body_ = std::move(body);
  frame_ = 0;
  own_for_sanitizer_ = Renew(own_for_sanitizer_);
  own_ = context::make_fcontext(reinterpret_cast<void*>(stack_.end - reserved),
                                stack_.size() - reserved, &Enter);
}

void Fiber::Resume() {
  const context::fcontext_t own = own_;
  caller_for_sanitizer_ = SwitchTo(own_for_sanitizer_);
  // What the frames of a dropped stack own is never freed, and that is no leak of the program's.
  if (HasAddressSanitizer()) {
    __lsan_disable();
  }
  void* fake_stack = LeaveFor(stack_);
  own_ = context::jump_fcontext(own, this).fctx;
  Arrive(fake_stack);
  if (HasAddressSanitizer()) {
    __lsan_enable();
  }
}

void Fiber::Suspend() {
  frame_ = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  const context::fcontext_t caller = caller_;
  SwitchTo(caller_for_sanitizer_);
  void* fake_stack = LeaveFor(caller_stack_);
  caller_ = context::jump_fcontext(caller, nullptr).fctx;
  caller_stack_ = Arrive(fake_stack);
}

void Fiber::Enter(context::transfer_t transfer) {
  auto& fiber = *static_cast<Fiber*>(transfer.data);
  fiber.caller_ = transfer.fctx;
  fiber.caller_stack_ = Arrive(nullptr);
  fiber.body_();
  fiber.Suspend();
}

}  // namespace ksan::runtime
