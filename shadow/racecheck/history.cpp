#include "shadow/racecheck/history.h"

namespace ksan::shadow {
namespace {

constexpr size_t kSmallestCompaction = 1024;
// How far down a list a pipe's own earlier read is looked for. That spans one core's pipes, and
// keeps a read cheap when thousands of cores share a table.
constexpr int kSupersedeDepth = 4;
constexpr size_t kManyPieces = 32;

uint64_t KindOf(const Access& access) {
  return uint64_t{1} << (static_cast<int>(access.mode) + access.atomic_kind);
}

}  // namespace

void History::Clear() {
  cells_.Clear();
  nodes_.resize(1);
  log_.clear();
  for (ScatteredRead& read : put_off_) {
    read.hull = {};
  }
  put_off_count_ = 0;
  writers_ = users_ = {};
}

void History::Record(const Footprint& footprint, const Access& access, const TaskOrder& tasks,
                     const Sieve& sieve, std::vector<Overlap>& overlaps) {
  if (logs_reads_) {
    const uint32_t stream = tasks.task(access.stamp.task).stream;
    users_.Raise(stream, access.stamp.task);
    if (access.mode != Mode::kRead) {
      writers_.Raise(stream, access.stamp.task);
      if (!log_.empty()) {
        ReplayLog(tasks);
      }
    } else if (!HasRivalWrites(tasks)) {
      LogRead(footprint, access.stamp, tasks);
      return;
    }
  }
  CompactIfDue(logs_reads_ ? &tasks : nullptr);
  Search search{sieve, overlaps, KindOf(access)};
  if (put_off_count_ != 0) {
    CatchUp(footprint.Hull(),
            access.mode == Mode::kWrite && footprint.is_dense() ? &search : nullptr);
  }
  if (footprint.scattered.size() < kManyPieces || !PutOff(footprint, access, sieve, overlaps)) {
    Store(footprint, access, &search);
  }
}

bool History::PutOff(const Footprint& footprint, const Access& access, const Sieve& sieve,
                     std::vector<Overlap>& overlaps) {
  if (logs_reads_ || access.mode != Mode::kRead || put_off_count_ == put_off_.size()) {
    return false;
  }
  const Range hull = footprint.Hull();
  const size_t before = overlaps.size();
  Find(Footprint::Dense(hull.begin, hull.size()), Mode::kRead, sieve, overlaps);
  if (overlaps.size() != before || hull.empty()) {
    overlaps.resize(before);
    return false;
  }
  ScatteredRead& read = *std::ranges::find_if(
      put_off_, [](const ScatteredRead& entry) { return entry.hull.empty(); });
  read.access = access;
  read.hull = hull;
  read.ranges.assign(footprint.scattered.begin(), footprint.scattered.end());
  ++put_off_count_;
  return true;
}

void History::CatchUp(Range bytes, Search* overwriting) {
  for (ScatteredRead& read : put_off_) {
    if (!read.hull.Overlaps(bytes)) {
      continue;
    }
    const Sieve::Concern concern = overwriting != nullptr && bytes.Contains(read.hull)
                                       ? overwriting->sieve.Of(read.access.stamp)
                                       : Sieve::Concern::kEverywhere;
    if (concern == Sieve::Concern::kEverywhere) {
      Store(Footprint::Scattered(read.hull.begin, read.ranges), read.access, nullptr);
    } else if (concern == Sieve::Concern::kOnce) {
      overwriting->overlaps.push_back({read.access, {read.hull.begin, read.hull.begin + 1}});
    }
    read.hull = {};
    --put_off_count_;
  }
}

void History::Add(Range bytes, const Access& access) {
  CompactIfDue(nullptr);
  Restore(bytes, access);
}

void History::Restore(Range bytes, const Access& read) {
  CatchUp(bytes, nullptr);
  Store(Footprint::Dense(bytes.begin, bytes.size()), read, nullptr);
}

void History::Inspect(const Footprint& footprint, Mode mode, const TaskOrder& tasks,
                      std::vector<Overlap>& overlaps) {
  if (tasks.known().Covers(mode == Mode::kRead ? writers_ : users_)) {
    return;
  }
  if (mode != Mode::kRead) {
    ReplayLog(tasks);
  }
  Find(footprint, mode, Sieve(tasks), overlaps);
}

void History::Find(const Footprint& footprint, Mode mode, const Sieve& sieve,
                   std::vector<Overlap>& overlaps) {
  if (put_off_count_ != 0 && mode != Mode::kRead) {
    CatchUp(footprint.Hull(), nullptr);
  }
  Search search{sieve, overlaps, KindOf({.mode = mode})};
  Update(footprint, [&](Cell cell, Range bytes) {
    Collect(cell, bytes, search);
    return cell;
  });
}

void History::LogRead(const Footprint& footprint, const Stamp& stamp, const TaskOrder& tasks) {
  if (log_.size() == log_.capacity()) {
    std::erase_if(log_, [&](const LoggedRead& read) { return tasks.IsRetired(read.stamp.task); });
    log_.reserve(2 * log_.size());
  }
  if (footprint.is_strided()) {
    log_.push_back(
        {stamp, footprint.address, footprint.length, footprint.bursts, footprint.burst_stride});
  } else {
    footprint.ForEachRange(
        [&](Range range) { log_.push_back({stamp, range.begin, range.size(), 1, 0}); });
  }
}

void History::ReplayLog(const TaskOrder& tasks) {
  for (const LoggedRead& read : log_) {
    if (!tasks.IsRetired(read.stamp.task)) {
      Store(Footprint::Strided(read.address, read.length, read.bursts, read.stride), {read.stamp},
            nullptr);
    }
  }
  log_.clear();
}

void History::Store(const Footprint& footprint, const Access& access, Search* search) {
  if (access.mode == Mode::kWrite) {
    const Cell written{Push(access, 0), 0};
    Update(footprint, [&](Cell cell, Range bytes) {
      if (search != nullptr) {
        Collect(cell, bytes, *search);
      }
      return written;
    });
    return;
  }
  // The last two lists that were met, and what has become of them.
  std::array<std::pair<uint32_t, uint32_t>, 2> lists{{{UINT32_MAX, 0}, {UINT32_MAX, 0}}};
  Update(footprint, [&](Cell cell, Range bytes) {
    if (search != nullptr) {
      Collect(cell, bytes, *search);
    }
    if (cell.others != lists[0].first) {
      std::swap(lists[0], lists[1]);
    }
    if (cell.others != lists[0].first) {
      lists[0] = {cell.others, Push(access, Without(cell.others, access,
                                                    access.is_in_place ? 0 : kSupersedeDepth))};
    }
    return Cell{cell.write, lists[0].second};
  });
}

void History::CollectNew(Cell cell, Range bytes, Search& search) {
  std::vector<Overlap>& overlaps = search.overlaps;
  if (cell == search.cell && bytes.begin == search.end) {
    search.end = bytes.end;
    for (Overlap& overlap : std::span(overlaps).subspan(search.first_overlap)) {
      overlap.bytes.end = bytes.end;
    }
    return;
  }
  search.cell = cell;
  search.end = bytes.end;
  search.first_overlap = overlaps.size();
  bool is_settled = true;
  const auto sift = [&](const Access& earlier) {
    const Sieve::Concern concern = search.sieve.Of(earlier.stamp);
    if (concern != Sieve::Concern::kNone) {
      overlaps.push_back({earlier, bytes});
      is_settled = is_settled && concern == Sieve::Concern::kOnce;
    }
  };
  if (cell.write != 0) {
    sift(nodes_[cell.write].access);
  }
  // Reads do not conflict with reads, nor atomic writes with those of their kind. A cell's own
  // head is always taken, so that the bytes add up; shared tails are taken once.
  for (uint32_t index = cell.others; (nodes_[index].kinds & ~search.kind) != 0;) {
    Node& node = nodes_[index];
    if (node.seen_in == visit_ && index != cell.others && !search.sieve.wants_all()) {
      break;
    }
    node.seen_in = visit_;
    if (KindOf(node.access) != search.kind) {
      sift(node.access);
    }
    index = node.next;
  }
  if (is_settled) {
    search.settled = {cell, search.settled[0]};
  }
}

uint32_t History::Push(const Access& access, uint32_t next) {
  nodes_.emplace_back(access, next, KindOf(access) | nodes_[next].kinds);
  return nodes_.size() - 1;
}

// Whoever knows that an instruction has finished knows it of all before it on that pipe.
uint32_t History::Without(uint32_t list, const Access& superseding, int depth) {
  if (list == 0 || depth == 0) {
    return list;
  }
  const Node& head = nodes_[list];
  if (KindOf(head.access) == KindOf(superseding) &&
      head.access.stamp.SharesPipeWith(superseding.stamp)) {
    return head.next;
  }
  const uint32_t next = head.next;
  const uint32_t rest = Without(next, superseding, depth - 1);
  return rest == next ? list : Push(Access(nodes_[list].access), rest);
}

void History::CompactIfDue(const TaskOrder* tasks) {
  if (nodes_.size() >= std::max(compact_at_, kSmallestCompaction)) [[unlikely]] {
    Compact(tasks);
  }
}

// With `tasks`, the accesses of retired ones go too.
void History::Compact(const TaskOrder* tasks) {
  std::vector<uint32_t> moved(nodes_.size());
  cells_.ForEach([&](Cell& cell) { moved[cell.write] = moved[cell.others] = 1; });
  for (size_t index = nodes_.size() - 1; index > 0; --index) {
    moved[nodes_[index].next] |= moved[index];
  }
  moved[0] = 0;
  uint32_t kept = 1;
  for (size_t index = 1; index < nodes_.size(); ++index) {
    if (moved[index] == 0) {
      continue;
    }
    Node node = nodes_[index];
    node.next = moved[node.next];
    if (tasks != nullptr && tasks->IsRetired(node.access.stamp.task)) {
      moved[index] = node.next;
    } else {
      nodes_[kept] = node;
      moved[index] = kept++;
    }
  }
  nodes_.resize(kept);
  cells_.ForEach([&](Cell& cell) { cell = {moved[cell.write], moved[cell.others]}; });
  // The new nodes must pay for the next pass over the cells.
  compact_at_ = 2 * kept + cells_.stored_cells() / 2;
}

template <typename Change>
void History::Update(const Footprint& footprint, Change&& change) {
  ++visit_;
  if (footprint.is_dense()) {
    cells_.Update(footprint.Hull(), change);
  } else {
    footprint.ForEachRange([&](Range range) { cells_.Update(range, change); });
  }
}

}  // namespace ksan::shadow
