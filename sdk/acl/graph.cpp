#include "sdk/acl/graph.h"

#include <nlohmann/json.hpp>

#include "sdk/acl/call.h"

namespace ksan::acl {

Graph::~Graph() {
  for (size_t lane = 1; lane < lanes_.size(); ++lane) {
    ksan_stream_destroy(lanes_[lane].stream);
  }
  for (void* event : events_) {
    ksan_event_destroy(event);
  }
}

size_t Graph::AddLane() {
  Check(ksan_stream_create(&lanes_.emplace_back().stream));
  for (Lane& lane : lanes_) {
    lane.seen.resize(lanes_.size());
  }
  return lanes_.size() - 1;
}

void Graph::Add(size_t lane, std::string name, Work work) {
  steps_.push_back({lane, std::move(name), std::move(work)});
  ++lanes_[lane].seen[lane];
}

Graph::Mark Graph::Record(size_t lane) {
  Check(ksan_event_create(&events_.emplace_back()));
  void* event = events_.back();
  steps_.push_back({lane, "aclrtRecordEvent",
                    [event](aclrtStream stream) { Check(ksan_event_record(event, stream)); }});
  return {event, lanes_[lane].seen};
}

void Graph::Wait(size_t lane, const Mark& mark) {
  Add(lane, "aclrtStreamWaitEvent",
      [event = mark.event](aclrtStream stream) { Check(ksan_stream_wait(stream, event)); });
  std::vector<size_t>& seen = lanes_[lane].seen;
  for (size_t other = 0; other < mark.seen.size(); ++other) {
    seen[other] = std::max(seen[other], mark.seen[other]);
  }
}

bool Graph::IsJoined() const {
  for (size_t lane = 1; lane < lanes_.size(); ++lane) {
    if (lanes_[0].seen[lane] != lanes_[lane].seen[lane]) {
      return false;
    }
  }
  return true;
}

void Graph::Run(aclrtStream stream) const {
  for (const Step& step : steps_) {
    step.work(step.lane == 0 ? stream : lanes_[step.lane].stream);
  }
}

std::string Graph::Describe() const {
  auto events = nlohmann::json::array();
  for (const Step& step : steps_) {
    events.push_back({{"name", step.name},
                      {"ph", "X"},
                      {"pid", 0},
                      {"tid", step.lane},
                      {"ts", events.size()},
                      {"dur", 1}});
  }
  return events.dump(2, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace ksan::acl
