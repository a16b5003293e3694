#include "runtime/schedule/late_writes.h"

namespace ksan::runtime {
namespace {

using shadow::Range;

constexpr size_t kWritesPerPipe = 4;

}  // namespace

void LateWrites::Expose(const shadow::Event& event, const shadow::Operand& operand) {
  for (const Write& write : writes_[Index(event.stamp.pipe)]) {
    if (write.region == operand.region && write.by.serial != event.stamp.serial &&
        operand.hull.Overlaps({write.ranges.front().begin, write.ranges.back().end}) &&
        !event.core->IsOrdered(write.by, event.stamp)) {
      Undo(write, operand.footprint.Ranges());
    }
  }
}

void LateWrites::Undo(const Write& write, std::span<const Range> ranges) {
  const std::byte* before = write.before.data();
  for (const Range written : write.ranges) {
    for (auto range = std::ranges::upper_bound(ranges, written.begin, {}, &Range::end);
         range != ranges.end() && range->begin < written.end; ++range) {
      const Range shared = written.Intersect(*range);
      std::byte* memory = write.memory + (shared.begin - write.ranges.front().begin);
      undone_.push_back({memory, {memory, memory + shared.size()}});
      std::copy_n(before + (shared.begin - written.begin), shared.size(), memory);
    }
    before += written.size();
  }
}

void LateWrites::Delay(const shadow::Stamp& by, const shadow::Operand& operand, std::byte* data) {
  Write write{by, operand.region, operand.footprint.Ranges()};
  write.memory = data + (write.ranges.front().begin - operand.footprint.address);
  for (const Range range : write.ranges) {
    const std::byte* memory = data + (range.begin - operand.footprint.address);
    write.before.insert(write.before.end(), memory, memory + range.size());
  }
  std::deque<Write>& writes = writes_[Index(by.pipe)];
  writes.push_front(std::move(write));
  if (writes.size() > kWritesPerPipe) {
    writes.pop_back();
  }
}

void LateWrites::Land() {
  for (; !undone_.empty(); undone_.pop_back()) {
    std::ranges::copy(undone_.back().value, undone_.back().memory);
  }
}

}  // namespace ksan::runtime
