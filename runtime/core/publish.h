// Hands what a pipe has finished to other cores.
#pragma once

#include <utility>

#include "runtime/core/core.h"

namespace ksan::runtime {

inline SyncStep WaitForCores(const char* name, uint32_t id) {
  return {name, SyncStep::Kind::kWait, SyncStep::Reach::kCores, {}, id};
}

// Calls send(snapshot) with what holds once the pipe's earlier work has finished.
template <typename Send>
void Publish(Core& core, Pipe pipe, const char* name, uint32_t id, Send send) {
  core.Observe(pipe, {name, SyncStep::Kind::kSet, SyncStep::Reach::kCores, {}, id});
  core.pipes().Submit(pipe, [&core, pipe, send = std::move(send)](const shadow::Clock& at_issue) {
    shadow::CoreOrder& order = core.shadow().order;
    order.Acquire(pipe, at_issue);
    send(order.Export(order.Release(pipe)));
    core.NoteProgress();
  });
}

}  // namespace ksan::runtime
