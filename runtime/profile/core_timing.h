// Gives the steps of one core's block their times.
//
// A pipe takes its steps one after the other, each as soon as the scalar unit has issued it and
// what it waits for has come. The queues have no end, so only a wait stops the scalar unit.
#pragma once

#include <list>

#include "runtime/profile/ledger.h"
#include "runtime/profile/signals.h"
#include "runtime/profile/step.h"

namespace ksan::runtime::profiling {

class CoreTiming;

// What the cores of a launch share.
struct TimingContext {
  const Costs& costs;
  profile::Recording& recording;
  Ledger ledger{recording};
  std::list<CoreTiming> cores;  // Those that run, and the last to have ended.
  double gm_cycles_per_byte = 0;
};

class CoreTiming {
 public:
  // `id` is as in Stamp::core. The run has its core and its start.
  CoreTiming(TimingContext& context, uint32_t run, uint32_t id);

  void Take(const Step& step);
  // Completes the run, also if its block was cut short.
  void End();

 private:
  struct PendingStall {
    uint32_t operation;
    uint32_t cause;
    uint64_t cycles;
  };
  struct Lane {
    explicit Lane(Moment start) : free(start), done(start), history(start) {}

    Moment free;  // For its next step.
    Moment done;  // With its results in place.
    History history;
    // A wait counts as a stall once it has held up some work.
    std::vector<PendingStall> stalls;
  };
  struct HandOver {
    shadow::Pipe pipe;
    shadow::Range in_l0c;
    uint64_t start;
    Moment end;
  };

  profile::CoreRun& run() { return context_.recording.runs[run_]; }
  Lane& LaneOf(shadow::Pipe pipe) { return lanes_[Index(pipe)]; }

  void AwaitIssue(const Step& step);
  void Execute(const Step& step);
  Arrival Set(const Step& step);
  void Wait(const Step& step, const Arrival& arrival);
  void CountStalls(Lane& lane);

  Moment Reached(const shadow::Clock& clock) const;
  Arrival AwaitCores(const Step& step) const;
  Moment AwaitUnitFlag(const Step& step) const;

  TimingContext& context_;
  const uint32_t run_;
  const uint32_t id_;
  std::vector<Lane> lanes_;
  History issued_;  // The scalar unit, by serial number.
  double gm_clock_;
  std::map<std::tuple<shadow::Pipe, shadow::Pipe, uint64_t>, std::deque<Arrival>> flags_;
  std::map<uint64_t, std::pair<shadow::Pipe, Arrival>> mutexes_;
  std::vector<HandOver> hand_overs_;
  Signals signals_;
};

}  // namespace ksan::runtime::profiling
