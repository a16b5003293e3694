// Tells synccheck that an Event chose its own id, whichever headers define it.
#pragma once

#include "ksan/abi/compiler.h"
#include "ksan/language.h"

namespace ksan::tiles {

// While this lives, flags are set by an API call, whose ids are not hand-written ones.
class ChosenId {
 public:
  __aicore__ ChosenId() {
    static constexpr KsanCall kCall = {"Event", 0, 0, 0};
    ksan_call_enter(&kCall, nullptr);
  }
  ChosenId(const ChosenId&) = delete;
  ChosenId& operator=(const ChosenId&) = delete;
  __aicore__ ~ChosenId() { ksan_call_leave(); }
};

}  // namespace ksan::tiles
