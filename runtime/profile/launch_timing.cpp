#include "runtime/profile/launch_timing.h"

namespace ksan::runtime::profiling {

LaunchTiming::LaunchTiming(const Costs& costs, profile::Recording& recording, LaunchShape shape,
                           uint32_t seats)
    : context_{.costs = costs, .recording = recording}, shape_(shape) {
  for (uint32_t seat = 0; seat < seats; ++seat) {
    free_seats_.emplace(0, seat);
  }
}

void LaunchTiming::Take(const std::vector<Step>& steps, double gm_cycles_per_byte) {
  context_.gm_cycles_per_byte = gm_cycles_per_byte;
  for (const Step& step : steps) {
    if (step.kind == Step::Kind::kBegin) {
      Begin(step.run);
    } else if (step.kind == Step::Kind::kEnd) {
      End(step.run);
    } else {
      running_.at(step.run)->Take(step);
    }
  }
}

void LaunchTiming::Finish() {
  while (!running_.empty()) {
    End(running_.begin()->first);
  }
}

// All cores of a block begin before any ends, and no more blocks are resident than there are seats.
void LaunchTiming::Begin(uint32_t run_number) {
  profile::CoreRun& run = context_.recording.runs[run_number];
  Seated& block = blocks_[run.block];
  if (block.running == 0) {
    std::tie(block.start, block.seat) = free_seats_.extract(free_seats_.begin()).value();
  }
  run.core = block.seat * (shape_.cube_cores + shape_.vector_cores) + block.running++;
  run.start = block.start;
  running_[run_number] = context_.cores.emplace(context_.cores.end(), context_, run_number,
                                                shape_.IdOf(run.on_cube, run.block, run.subblock));
}

void LaunchTiming::End(uint32_t run_number) {
  profile::Recording& recording = context_.recording;
  const Position core = running_.extract(run_number).mapped();
  core->End();
  // A later block may yet wait for it, but not once that block's own seat has been free for long.
  ended_.push_back(core);
  if (ended_.size() > 2 * recording.cores.size()) {
    context_.cores.erase(ended_.front());
    ended_.pop_front();
  }

  const profile::CoreRun& run = recording.runs[run_number];
  Seated& block = blocks_[run.block];
  block.end = std::max(block.end, run.start + run.cycles);
  recording.launch.cycles = std::max(recording.launch.cycles, block.end);
  if (--block.running == 0) {
    free_seats_.emplace(block.end, block.seat);
    blocks_.erase(run.block);
  }
}

}  // namespace ksan::runtime::profiling
