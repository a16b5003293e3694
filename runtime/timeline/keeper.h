// Remembers enough of what the cores and the host do to draw a race on a timeline.
#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "runtime/device/places.h"
#include "runtime/timeline/core_log.h"
#include "runtime/timeline/stream_timeline.h"

namespace ksan::runtime {

class TimelineKeeper final : public Observer {
 public:
  TimelineKeeper(const Places& places, const shadow::TaskOrder& tasks);
  ~TimelineKeeper() override;

  void BeginLaunch(const KsanKernel& kernel, const LaunchShape& shape) override;
  CoreObserver& BeginBlock(Core& core) override;
  void EndLaunch(bool /*ran_to_end*/) override { is_launch_running_ = false; }

  // A host call or a stream's task has just begun.
  void NoteCall(const shadow::Stamp& call);

  // For a conflict that is being reported.
  report::Timeline Draw(const shadow::Stamp& first, const shadow::Stamp& second,
                        shadow::Space space) const;

 private:
  class Recorder;

  uint32_t BlockOf(uint32_t core) const;
  // Null unless the log would be there with any number of jobs. `now` is the access being judged.
  const CoreLog* LogOf(uint32_t core, const shadow::Stamp& now) const;

  const Places& places_;
  const shadow::TaskOrder& tasks_;
  std::deque<HostCall> calls_;
  LaunchShape shape_;
  bool is_launch_running_ = false;
  PagePool pages_;

  mutable std::mutex mutex_;
  std::map<const Core*, std::unique_ptr<Recorder>> recorders_;
  std::map<uint32_t, CoreLog> ended_;  // By core, once its recorder has gone on to another block.
};

}  // namespace ksan::runtime
