// The C API's flags and barriers.
#pragma once

#include <initializer_list>

#include "ksan/c_api/call.h"

namespace ksan {

// Later work of `other`, of the vector pipe and of `copying` itself waits for `copying`.
__aicore__ inline void AwaitCopies(pipe_t copying, pipe_t other, int id) {
  for (const pipe_t waiting : {other, PIPE_V}) {
    set_flag(copying, waiting, id);
    wait_flag(copying, waiting, id);
  }
  pipe_barrier(copying);
}

}  // namespace ksan

__aicore__ inline void asc_sync_notify(pipe_t pipe, pipe_t tpipe, event_t id) {
  set_flag(pipe, tpipe, id);
}
__aicore__ inline void asc_sync_wait(pipe_t pipe, pipe_t tpipe, event_t id) {
  wait_flag(pipe, tpipe, id);
}
__aicore__ inline void asc_sync_pipe(pipe_t pipe) { pipe_barrier(pipe); }
__aicore__ inline void asc_sync() { pipe_barrier(PIPE_ALL); }
__aicore__ inline void asc_sync_vec() { pipe_barrier(PIPE_ALL); }
__aicore__ inline void asc_sync_mte2(int id) { ksan::AwaitCopies(PIPE_MTE2, PIPE_MTE3, id); }
__aicore__ inline void asc_sync_mte3(int id) { ksan::AwaitCopies(PIPE_MTE3, PIPE_MTE2, id); }
__aicore__ inline void asc_sync_data_barrier(mem_dsb_t arg) { dsb(arg); }

// Between a block's cube core and its vector cores. The wait holds up every pipe.
__aicore__ inline void asc_sync_block_arrive(pipe_t pipe, int64_t flag_id) {
  constexpr uint64_t kWithinBlock = 2;
  ffts_cross_core_sync(pipe, 1 | kWithinBlock << 4 | (flag_id & 15) << 8);
}
__aicore__ inline void asc_sync_block_wait(pipe_t /*pipe*/, int64_t flag_id) {
  wait_flag_dev(flag_id);
}
