#include "runtime/profile/recorder.h"

#include <fmt/format.h>

#include "runtime/launch/launch.h"

namespace ksan::runtime::profiling {
namespace {

constexpr size_t kMostUntimedSteps = 1 << 19;

static_assert(profile::kPipeCount == shadow::kPipeCount &&
              profile::kFix == Index(shadow::Pipe::kFix));

// The vendor numbers each cube core together with the two vector cores beside it.
profile::Recording EmptyRecording(const KsanChip& chip, const Costs& costs, LaunchShape shape,
                                  uint32_t seats) {
  profile::Recording recording{.launch = {.chip = chip.name,
                                          .arch = chip.arch,
                                          .megahertz = static_cast<uint32_t>(costs.megahertz()),
                                          .blocks = shape.blocks,
                                          .cube_cores = shape.cube_cores,
                                          .vector_cores = shape.vector_cores},
                               .places = {{}},
                               .operations = {{}}};
  for (uint32_t seat = 0; seat < seats; ++seat) {
    if (shape.cube_cores == 0) {
      recording.cores.push_back({fmt::format("core{}.veccore{}", seat / 2, seat % 2)});
      continue;
    }
    recording.cores.push_back({fmt::format("core{}.cubecore0", seat), true});
    for (uint32_t subblock = 0; subblock < shape.vector_cores; ++subblock) {
      recording.cores.push_back({fmt::format("core{}.veccore{}", seat, subblock)});
    }
  }
  return recording;
}

}  // namespace

Recorder::Recorder(const KsanChip& chip, const Places& places, LaunchShape shape)
    : costs_(chip.arch),
      places_(places),
      seats_(std::min(shape.blocks, SeatsOf(chip, shape))),
      recording_(EmptyRecording(chip, costs_, shape, seats_)),
      timing_(costs_, recording_, shape, seats_) {}

uint32_t Recorder::BeginRun(uint32_t block, uint32_t subblock, bool on_cube) {
  const uint32_t number = recording_.runs.size();
  recording_.runs.push_back({block, subblock, on_cube});
  Add({.kind = Step::Kind::kBegin, .run = number});
  return number;
}

profile::Operation& Recorder::AddOperation(const Key& key) {
  const auto [place, is_new] = place_numbers_.try_emplace(key.place, recording_.places.size());
  if (is_new) {
    recording_.places.push_back({places_.OperationOf(key.place), places_.StackOf(key.place)});
  }
  recording_.operations.push_back({.place = place->second,
                                   .pipe = static_cast<profile::Pipe>(key.pipe),
                                   .on_cube = key.on_cube});
  return recording_.operations.back();
}

void Recorder::Add(Step step) {
  steps_.push_back(std::move(step));
  if (steps_.size() == kMostUntimedSteps) {
    TimeSteps(seats_ - std::min(seats_, recording_.runs.back().block + 1));
  }
}

// Blocks are taken to share the seats evenly, since their true seats follow from their times.
void Recorder::AddGmTraffic(uint32_t run, const shadow::Footprint& footprint, uint64_t bytes) {
  traffic_.Add(run % recording_.cores.size(), footprint, bytes);
}

void Recorder::TimeSteps(uint32_t seats_to_come) {
  timing_.Take(steps_, traffic_.CyclesPerByte(costs_, 1.0 * seats_ / (seats_ - seats_to_come)));
  steps_.clear();
}

profile::Recording Recorder::Finish() {
  TimeSteps(0);
  timing_.Finish();
  return std::move(recording_);
}

}  // namespace ksan::runtime::profiling
