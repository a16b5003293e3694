#include "runtime/profile/core_timing.h"

namespace ksan::runtime::profiling {
namespace {

using shadow::Pipe;
using Kind = Step::Kind;

constexpr size_t kMostPiledSets = 64;
constexpr size_t kMostPendingStalls = 64;

bool IsImplicit(Kind kind) { return kind >= Kind::kOrdered; }

}  // namespace

CoreTiming::CoreTiming(TimingContext& context, uint32_t run_number, uint32_t id)
    : context_(context),
      run_(run_number),
      id_(id),
      lanes_(shadow::kPipeCount, Lane({run().start})),
      issued_({run().start}),
      gm_clock_(run().start) {}

void CoreTiming::Take(const Step& step) {
  AwaitIssue(step);
  Lane& lane = LaneOf(step.pipe);
  switch (step.kind) {
    case Kind::kInstruction:
      Execute(step);
      break;
    case Kind::kSetFlag: {
      const Arrival arrival = Set(step);
      if (auto& sets = flags_[{step.pipe, step.peer, step.amount}]; sets.size() < kMostPiledSets) {
        sets.push_back(arrival);
      }
      break;
    }
    case Kind::kWaitFlag: {
      auto& sets = flags_[{step.peer, step.pipe, step.amount}];
      Wait(step, sets.empty() ? Arrival{} : sets.front());
      if (!sets.empty()) {
        sets.pop_front();
      }
      break;
    }
    case Kind::kRelease: {
      auto& [releaser, arrival] = mutexes_[step.amount];
      releaser = step.pipe;
      arrival.Delay(Set(step));
      break;
    }
    case Kind::kAcquire: {
      const auto& [releaser, arrival] = mutexes_[step.amount];
      Wait(step, releaser != step.pipe ? arrival : Arrival{});
      break;
    }
    case Kind::kSignal:
      signals_.Add(step.amount, step.pipe, step.own_core, Set(step));
      break;
    case Kind::kAwaitSignal:
      Wait(step, AwaitCores(step));
      // A hardware flag's wait has a time of its own, which other cores may learn of.
      if (step.time > lane.history.last().reading) {
        lane.history.Add(step.time, lane.done);
      }
      break;
    case Kind::kPoll:
      Wait(step, AwaitCores(step));
      break;
    case Kind::kBarrier:
    case Kind::kOrdered:
      Wait(step, {Reached(step.own_core)});
      break;
    case Kind::kUnitFlag:
      Wait(step, {AwaitUnitFlag(step)});
      break;
    case Kind::kBegin:
    case Kind::kEnd:
      break;
  }
  if (step.pipe == Pipe::kS && !IsImplicit(step.kind)) {
    issued_.Add(step.serial, lane.free);
  }
}

void CoreTiming::End() {
  Moment end;
  for (const Lane& lane : lanes_) {
    end.Delay(lane.done);
    end.Delay(lane.free);
  }
  run().cycles = end.cycle - run().start;
}

// Each operation since the scalar unit's last step of its own has taken its time to issue.
void CoreTiming::AwaitIssue(const Step& step) {
  const auto& [serial, moment] = issued_.At(step.serial);
  const uint32_t since = step.serial - serial;
  const uint32_t before = step.pipe == Pipe::kS && since != 0 ? since - 1 : since;
  LaneOf(step.pipe).free.Delay(
      {moment.cycle + before * context_.costs.OfIssue().cycles, moment.cause});
}

void CoreTiming::Execute(const Step& step) {
  Lane& lane = LaneOf(step.pipe);
  const uint64_t start = lane.free.cycle;
  uint64_t end = start + step.cost.cycles;
  gm_clock_ += step.gm_bytes * context_.gm_cycles_per_byte;
  if (const auto served = static_cast<uint64_t>(gm_clock_); step.gm_bytes != 0 && served > end) {
    context_.recording.launch.shared_gm_cycles += served - end;
    end = served;
  }
  lane.free = {end, step.operation};
  lane.done.Delay({end + step.cost.latency, step.operation});
  lane.history.Add(step.time, lane.done);
  if (step.hands_over) {
    std::erase_if(hand_overs_, [&](const HandOver& earlier) {
      return earlier.pipe == step.pipe && earlier.in_l0c.begin == step.in_l0c.begin;
    });
    hand_overs_.push_back({step.pipe, step.in_l0c, start, lane.done});
  }
  run().busy[Index(step.pipe)] += end - start;
  context_.ledger.Add({run().core, step.operation, start, end - start, step.amount});
  CountStalls(lane);
  CountStalls(LaneOf(Pipe::kS));
}

// The pipe goes on at once, but the flag waits for its results.
Arrival CoreTiming::Set(const Step& step) {
  Lane& lane = LaneOf(step.pipe);
  const uint32_t set = context_.ledger.Add(
      {run().core, step.operation, lane.free.cycle, step.cost.cycles, step.amount});
  lane.free.cycle += step.cost.cycles;
  lane.done.Delay(lane.free);
  return {{lane.done.cycle + step.cost.latency, lane.done.cause}, set};
}

void CoreTiming::Wait(const Step& step, const Arrival& arrival) {
  Lane& lane = LaneOf(step.pipe);
  const uint64_t start = lane.free.cycle;
  lane.free.Delay(arrival.moment);
  const uint64_t stalled = lane.free.cycle - start;
  if (IsImplicit(step.kind) && stalled == 0) {
    return;
  }
  lane.free.cycle += IsImplicit(step.kind) ? 0 : step.cost.cycles;
  lane.done.Delay(lane.free);
  const uint32_t cause = stalled != 0 ? arrival.moment.cause : 0;
  context_.ledger.Add({run().core, step.operation, start, lane.free.cycle - start, step.amount, 1,
                       cause, arrival.set});
  if (stalled == 0) {
    return;
  }
  if (step.pipe == Pipe::kS && step.kind != Kind::kAwaitSignal && step.kind != Kind::kPoll) {
    run().scalar_waits += stalled;
  }
  if (lane.stalls.size() == kMostPendingStalls) {
    CountStalls(lane);
  }
  lane.stalls.push_back({step.operation, cause, stalled});
}

void CoreTiming::CountStalls(Lane& lane) {
  for (const PendingStall& stall : lane.stalls) {
    context_.ledger.AddStall(stall.operation, stall.cause, stall.cycles);
  }
  lane.stalls.clear();
}

Moment CoreTiming::Reached(const shadow::Clock& clock) const {
  Moment moment;
  for (size_t pipe = 0; pipe < lanes_.size(); ++pipe) {
    moment.Delay(lanes_[pipe].history.At(clock.Reached(static_cast<Pipe>(pipe))).moment);
  }
  return moment;
}

Arrival CoreTiming::AwaitCores(const Step& step) const {
  Arrival arrival;
  for (const CoreTiming& core : context_.cores) {
    const shadow::Clock* known = step.other_cores.Find(core.id_);
    if (known != nullptr &&
        (step.kind == Kind::kPoll || !core.signals_.Await(step.amount, *known, arrival))) {
      arrival.Delay({core.Reached(*known)});
    }
  }
  return arrival;
}

// The two pipes pass L0C on fractal by fractal, so the later instruction only has to end later.
Moment CoreTiming::AwaitUnitFlag(const Step& step) const {
  Moment moment;
  for (const HandOver& earlier : hand_overs_) {
    if (earlier.pipe != step.pipe && earlier.in_l0c.Overlaps(step.in_l0c)) {
      const uint64_t lead = std::min(step.cost.cycles, earlier.end.cycle - earlier.start);
      moment.Delay({earlier.end.cycle - lead, earlier.end.cause});
    }
  }
  return moment;
}

}  // namespace ksan::runtime::profiling
