#include "runtime/timeline/stream_timeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

namespace ksan::runtime {
namespace {

using shadow::kHostTask;
using shadow::Stamp;

constexpr size_t kShownBefore = 2;
constexpr size_t kShownBetween = 6;

class Drawing {
 public:
  Drawing(const Places& places, const shadow::TaskOrder& tasks, const Stamp& first,
          const Stamp& second)
      : places_(places), tasks_(tasks), streams_{StreamOf(first), StreamOf(second)} {
    for (const std::optional<uint32_t> stream : streams_) {
      timeline_.lanes.push_back({.name = stream ? fmt::format("stream {}", *stream) : "HOST"});
    }
  }

  bool HasLaneFor(const Stamp& call) const { return LaneOf(call) < streams_.size(); }

  // Returns the step's position.
  uint32_t Add(const HostCall& call) {
    const uint32_t lane = LaneOf(call.stamp);
    const auto position = static_cast<uint32_t>(timeline_.steps.size());
    timeline_.steps.push_back({.lane = lane,
                               .name = places_.OperationOf(call.stamp.place),
                               .stack = places_.StackOf(call.stamp.place)});
    positions_[call.stamp.task] = position;
    // A wait shows in the first call that knows more of the other lane.
    if (const std::optional<uint32_t> other = streams_[1 - lane]) {
      const shadow::TaskId awaited = call.known.Of(*other);
      if (std::exchange(awaited_[lane], awaited) < awaited && positions_.contains(awaited)) {
        timeline_.arrows.push_back(
            {positions_[awaited], position,
             call.known_to_host.Of(*other) >= awaited ? "host wait" : "event"});
      }
    }
    return position;
  }

  void AddGap(uint64_t calls) {
    timeline_.steps.push_back({.kind = report::StepKind::kGap, .count = calls});
  }

  report::Timeline& timeline() { return timeline_; }

 private:
  std::optional<uint32_t> StreamOf(const Stamp& call) const {
    return call.task != kHostTask ? std::optional(tasks_.task(call.task).stream) : std::nullopt;
  }
  uint32_t LaneOf(const Stamp& call) const {
    return std::ranges::find(streams_, StreamOf(call)) - streams_.begin();
  }

  const Places& places_;
  const shadow::TaskOrder& tasks_;
  const std::array<std::optional<uint32_t>, 2> streams_;  // By lane. None is the host.
  std::array<shadow::TaskId, 2> awaited_{};
  std::map<shadow::TaskId, uint32_t> positions_;
  report::Timeline timeline_;
};

}  // namespace

report::Timeline DrawStreams(const Places& places, const shadow::TaskOrder& tasks,
                             const std::deque<HostCall>& calls, const Stamp& first,
                             const Stamp& second) {
  Drawing drawing(places, tasks, first, second);
  const auto is_call_of = [](const HostCall& call, const Stamp& access) {
    return call.stamp.task == access.task &&
           (access.task != kHostTask || call.stamp.serial == access.serial);
  };
  std::vector<HostCall> before;
  std::vector<HostCall> between;
  std::optional<HostCall> first_call;
  HostCall second_call{second};
  for (const HostCall& call : calls) {
    if (is_call_of(call, first)) {
      first_call = call;
      before = std::exchange(between, {});
    } else if (is_call_of(call, second)) {
      second_call = call;
      break;
    } else if (drawing.HasLaneFor(call.stamp)) {
      between.push_back(call);
    }
  }
  for (const HostCall& call : std::span(before).last(std::min(before.size(), kShownBefore))) {
    drawing.Add(call);
  }
  drawing.timeline().first = drawing.Add(first_call.value_or(HostCall{first}));
  const size_t shown = std::min(between.size(), kShownBetween);
  if (!first_call || shown < between.size()) {
    drawing.AddGap(first_call ? between.size() - shown : 0);
  }
  for (const HostCall& call : std::span(between).last(shown)) {
    drawing.Add(call);
  }
  drawing.timeline().second = drawing.Add(second_call);
  return std::move(drawing.timeline());
}

}  // namespace ksan::runtime
