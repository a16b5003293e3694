// The hardware's flags between the cores of one launch.
//
// When every core that a mode involves has set a flag, that is one signal to each core that the
// mode addresses.
#pragma once

#include <map>
#include <tuple>

#include "runtime/core/core_place.h"
#include "shadow/synccheck/flag_counter.h"

namespace ksan::runtime {

enum class CrossCoreMode : uint8_t {
  kAllOfOneType,
  kVectorsOfBlock,
  kAcrossBlock,  // The cube core to its vector cores, or all of those to it.
};

class CrossCoreFlags {
 public:
  CrossCoreFlags(shadow::Context& context, LaunchShape shape) : context_(context), shape_(shape) {}

  // `known` is what the set comes after.
  void Set(CrossCoreMode mode, uint32_t id, uint32_t block, const shadow::Stamp& by,
           const shadow::Snapshot& known);
  // Each vector core also has 16 counters that its cube core alone raises, and that has 32 for
  // them.
  shadow::FlagCounter& PairCounterOf(uint32_t core, uint32_t id);
  // The reference lasts as long as the launch.
  shadow::FlagCounter& CounterOf(uint32_t core, uint32_t id);

  // Moves here the flags that a block has used within itself. References to them stay valid.
  void TakeOver(CrossCoreFlags& block) {
    gatherings_.merge(block.gatherings_);
    counters_.merge(block.counters_);
  }

  // If the launch was cut short, its sets might yet have been waited for.
  void EndLaunch(bool ran_to_end);

 private:
  struct Cores {
    uint32_t first;
    uint32_t count;
  };
  struct Signal {
    uint32_t sets = 0;
    shadow::Stamp last_set;
    shadow::Snapshot known;
  };
  // The signals that one group of cores is gathering for one flag.
  struct Gathering {
    std::deque<Signal> signals;
    uint64_t sent = 0;
    std::map<uint32_t, uint64_t> sets_by_core;
  };

  Cores CoresOf(bool is_cube, uint32_t first_block, uint32_t blocks) const {
    return {shape_.IdOf(is_cube, first_block, 0), blocks * shape_.CoresPerBlock(is_cube)};
  }

  bool IsBystander(uint32_t core, uint32_t id) const;

  shadow::Context& context_;
  const LaunchShape shape_;
  std::map<std::tuple<uint32_t, CrossCoreMode, uint32_t>, Gathering> gatherings_;
  std::map<std::pair<uint32_t, uint32_t>, shadow::FlagCounter> counters_;
};

}  // namespace ksan::runtime
