// Events: flags that an instruction's result sets, and that a later instruction waits for.
#pragma once

#include "ksan/intrinsics/control.h"
#include "ksan/pto/chosen_id.h"
#include "ksan/pto/types.h"

namespace pto {

// An operation's value holds its pipe in the upper byte.
// clang-format off
enum class Op : uint16_t {
  SCALAR = PIPE_S << 8, TRESHAPE, TCI,
  VECTOR = PIPE_V << 8,
  TABS, TADD, TADDS, TAND, TANDS, TAXPY, TCMP, TCMPS, TCOLARGMAX, TCOLARGMIN, TCOLEXPAND,
  TCOLEXPANDADD, TCOLEXPANDDIV, TCOLEXPANDEXPDIF, TCOLEXPANDMAX, TCOLEXPANDMIN, TCOLEXPANDMUL,
  TCOLEXPANDSUB, TCOLMAX, TCOLMIN, TCOLPROD, TCOLSUM, TCVT, TDIV, TDIVS, TEXP, TEXPANDS,
  TFILLPAD_VEC, TFMOD, TFMODS, TFUSEDMULADD, TFUSEDMULADDRELU, TGATHER, TLOG, TLRELU, TMAX, TMAXS,
  TMIN, TMINS, TMOV_V2V, TMRGSORT, TMUL, TMULADDDST, TMULS, TNEG, TNOT, TOR, TORS, TPARTADD,
  TPARTMAX, TPARTMIN, TPARTMUL, TPOW, TPOWS, TPRELU, TRECIP, TRELU, TREM, TREMS, TROWARGMAX,
  TROWARGMIN, TROWEXPAND, TROWEXPANDADD, TROWEXPANDDIV, TROWEXPANDEXPDIF, TROWEXPANDMAX,
  TROWEXPANDMIN, TROWEXPANDMUL, TROWEXPANDSUB, TROWMAX, TROWMIN, TROWPROD, TROWSUM, TRSQRT, TSEL,
  TSELS, TSHL, TSHLS, TSHR, TSHRS, TSORT32, TSQRT, TSUB, TSUBRELU, TSUBS, TTRI, TXOR, TXORS,
  TMATMUL = PIPE_M << 8,
  TMOV_M2L = PIPE_MTE1 << 8, TMOV_M2R, TMOV_M2B, TEXTRACT_M2LR,
  TLOAD = PIPE_MTE2 << 8, TEXPANDS_MAT, TFILLPAD_MAT,
  TSTORE_VEC = PIPE_MTE3 << 8, TSTORE_MAT,
  TSTORE_ACC = PIPE_FIX << 8, TMOV_A2M, TEXTRACT_A2M
};
// clang-format on

struct RecordEvent {};
struct EventBaseTag {};

template <typename... Events>
inline constexpr bool all_events_v = (std::is_base_of_v<EventBaseTag, Events> && ...);

}  // namespace pto

namespace ksan::tiles {

AICORE constexpr pipe_t PipeOf(pto::Op op) {
  return static_cast<pipe_t>(static_cast<uint16_t>(op) >> 8);
}

// Events take the ids of their pair of pipes in turn.
template <pipe_t kFrom, pipe_t kTo>
AICORE inline event_t NextEventId() {
  __BLOCK_LOCAL__ static uint32_t made;
  return static_cast<event_t>(made++ % (EVENT_ID7 + 1));
}

template <typename... Events>
using IfEvents = std::enable_if_t<pto::all_events_v<Events...>, int>;

AICORE inline void Handshake(pipe_t from, pipe_t to) {
  set_flag(from, to, EVENT_ID0);
  wait_flag(from, to, EVENT_ID0);
}

}  // namespace ksan::tiles

// How every instruction's template head and parameter list end, and how its body begins.
#define KSAN_EVENT_TYPES typename... Events, ksan::tiles::IfEvents<Events...> = 0
#define KSAN_EVENTS Events&... events  // NOLINT(bugprone-macro-parentheses): a declaration.
#define KSAN_AWAIT_EVENTS (events.Wait(), ...)

namespace pto {

template <Op kFrom, Op kTo, bool kTakesNextId = true, event_t kId = EVENT_ID0>
struct Event : EventBaseTag {
  static constexpr pipe_t srcPipe = ksan::tiles::PipeOf(kFrom);
  static constexpr pipe_t dstPipe = ksan::tiles::PipeOf(kTo);

  AICORE Event() {}
  AICORE Event(RecordEvent /*done*/) { Record(); }
  AICORE Event& operator=(RecordEvent /*done*/) {
    Record();
    return *this;
  }

  AICORE Event& Record() {
    if constexpr (srcPipe != dstPipe && kTakesNextId) {
      const ksan::tiles::ChosenId chosen;
      set_flag(srcPipe, dstPipe, token);
    } else if constexpr (srcPipe != dstPipe) {
      set_flag(srcPipe, dstPipe, token);
    }
    return *this;
  }
  AICORE Event& Init() { return Record(); }

  AICORE Event& Wait() {
    if constexpr (srcPipe != dstPipe) {
      wait_flag(srcPipe, dstPipe, token);
    } else if constexpr (srcPipe != PIPE_S) {
      pipe_barrier(srcPipe);
    }
    return *this;
  }

  const event_t token = kTakesNextId ? ksan::tiles::NextEventId<srcPipe, dstPipe>() : kId;
};

template <Op kOp>
PTO_INST void TSYNC() {
  if constexpr (ksan::tiles::PipeOf(kOp) != PIPE_S) {
    pipe_barrier(ksan::tiles::PipeOf(kOp));
  }
}

template <KSAN_EVENT_TYPES>
PTO_INST void TSYNC(KSAN_EVENTS) {
  KSAN_AWAIT_EVENTS;
}

template <pipe_t kFrom, pipe_t kTo>
PTO_INST void PtoSetWaitFlag(event_t set = EVENT_ID0, event_t wait = EVENT_ID0) {
  set_flag(kFrom, kTo, set);
  wait_flag(kFrom, kTo, wait);
}

}  // namespace pto
