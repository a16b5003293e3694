// Hands what a pipe has finished to other cores.
#pragma once

#include "runtime/core/core.h"

namespace ksan::runtime {

// Calls send(snapshot) with what holds once the pipe's earlier work has finished.
template <typename Send>
void Publish(Core& core, Pipe pipe, Send send) {
  core.pipes().Submit(pipe, [&core, pipe, send](const shadow::Clock& at_issue) {
    shadow::CoreOrder& order = core.shadow().order;
    order.Acquire(pipe, at_issue);
    send(order.Export(order.Release(pipe)));
    core.NoteProgress();
  });
}

}  // namespace ksan::runtime
