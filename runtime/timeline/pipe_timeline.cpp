#include "runtime/timeline/pipe_timeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "runtime/device/advice.h"
#include "shadow/findings.h"

namespace ksan::runtime {
namespace {

using report::StepKind;
using shadow::Pipe;
using shadow::Stamp;
using Kind = LoggedStep::Kind;
using Reach = SyncStep::Reach;

// How many steps are shown before and after an access, and of the signals between cores.
struct Margins {
  size_t before;
  size_t after;
};
constexpr Margins kEarlierOnOneCore{4, 8};
constexpr Margins kLaterOnOneCore{10, 2};
constexpr Margins kFirstOfTwoCores{4, 5};
constexpr Margins kSecondOfTwoCores{6, 2};
constexpr size_t kShownMeetings = 2;
// A gap takes as much room as this many steps.
constexpr size_t kShortestGap = 3;

// Top to bottom, as data flows.
constexpr std::array kLaneOrder = {Pipe::kS, Pipe::kMte2, Pipe::kMte1, Pipe::kM,
                                   Pipe::kV, Pipe::kFix,  Pipe::kMte3};

struct Item : LoggedStep {
  uint64_t count = 1;
  std::array<bool, 2> is_site{};
  bool is_shown = false;
  std::optional<uint32_t> position;  // In the timeline.

  bool is_access() const { return is_site[0] || is_site[1]; }
  bool IsMeeting(Kind wanted) const { return kind == wanted && reach == Reach::kCores; }
};

// One core's steps.
class Track {
 public:
  Track(uint32_t core, LogExcerpt log) : core_(core), meetings_(std::move(log.meetings)) {
    for (const LoggedStep& step : log.steps) {
      items_.push_back({step, step.kind == Kind::kGap ? step.id : 1});
    }
  }

  uint32_t core() const { return core_; }
  std::vector<Item>& items() { return items_; }
  const Meeting& MeetingOf(const Item& item) const { return meetings_[item.id]; }

  void Mark(const Stamp& access, size_t site) {
    auto item = std::ranges::find_if(items_, [&](const Item& known) {
      return known.kind == Kind::kWork && known.serial == access.serial;
    });
    if (item == items_.end()) {
      item = Insert({{access.serial, access.place, 0, access.pipe, {}, Kind::kWork}});
    }
    item->is_site[site] = true;
  }

  // One call may issue several instructions, and a loop may do nothing but one call.
  void JoinRepeats() {
    std::vector<Item> joined;
    for (const Item& item : items_) {
      Item* last = joined.empty() ? nullptr : &joined.back();
      if (last != nullptr && item.kind == Kind::kWork && last->kind == Kind::kWork &&
          last->place == item.place && last->pipe == item.pipe && !item.is_access() &&
          !last->is_access()) {
        ++last->count;
      } else {
        joined.push_back(item);
      }
    }
    items_ = std::move(joined);
  }

  size_t Find(size_t site) const {
    return std::ranges::find_if(items_, [&](const Item& item) { return item.is_site[site]; }) -
           items_.begin();
  }

  // What lies across a gap is not near.
  void ShowAround(size_t at, Margins margins) {
    const auto show = [&](size_t i) {
      const bool is_near = i < items_.size() && items_[i].kind != Kind::kGap;
      if (is_near) {
        items_[i].is_shown = true;
      }
      return is_near;
    };
    for (size_t ahead = 0; ahead <= margins.after && show(at + ahead);) {
      ++ahead;
    }
    for (size_t back = 1; back <= margins.before && show(at - back);) {
      ++back;
    }
  }

  // The nearest ones of a kind: sets after `at`, or waits before it.
  void ShowMeetings(size_t at, Kind kind) {
    size_t shown = 0;
    const size_t step = kind == Kind::kSet ? 1 : -1;
    for (; at < items_.size() && shown < kShownMeetings; at += step) {
      if (items_[at].IsMeeting(kind)) {
        items_[at].is_shown = true;
        ++shown;
      }
    }
  }

  // The last set of the wait's flag or mutex. Null if it is not in the log.
  Item* SetFor(const Item& wait) {
    for (size_t end = &wait - items_.data(); end > 0 && items_[end - 1].kind != Kind::kGap; --end) {
      Item& item = items_[end - 1];
      const bool is_sync = item.kind == Kind::kSet || item.kind == Kind::kWait;
      if (!is_sync || item.reach != wait.reach || item.id != wait.id) {
        continue;
      }
      if (wait.reach == Reach::kMutex) {
        if (item.kind == Kind::kSet) {
          return item.pipe != wait.pipe ? &item : nullptr;
        }
      } else if (item.kind == Kind::kSet && item.pipe == wait.peer && item.peer == wait.pipe) {
        return &item;
      }
    }
    return nullptr;
  }

  // So that no arrow lacks its tail, and no gap stands for a step or two.
  void Complete() {
    for (const Item& item : items_) {
      if (item.is_shown && item.kind == Kind::kWait && item.reach != Reach::kCores) {
        if (Item* set = SetFor(item)) {
          set->is_shown = true;
        }
      }
    }
    std::optional<size_t> last;
    for (size_t at = 0; at < items_.size(); ++at) {
      if (items_[at].is_shown) {
        if (last && at - *last <= kShortestGap) {
          ShowAround(at, {at - *last, 0});
        }
        last = at;
      }
    }
  }

 private:
  std::vector<Item>::iterator Insert(const Item& access) {
    const auto next = std::ranges::find_if(items_, [&](const Item& item) {
      return item.kind != Kind::kGap && item.serial >= access.serial;
    });
    if (next == items_.begin() || std::prev(next)->kind != Kind::kGap) {
      return items_.insert(next, access);
    }
    // It lies somewhere in the gap, so the steps before that say nothing about it.
    Item gap = *std::prev(next);
    gap.count = 0;
    const auto rest = std::ranges::any_of(items_.begin(), next, &Item::is_access)
                          ? items_.insert(items_.erase(std::prev(next)), gap) + 1
                          : items_.erase(items_.begin(), next);
    return items_.insert(rest, {access, gap});
  }

  uint32_t core_;
  std::vector<Item> items_;
  std::vector<Meeting> meetings_;
};

// The other core's set that the wait is known to follow. Null if there is none in its log.
Item* SignalFor(const Track& waiter, const Item& wait, Track& sender) {
  constexpr uint32_t kIds = 16;  // A cube core adds this for its second vector core.
  const Meeting& learned = waiter.MeetingOf(wait);
  const shadow::Clock* known = learned.known.Find(sender.core());
  Item* signal = nullptr;
  for (Item& item : sender.items()) {
    if (known == nullptr || !item.IsMeeting(Kind::kSet)) {
      continue;
    }
    const Meeting& told = sender.MeetingOf(item);
    // Clocks cannot tell apart two sets with no work between them, and the earlier is safe.
    if (told.id % kIds == learned.id % kIds && told.time <= known->Reached(item.pipe) &&
        (signal == nullptr || told.time > sender.MeetingOf(*signal).time)) {
      signal = &item;
    }
  }
  return signal;
}

StepKind KindOf(const Item& item) {
  switch (item.kind) {
    case Kind::kSet:
      return StepKind::kSet;
    case Kind::kWait:
      return StepKind::kWait;
    case Kind::kBarrier:
      return item.pipe == Pipe::kS ? StepKind::kFullBarrier : StepKind::kBarrier;
    case Kind::kGap:
      return StepKind::kGap;
    case Kind::kWork:
      break;
  }
  return StepKind::kWork;
}

// Writes the steps that are shown of one or two tracks.
class Drawing {
 public:
  Drawing(const Places& places, std::span<Track> tracks) : places_(places), tracks_(tracks) {}

  report::Timeline Finish() && {
    for (Track& track : tracks_) {
      AddLanes(track);
    }
    // The first core goes as far as it can, so that its access comes first.
    for (size_t turn = 0, idle = 0; !IsDone(0) || !IsDone(tracks_.size() - 1); ++turn) {
      const size_t before = timeline_.steps.size();
      Advance(turn % tracks_.size(), /*is_forced=*/idle >= tracks_.size());
      idle = timeline_.steps.size() == before ? idle + 1 : 0;
    }
    return std::move(timeline_);
  }

 private:
  bool IsDone(size_t track) const { return next_[track] == tracks_[track].items().size(); }

  void AddLanes(Track& track) {
    for (const Pipe pipe : kLaneOrder) {
      // These two cross all their core's lanes.
      if (std::ranges::any_of(track.items(), [&](const Item& item) {
            return item.is_shown && item.pipe == pipe && KindOf(item) != StepKind::kGap &&
                   KindOf(item) != StepKind::kFullBarrier;
          })) {
        timeline_.lanes.push_back({shadow::BlockOf(track.core()), std::string(Name(pipe))});
      }
    }
  }

  // The core's first lane if the pipe has none.
  uint32_t LaneOf(const Track& track, Pipe pipe) const {
    const std::vector<report::Lane>& lanes = timeline_.lanes;
    const auto first =
        std::ranges::find(lanes, shadow::BlockOf(track.core()), &report::Lane::block);
    const auto own = std::find_if(first, lanes.end(), [&](const report::Lane& lane) {
      return lane.block == first->block && lane.name == Name(pipe);
    });
    return (own != lanes.end() ? own : first) - lanes.begin();
  }

  const Item* SourceOf(size_t track, const Item& item) const {
    if (item.kind != Kind::kWait) {
      return nullptr;
    }
    if (item.reach != Reach::kCores) {
      return tracks_[track].SetFor(item);
    }
    return tracks_.size() == 2 ? SignalFor(tracks_[track], item, tracks_[1 - track]) : nullptr;
  }

  // Until a wait whose set has yet to be written.
  void Advance(size_t index, bool is_forced) {
    Track& track = tracks_[index];
    for (size_t& next = next_[index]; !IsDone(index); ++next) {
      Item& item = track.items()[next];
      Gap& gap = gaps_[index];
      if (!item.is_shown || item.kind == Kind::kGap) {
        gap.steps += item.count;
        gap.is_unknown |= item.count == 0;
        continue;
      }
      const Item* source = SourceOf(index, item);
      if (source != nullptr && source->is_shown && !source->position &&
          !std::exchange(is_forced, false)) {
        return;
      }
      if (gap.follows_step && (gap.steps != 0 || gap.is_unknown)) {
        timeline_.steps.push_back(
            {LaneOf(track, Pipe::kS), StepKind::kGap, "", gap.is_unknown ? 0 : gap.steps});
      }
      gap = {.follows_step = true};
      Write(track, item, source);
    }
  }

  void Write(const Track& track, Item& item, const Item* source) {
    const auto position = static_cast<uint32_t>(timeline_.steps.size());
    item.position = position;
    timeline_.steps.push_back({LaneOf(track, item.pipe), KindOf(item),
                               places_.OperationOf(item.place), item.count,
                               places_.StackOf(item.place)});
    if (item.kind == Kind::kSet || item.kind == Kind::kWait) {
      timeline_.steps.back().name += ' ' + NameOf(track, item);
    }
    timeline_.first = item.is_site[0] ? position : timeline_.first;
    timeline_.second = item.is_site[1] ? position : timeline_.second;
    if (source != nullptr && source->position) {
      timeline_.arrows.push_back({*source->position, position, NameOf(track, item)});
    }
  }

  static std::string NameOf(const Track& track, const Item& sync) {
    switch (sync.reach) {
      case Reach::kPipes:
        return fmt::format("{} #{}",
                           sync.kind == Kind::kSet ? HardEventName(sync.pipe, sync.peer)
                                                   : HardEventName(sync.peer, sync.pipe),
                           sync.id);
      case Reach::kMutex:
        return fmt::format("mutex #{}", sync.id);
      case Reach::kCores:
        break;
    }
    return fmt::format("cross-core #{}", track.MeetingOf(sync).id);
  }

  // What has been passed over since a track's last step.
  struct Gap {
    uint64_t steps = 0;
    bool is_unknown = false;
    bool follows_step = false;
  };

  const Places& places_;
  std::span<Track> tracks_;
  std::array<size_t, 2> next_{};
  std::array<Gap, 2> gaps_{};
  report::Timeline timeline_;
};

}  // namespace

report::Timeline DrawOneCore(const Places& places, LogExcerpt log, const Stamp& first,
                             const Stamp& second) {
  Track track(first.core, std::move(log));
  track.Mark(first, 0);
  track.Mark(second, 1);
  track.JoinRepeats();
  // An instruction that had to queue may have run after one that was issued later.
  const auto [earlier, later] = std::minmax({track.Find(0), track.Find(1)});
  track.ShowAround(earlier, kEarlierOnOneCore);
  track.ShowAround(later, kLaterOnOneCore);
  track.Complete();
  return Drawing(places, {&track, 1}).Finish();
}

report::Timeline DrawTwoCores(const Places& places, std::array<LogExcerpt, 2> logs,
                              const Stamp& first, const Stamp& second) {
  std::array tracks = {Track(first.core, std::move(logs[0])),
                       Track(second.core, std::move(logs[1]))};
  for (const size_t site : {0, 1}) {
    Track& track = tracks[site];
    track.Mark(site == 0 ? first : second, site);
    track.JoinRepeats();
    track.ShowAround(track.Find(site), site == 0 ? kFirstOfTwoCores : kSecondOfTwoCores);
    track.ShowMeetings(track.Find(site), site == 0 ? Kind::kSet : Kind::kWait);
  }
  for (const size_t site : {1, 0}) {
    for (const Item& item : tracks[site].items()) {
      if (item.is_shown && item.IsMeeting(Kind::kWait)) {
        if (Item* signal = SignalFor(tracks[site], item, tracks[1 - site])) {
          signal->is_shown = true;
        }
      }
    }
  }
  for (Track& track : tracks) {
    track.Complete();
  }
  return Drawing(places, tracks).Finish();
}

}  // namespace ksan::runtime
