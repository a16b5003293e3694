// How a Matmul's instructions are tied to its tensors and its pipes.
#pragma once

#include "runtime/abi/core.h"
#include "runtime/abi/matmul.h"
#include "runtime/core/core.h"
#include "runtime/cube/fractal.h"
#include "runtime/numeric/types.h"

namespace ksan::runtime::matmul {

inline uint64_t BytesOf(KsanType type, uint64_t elements) {
  return DivideUp(elements * SizeInBits(type), 8);
}

// The elements of a 32-byte block, which the vendor calls C0.
inline uint64_t PerBlock(KsanType type) { return kBlockBytes * 8 / SizeInBits(type); }

inline bool IsInL1(const KsanMatmulOperand& operand) { return operand.place == KSAN_LOCAL_OPERAND; }

inline uint64_t AddressOf(const KsanMatmulOperand& operand) {
  return operand.place == KSAN_LOCAL_OPERAND ? operand.local.address : operand.global.address;
}

// Tells the instructions that are issued meanwhile whose memory they work on, as the plugin does
// for a call that takes tensors. `name` counts only if the kernel's call has no such scope.
class Scope {
 public:
  Scope(Core& core, const char* name) : core_(core), call_{name} {
    core.scope().Enter(&call_, tensors_.data());
  }
  Scope(Core& core, const KsanLocalTensor& own) : Scope(core, "Matmul") { Add(&own, false); }
  Scope(Core& core, const KsanLocalTensor& own, const KsanMatmulOperand& users) : Scope(core, own) {
    users.place == KSAN_LOCAL_OPERAND ? Add(&users.local, false) : Add(&users.global, true);
  }
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope() { core_.scope().Leave(); }

 private:
  void Add(const void* tensor, bool is_global) {
    call_.global_operands |= uint32_t{is_global} << call_.operand_count;
    tensors_[call_.operand_count++] = tensor;
  }

  Core& core_;
  KsanCall call_;
  std::array<const void*, 2> tensors_{};
};

// Makes `to` wait for all that `from` has been given.
inline void Handshake(Core& core, Pipe from, Pipe to) {
  const Flag flag{from, to, core.queues().FetchEventId(from, to, false) % Pipes::kEventIds};
  core.SetFlag(flag);
  core.WaitFlag(flag);
}

// Buffers that two pipes take turns on, with the flags and event ids of a TQue.
class BufferRing {
 public:
  BufferRing(Core& core, KsanPipe filler, KsanPipe user) : core_(core), handover_{filler, user} {}

  // Returns the address after the buffers.
  uint32_t Place(KsanSpace space, uint32_t address, uint32_t count, uint32_t bytes) {
    queue_ = core_.queues().Create();
    for (uint32_t i = 0; i < count; ++i) {
      core_.queues().AddBuffer(queue_, space, address + i * bytes, bytes);
    }
    return address + count * bytes;
  }

  // Gives up the buffer that is held, and waits until the next one has been used.
  const KsanLocalTensor& Advance() {
    Release();
    held_ = core_.queues().Allocate(queue_);
    return *held_;
  }
  void Release() {
    if (held_) {
      core_.queues().Free(held_->buffer, handover_);
      held_.reset();
    }
  }
  void Settle() { core_.queues().Settle(queue_); }
  const std::optional<KsanLocalTensor>& held() const { return held_; }

 private:
  Core& core_;
  KsanHandover handover_;
  uint32_t queue_ = 0;
  std::optional<KsanLocalTensor> held_;
};

}  // namespace ksan::runtime::matmul
