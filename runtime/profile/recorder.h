// Gathers what the cores of one launch do, and makes a recording of it.
//
// How long a copy takes depends on the traffic of blocks that the model has yet to run. So steps
// are timed late: when the launch ends, or when too many have piled up.
#pragma once

#include "runtime/abi/host.h"
#include "runtime/device/places.h"
#include "runtime/profile/gm_traffic.h"
#include "runtime/profile/launch_timing.h"

namespace ksan::runtime::profiling {

class Recorder {
 public:
  // What tells operations apart.
  struct Key {
    const char* name;
    shadow::PlaceId place;
    shadow::Pipe pipe;
    bool on_cube;
    uint32_t variant;

    auto operator<=>(const Key&) const = default;
  };

  Recorder(const KsanChip& chip, const Places& places, LaunchShape shape);

  const Costs& costs() const { return costs_; }

  // Returns the run's number.
  uint32_t BeginRun(uint32_t block, uint32_t subblock, bool on_cube);
  profile::CoreRun& run(uint32_t number) { return recording_.runs[number]; }

  // describe(profile::Operation&) is called for a new one, to give its name and role.
  template <typename Describe>
  uint32_t Number(const Key& key, Describe&& describe) {
    const auto [found, is_new] = operations_.try_emplace(key, recording_.operations.size());
    if (is_new) {
      describe(AddOperation(key));
    }
    return found->second;
  }

  void Add(Step step);
  void AddGmTraffic(uint32_t run, const shadow::Footprint& footprint, uint64_t bytes);

  profile::Recording Finish();

 private:
  profile::Operation& AddOperation(const Key& key);
  void TimeSteps(uint32_t seats_to_come);

  const Costs costs_;
  const Places& places_;
  const uint32_t seats_;  // Those that the launch fills.
  profile::Recording recording_;
  LaunchTiming timing_;
  GmTraffic traffic_;
  std::vector<Step> steps_;
  std::map<Key, uint32_t> operations_;
  std::map<shadow::PlaceId, uint32_t> place_numbers_;
};

}  // namespace ksan::runtime::profiling
