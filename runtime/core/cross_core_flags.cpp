#include "runtime/core/cross_core_flags.h"

#include "shadow/synccheck/flag_check.h"

namespace ksan::runtime {
namespace {

constexpr uint32_t kFirstPairKey = 16;

}  // namespace

void CrossCoreFlags::Set(CrossCoreMode mode, uint32_t id, uint32_t block, const shadow::Stamp& by,
                         const shadow::Snapshot& known) {
  const bool is_cube = by.core >= shadow::kFirstCubeCore;
  const Cores senders = mode == CrossCoreMode::kAllOfOneType ? CoresOf(is_cube, 0, shape_.blocks)
                                                             : CoresOf(is_cube, block, 1);
  Gathering& gathering = gatherings_[{senders.first, mode, id}];
  const uint64_t position = gathering.sets_by_core[by.core]++ - gathering.sent;
  if (position == gathering.signals.size()) {
    gathering.signals.emplace_back();
  }
  Signal& signal = gathering.signals[position];
  signal = {signal.sets + 1, by, signal.known.Join(known)};
  if (signal.sets < senders.count) {
    return;
  }
  const Cores receivers =
      mode == CrossCoreMode::kAcrossBlock ? CoresOf(!is_cube, block, 1) : senders;
  for (uint32_t core = receivers.first; core < receivers.first + receivers.count; ++core) {
    CounterOf(core, id).Raise(by, signal.known);
  }
  gathering.signals.pop_front();
  ++gathering.sent;
}

shadow::FlagCounter& CrossCoreFlags::CounterOf(uint32_t core, uint32_t id) {
  return counters_.try_emplace({core, id}, core, id).first->second;
}

shadow::FlagCounter& CrossCoreFlags::PairCounterOf(uint32_t core, uint32_t id) {
  return counters_.try_emplace({core, kFirstPairKey + id}, core, id).first->second;
}

// In mode 2 a cube core cannot signal one vector core alone. Libraries give each its own flag
// instead, and let the other's counter run round.
bool CrossCoreFlags::IsBystander(uint32_t core, uint32_t id) const {
  const auto waits = [&](uint32_t on) {
    const auto counter = counters_.find({on, id});
    return counter != counters_.end() && counter->second.was_waited_for();
  };
  return id < kFirstPairKey && shape_.vector_cores == 2 && core < shadow::kFirstCubeCore &&
         !waits(core) && waits(core ^ 1);
}

void CrossCoreFlags::EndLaunch(bool ran_to_end) {
  const bool checks_pairs = ran_to_end && context_.options.tools.synccheck;
  for (const auto& [key, counter] : counters_) {
    if (!IsBystander(key.first, key.second)) {
      counter.ReportOverflow(context_);
      if (checks_pairs) {
        counter.ReportLeftover(context_);
      }
    }
  }
  for (const auto& [key, gathering] : gatherings_) {
    if (checks_pairs && !gathering.signals.empty()) {
      const shadow::Stamp& set = gathering.signals.back().last_set;
      ReportUnpairedFlag(context_, {set.pipe, shadow::Pipe::kS, std::get<2>(key)}, set);
    }
  }
}

}  // namespace ksan::runtime
