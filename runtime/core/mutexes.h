// The locks by which a dav-3510 core's pipes take turns on a buffer, in program order.
#pragma once

#include <deque>

#include "runtime/core/pipes.h"

namespace ksan::runtime {

class Core;

class Mutexes {
 public:
  static constexpr uint32_t kIds = 32;  // Queues number theirs from here.

  struct Holder {
    Pipe pipe;
    bool is_blocking;
    shadow::Stamp since;
  };

  Mutexes(Core& core, Pipes& pipes, shadow::CoreOrder& order)
      : core_(core), pipes_(pipes), order_(order) {}

  void Reset() { mutexes_.clear(); }

  // Holds the pipe back until the releases that were issued before have taken place.
  void Acquire(Pipe pipe, uint32_t id, const shadow::Stamp& by);
  // Takes place after the pipe's earlier work, and after the releases before it.
  void Release(Pipe pipe, uint32_t id, const shadow::Stamp& by);

  // In program order, for the calls that must come in pairs.
  std::optional<Holder>& HolderOf(uint32_t id) { return At(id).holder; }
  bool is_unused() const { return mutexes_.empty(); }

 private:
  struct Mutex {
    std::optional<Holder> holder;
    uint64_t releases_issued = 0;
    uint64_t releases_done = 0;
    std::optional<Pipe> last_releaser;
    shadow::Clock known;
  };

  Mutex& At(uint32_t id);
  void AwaitReleases(Pipe pipe, const Mutex& mutex, const shadow::Stamp& by);

  Core& core_;
  Pipes& pipes_;
  shadow::CoreOrder& order_;
  std::deque<Mutex> mutexes_;
};

}  // namespace ksan::runtime
