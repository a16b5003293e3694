// What a thread needs to survive the crash of a kernel that it runs.
#pragma once

#include <array>
#include <csignal>

#include "runtime/device/mapping.h"

namespace ksan::runtime {

inline constexpr std::array kFaultSignals = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};

// A kernel that overflows its stack leaves no room there for the handler.
class SignalStack {
 public:
  SignalStack() {
    stack_t present{};
    if (sigaltstack(nullptr, &present) == 0 && present.ss_size < kSize) {
      pages_ = Mapping(kSize);
      const stack_t own{.ss_sp = pages_.data(), .ss_size = kSize};
      sigaltstack(&own, nullptr);
    }
  }
  ~SignalStack() {
    if (pages_.data() != nullptr) {
      const stack_t none{.ss_flags = SS_DISABLE};
      sigaltstack(&none, nullptr);
    }
  }

 private:
  static constexpr size_t kSize = 1 << 20;

  Mapping pages_;
};

}  // namespace ksan::runtime
