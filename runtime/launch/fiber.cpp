#include "runtime/launch/fiber.h"

#include <sys/mman.h>

#include <new>

#include "runtime/abi/compiler.h"

uintptr_t ksan_stack_window_begin = 0;

namespace ksan::runtime {
namespace {

// Large enough that a frame with big arrays does not step over it.
constexpr uint64_t kGuardSize = 1 << 20;

}  // namespace

namespace context = boost::context::detail;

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
  body_ = std::move(body);
  own_ = context::make_fcontext(reinterpret_cast<void*>(stack_.end - reserved),
                                stack_.size() - reserved, &Enter);
}

void Fiber::Resume() { own_ = context::jump_fcontext(own_, this).fctx; }

void Fiber::Suspend() { caller_ = context::jump_fcontext(caller_, nullptr).fctx; }

void Fiber::Enter(context::transfer_t transfer) {
  auto& fiber = *static_cast<Fiber*>(transfer.data);
  fiber.caller_ = transfer.fctx;
  fiber.body_();
  fiber.Suspend();
}

}  // namespace ksan::runtime
