// Collects findings, so that a fault in a loop is described once and then only counted.
#pragma once

#include <map>
#include <set>
#include <string>

#include "report/check_options.h"
#include "report/message.h"
#include "shadow/space.h"
#include "shadow/stamp.h"

namespace ksan::shadow {

// How two unordered accesses stand to each other.
enum class Relation { kSamePipe, kSameCore, kOtherCore, kOtherCoreType, kOtherStream, kHost };

inline report::Block BlockOf(uint32_t core) {
  return core < kFirstCubeCore ? report::Block{report::CoreType::kVector, core}
                               : report::Block{report::CoreType::kCube, core - kFirstCubeCore};
}

struct Region;

// What the checkers need of the machine, which alone knows places and the names of its calls.
class Outlet {
 public:
  // Returns once the running block, if there is one, may use the state that blocks share.
  virtual void TakeTurn() = 0;
  virtual void Send(const report::Message& message) = 0;
  virtual report::Stack StackOf(PlaceId place) const = 0;
  virtual std::string OperationOf(PlaceId place) const = 0;
  virtual std::string HowToOrder(Relation relation, const Stamp& first, const Stamp& second,
                                 Space space) const = 0;
  virtual std::string HowToFlush(bool reader_is_stale) const = 0;
  // None if the machine has kept no record.
  virtual std::optional<report::Timeline> TimelineOf(const Stamp& first, const Stamp& second,
                                                     Space space) const = 0;
  // What the running block has set aside in one of its on-chip memories.
  virtual std::vector<report::Area> AreasIn(const Region& memory) const = 0;

 protected:
  ~Outlet() = default;
};

struct FindingKey {
  report::Kind kind{};
  PlaceId place = 0;
  PlaceId other_place = 0;
  uint32_t variant = 0;

  auto operator<=>(const FindingKey&) const = default;
};

class Findings {
 public:
  Findings(Outlet& outlet, const report::CheckOptions& options, const TaskOrder& tasks)
      : outlet_(outlet), options_(options), tasks_(tasks) {}

  // Calls describe(report::Finding&) unless the launch or host call has had this key before.
  template <typename Describe>
  void Add(const FindingKey& key, const Stamp& by, Describe&& describe) {
    if (const uint64_t id = Count(key, by)) {
      report::Found found{id, {.kind = key.kind, .schedule = options_.schedule}};
      describe(found.finding);
      outlet_.Send(std::move(found));
    }
  }

  // A finding with two accesses belongs to the block of either.
  const Stamp& Either(const Stamp& usual, const Stamp& other) const {
    return other.on_core() && options_.block_id == BlockOf(other.core).index ? other : usual;
  }

  // For a finding that no option may hide, such as the reason why a launch was ended.
  void AddAlways(report::Finding finding);

  // Counts a race as a consequence of an earlier finding.
  void AddRaceTo(const FindingKey& key);

  void BeginLaunch(const std::string& symbol, report::Coverage coverage);
  void EndLaunch();
  void EndHostCall() { tallies_.clear(); }

  report::Site SiteOf(const Stamp& stamp) const;
  report::Site SiteOf(const Stamp& stamp, Mode mode, uint64_t address) const;
  report::Note NoteAt(std::string text, PlaceId place) const {
    return {std::move(text), outlet_.StackOf(place)};
  }
  bool illustrates() const { return options_.illustrates; }
  void TakeTurn() { outlet_.TakeTurn(); }
  const Outlet& outlet() const { return outlet_; }

 private:
  struct Tally {
    uint64_t id = 0;
    uint64_t count = 0;
    uint64_t races = 0;
    std::set<uint32_t> cores;
  };

  // Returns a new id, or 0 if the finding is hidden or has been described.
  uint64_t Count(const FindingKey& key, const Stamp& by);

  Outlet& outlet_;
  const report::CheckOptions& options_;
  const TaskOrder& tasks_;
  std::map<FindingKey, Tally> tallies_;
  std::set<std::string> symbols_;
  std::vector<const std::string*> kernels_;  // By task.
  uint64_t last_id_ = 0;
  report::Coverage coverage_ = report::Coverage::kFull;
};

}  // namespace ksan::shadow
