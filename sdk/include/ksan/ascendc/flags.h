// Synchronisation between the pipes of one core.
#pragma once

#include "ksan/abi/buffers.h"
#include "ksan/intrinsics/control.h"

// clang-format off
#define KSAN_HARD_EVENTS(X) \
  X(MTE2, MTE1) X(MTE1, MTE2) X(MTE1, M) X(M, MTE1) X(MTE2, V) X(V, MTE2) \
  X(MTE3, V) X(V, MTE3) X(M, V) X(V, M) X(V, V) X(MTE3, MTE1) \
  X(MTE1, MTE3) X(MTE1, V) X(MTE2, M) X(M, MTE2) X(V, MTE1) X(M, FIX) \
  X(FIX, M) X(MTE3, MTE2) X(MTE2, MTE3) X(S, V) X(V, S) X(S, MTE2) \
  X(MTE2, S) X(S, MTE3) X(MTE3, S) X(MTE2, FIX) X(FIX, MTE2) X(FIX, S) \
  X(M, S) X(FIX, MTE3) X(MTE1, FIX) X(FIX, MTE1) X(FIX, FIX)
// clang-format on

namespace AscendC {

using TEventID = int8_t;

#define KSAN_EVENT_NAME(from, to) from##_##to,
enum class HardEvent : uint8_t { KSAN_HARD_EVENTS(KSAN_EVENT_NAME) MAX };
#undef KSAN_EVENT_NAME

}  // namespace AscendC

namespace ksan {

#define KSAN_EVENT_PIPES(from, to) {KSAN_PIPE_##from, KSAN_PIPE_##to},
inline constexpr KsanHandover kEventPipes[] = {KSAN_HARD_EVENTS(KSAN_EVENT_PIPES)};
#undef KSAN_EVENT_PIPES
#undef KSAN_HARD_EVENTS

__aicore__ constexpr KsanHandover PipesOf(AscendC::HardEvent event) {
  return kEventPipes[static_cast<int>(event)];
}

// Makes the event's second pipe wait for all that its first one has been given.
template <AscendC::HardEvent event>
__aicore__ inline void Handshake() {
  constexpr KsanHandover kPipes = PipesOf(event);
  const int32_t id = ksan_event_id_fetch(kPipes.producer, kPipes.consumer, 0);
  ksan_set_flag(kPipes.producer, kPipes.consumer, id);
  ksan_wait_flag(kPipes.producer, kPipes.consumer, id);
}

}  // namespace ksan

namespace AscendC {

template <HardEvent event>
__aicore__ inline void SetFlag(int32_t eventID) {
  constexpr KsanHandover kPipes = ksan::PipesOf(event);
  set_flag(static_cast<pipe_t>(kPipes.producer), static_cast<pipe_t>(kPipes.consumer), eventID);
}

template <HardEvent event>
__aicore__ inline void WaitFlag(int32_t eventID) {
  constexpr KsanHandover kPipes = ksan::PipesOf(event);
  wait_flag(static_cast<pipe_t>(kPipes.producer), static_cast<pipe_t>(kPipes.consumer), eventID);
}

template <pipe_t pipe>
__aicore__ inline void PipeBarrier() {
  pipe_barrier(pipe);
}

template <pipe_t src, pipe_t dst>
class TQueSync {
 public:
  __aicore__ void SetFlag(TEventID id) { set_flag(src, dst, id); }
  __aicore__ void WaitFlag(TEventID id) { wait_flag(src, dst, id); }
};

#if KSAN_ARCH == 3510
using MutexID = uint8_t;

__aicore__ inline MutexID AllocMutexID() { return static_cast<MutexID>(ksan_mutex_id_allocate()); }
__aicore__ inline void ReleaseMutexID(MutexID id) { ksan_mutex_id_release(id); }

class Mutex {
 public:
  template <pipe_t pipe>
  __aicore__ static void Lock(MutexID id) {
    get_buf(pipe, id, false);
  }
  template <pipe_t pipe>
  __aicore__ static void Unlock(MutexID id) {
    rls_buf(pipe, id, false);
  }
};
#endif

enum class MemDsbT : uint8_t { ALL, DDR, UB, SEQ };

template <MemDsbT memory>
__aicore__ inline void DataSyncBarrier() {
  dsb(static_cast<mem_dsb_t>(memory));
}

// Holds back the compiler alone; it orders no pipe.
__aicore__ inline void Barrier() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }

}  // namespace AscendC
