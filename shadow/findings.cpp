#include "shadow/findings.h"

#include <fmt/format.h>

namespace ksan::shadow {

uint64_t Findings::Count(const FindingKey& key, const Stamp& by) {
  TakeTurn();
  const bool is_race = key.kind == report::Kind::kRace;
  // Races cannot be judged in a kernel that does not say which calls the compiler synchronises.
  if (coverage_ == report::Coverage::kSkipped ||
      (is_race && coverage_ == report::Coverage::kPartial) ||
      (by.on_core() && options_.block_id && options_.block_id != BlockOf(by.core).index)) {
    return 0;
  }
  Tally& tally = tallies_[key];
  if (by.on_core()) {
    tally.cores.insert(by.core);
  }
  if (++tally.count > 1) {
    return 0;
  }
  tally.id = ++last_id_;
  return tally.id;
}

void Findings::AddAlways(report::Finding finding) {
  TakeTurn();
  finding.schedule = options_.schedule;
  outlet_.Send(report::Found{++last_id_, std::move(finding)});
}

void Findings::AddRaceTo(const FindingKey& key) {
  TakeTurn();
  if (const auto tally = tallies_.find(key); tally != tallies_.end()) {
    ++tally->second.races;
  }
}

void Findings::BeginLaunch(const std::string& symbol, report::Coverage coverage) {
  coverage_ = coverage;
  kernels_.resize(tasks_.current() + 1);
  kernels_.back() = &*symbols_.insert(symbol).first;
  outlet_.Send(report::LaunchStarted{symbol, coverage});
}

void Findings::EndLaunch() {
  for (const auto& [key, tally] : tallies_) {
    report::Repeated totals{.key = tally.id, .count = tally.count};
    if (tally.races != 0) {
      totals.notes = {{fmt::format("{} race(s) on these bytes follow from it", tally.races)}};
    }
    for (const uint32_t core : tally.cores) {
      totals.blocks.push_back(BlockOf(core));
    }
    outlet_.Send(std::move(totals));
  }
  tallies_.clear();
  coverage_ = report::Coverage::kFull;
  outlet_.Send(report::LaunchFinished{});
}

report::Site Findings::SiteOf(const Stamp& stamp) const {
  report::Site site{.device = tasks_.task(stamp.task).device,
                    .pipe = stamp.task == kHostTask ? "HOST" : "STREAM",
                    .operation = outlet_.OperationOf(stamp.place),
                    .serial = stamp.serial,
                    .stack = outlet_.StackOf(stamp.place)};
  if (stamp.on_core()) {
    site.block = BlockOf(stamp.core);
    site.pipe = Name(stamp.pipe);
    site.kernel = *kernels_[stamp.task];
  }
  return site;
}

report::Site Findings::SiteOf(const Stamp& stamp, Mode mode, uint64_t address) const {
  report::Site site = SiteOf(stamp);
  site.direction = mode == Mode::kRead ? report::Direction::kRead : report::Direction::kWrite;
  site.address = address;
  return site;
}

}  // namespace ksan::shadow
