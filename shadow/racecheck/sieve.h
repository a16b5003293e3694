// Tells at a glance which earlier accesses can be of no concern to the present one.
//
// Nearly all are, and a strided operand meets the same few for each of its bursts.
#pragma once

#include "shadow/stamp.h"

namespace ksan::shadow {

class Sieve {
 public:
  enum class Concern : uint8_t {
    kNone,
    kOnce,  // The compiler orders the two if they overlap anywhere.
    kEverywhere,
  };

  // Lets all through, and wants every byte of each.
  Sieve() = default;
  // For GM, where the scalar unit's cache makes even an ordered access of the launch matter.
  explicit Sieve(const TaskOrder& tasks) : tasks_(&tasks) {}
  // For a memory on the chip. `known` is what `now` comes after.
  Sieve(const Stamp& now, const Clock& known) : now_(&now), known_(&known) {}

  bool wants_all() const { return now_ == nullptr && tasks_ == nullptr; }

  Concern Of(const Stamp& earlier) const {
    if (now_ == nullptr) {
      return tasks_ != nullptr && tasks_->IsBeforeCurrent(earlier.task) ? Concern::kNone
                                                                        : Concern::kEverywhere;
    }
    if (earlier.core != now_->core) {
      return Concern::kEverywhere;
    }
    if (known_->finished[Index(earlier.pipe)] >= earlier.time || earlier.serial == now_->serial) {
      return Concern::kNone;
    }
    // A run of scalar accesses may be ordered in part.
    return earlier.auto_sync == AutoSync::kOn && now_->auto_sync == AutoSync::kOn &&
                   earlier.pipe != Pipe::kS && CompilerOrders(earlier.pipe, now_->pipe)
               ? Concern::kOnce
               : Concern::kEverywhere;
  }

 private:
  const TaskOrder* tasks_ = nullptr;
  const Stamp* now_ = nullptr;
  const Clock* known_ = nullptr;
};

}  // namespace ksan::shadow
