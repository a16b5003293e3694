#include "shadow/racecheck/polling.h"

#include <cstring>

namespace ksan::shadow {

void Polling::Clear() {
  polls_.clear();
  polled_.Clear();
  signals_.clear();
  saved_.clear();
  saved_count_ = 0;
  old_values_given_.clear();
}

uint32_t Polling::Publish(const Event& write) {
  const CoreOrder& order = write.core->order;
  Clock clock = order.known(write.stamp.pipe);
  if (write.stamp.is_scalar()) {
    clock.issued = 0;  // Acquire fills it in, so that a run of stores shares one signal.
  }
  if (signals_.empty() || signals_.back().core != order.core() || signals_.back().clock != clock) {
    signals_.push_back({order.core(), clock, order.SnapshotOf(clock)});
  }
  return signals_.size();
}

void Polling::Acquire(const Event& poll, const Access& write, uint32_t flushed) {
  const Signal& signal = signals_[write.signal - 1];
  Clock clock = signal.clock;
  if (write.stamp.is_scalar()) {
    clock.issued = std::max(write.stamp.time, flushed);
  } else if (uint32_t& finished = clock.finished[Index(write.stamp.pipe)];
             finished + 1 == write.stamp.time) {
    // A message comes whole. A clock can say so only if the copies before it had been waited for.
    ++finished;
  }
  poll.core->order.Import(poll.stamp.pipe, signal.snapshot.With(signal.core, clock));
}

void Polling::SaveOldValue(const Stamp& write, Range bytes, const std::byte* value) {
  if (saved_.size() < kSavedWrites) {
    saved_.emplace_back();
  }
  SavedWrite& saved = saved_[saved_count_++ % kSavedWrites];
  saved.stamp = write;
  saved.bytes = bytes;
  std::memcpy(saved.value.data(), value, bytes.size());
}

const std::byte* Polling::OldValue(const Event& read, Range bytes, const std::byte* value) {
  if (++old_values_given_[read.stamp.place] > kOldValuesPerPlace) {
    return value;
  }
  old_value_.assign(value, value + bytes.size());
  for (size_t age = 1; age <= saved_.size(); ++age) {
    const SavedWrite& saved = saved_[(saved_count_ - age) % kSavedWrites];
    const Range shared = saved.bytes.Intersect(bytes);
    if (!shared.empty() && saved.stamp.core != read.stamp.core &&
        !read.core->IsOrdered(saved.stamp, read.stamp)) {
      std::memcpy(&old_value_[shared.begin - bytes.begin],
                  &saved.value[shared.begin - saved.bytes.begin], shared.size());
    }
  }
  return old_value_.data();
}

}  // namespace ksan::shadow
