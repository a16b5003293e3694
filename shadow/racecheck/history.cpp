#include "shadow/racecheck/history.h"

namespace ksan::shadow {
namespace {

constexpr size_t kSmallestCompaction = 1024;
// How far down a list a pipe's own earlier read is looked for. That spans one core's pipes, and
// keeps a read cheap when thousands of cores share a table.
constexpr int kSupersedeDepth = 4;

uint64_t KindOf(const Access& access) {
  return uint64_t{1} << (static_cast<int>(access.mode) + access.atomic_kind);
}

}  // namespace

void History::Clear() {
  cells_.Clear();
  nodes_.resize(1);
  log_.clear();
  writers_ = users_ = {};
}

void History::Record(const Footprint& footprint, const Access& access, const TaskOrder& tasks,
                     std::vector<Overlap>& overlaps) {
  if (logs_reads_) {
    const uint32_t stream = tasks.task(access.stamp.task).stream;
    users_.Raise(stream, access.stamp.task);
    if (access.mode != Mode::kRead) {
      writers_.Raise(stream, access.stamp.task);
      ReplayLog(tasks);
    } else if (!HasRivalWrites(tasks)) {
      LogRead(footprint, access.stamp, tasks);
      return;
    }
  }
  if (nodes_.size() >= std::max(compact_at_, kSmallestCompaction)) {
    Compact(tasks);
  }
  Store(footprint, access, &overlaps);
}

void History::Inspect(const Footprint& footprint, Mode mode, const TaskOrder& tasks,
                      std::vector<Overlap>& overlaps) {
  if (tasks.known().Covers(mode == Mode::kRead ? writers_ : users_)) {
    return;
  }
  if (mode != Mode::kRead) {
    ReplayLog(tasks);
  }
  Update(footprint, [&](Cell cell, Range bytes) {
    Collect(cell, bytes, {.mode = mode}, overlaps);
    return cell;
  });
}

void History::LogRead(const Footprint& footprint, const Stamp& stamp, const TaskOrder& tasks) {
  if (log_.size() == log_.capacity()) {
    std::erase_if(log_, [&](const LoggedRead& read) { return tasks.IsRetired(read.stamp.task); });
    log_.reserve(2 * log_.size());
  }
  if (footprint.repeats == 1 && footprint.lane_bits == 0 && footprint.scattered.empty()) {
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

void History::Store(const Footprint& footprint, const Access& access,
                    std::vector<Overlap>* overlaps) {
  const bool is_write = access.mode == Mode::kWrite;
  const uint32_t write = is_write ? Push(access, 0) : 0;
  uint32_t old_list = UINT32_MAX;
  uint32_t new_list = 0;
  Update(footprint, [&](Cell cell, Range bytes) {
    if (overlaps != nullptr) {
      Collect(cell, bytes, access, *overlaps);
    }
    if (is_write) {
      return Cell{write, 0};
    }
    if (cell.others != old_list) {
      old_list = cell.others;
      new_list = Push(access, Without(old_list, access, access.is_in_place ? 0 : kSupersedeDepth));
    }
    return Cell{cell.write, new_list};
  });
}

void History::Collect(Cell cell, Range bytes, const Access& access,
                      std::vector<Overlap>& overlaps) {
  if (cell == collected_.cell && bytes.begin == collected_.end) {
    collected_.end = bytes.end;
    for (Overlap& overlap : std::span(overlaps).subspan(collected_.first_overlap)) {
      overlap.bytes.end = bytes.end;
    }
    return;
  }
  collected_ = {cell, bytes.end, overlaps.size()};
  if (cell.write != 0) {
    overlaps.push_back({nodes_[cell.write].access, bytes});
  }
  // Reads do not conflict with reads, nor atomic writes with those of their kind.
  const uint64_t rivals = ~KindOf(access);
  // A cell's own head is always taken, so that the bytes add up; shared tails are taken once.
  for (uint32_t index = cell.others; (nodes_[index].kinds & rivals) != 0;) {
    Node& node = nodes_[index];
    if (node.seen_in == visit_ && index != cell.others) {
      break;
    }
    node.seen_in = visit_;
    if (KindOf(node.access) != KindOf(access)) {
      overlaps.push_back({node.access, bytes});
    }
    index = node.next;
  }
}

uint32_t History::Push(const Access& access, uint32_t next) {
  nodes_.push_back({access, next, KindOf(access) | nodes_[next].kinds});
  return nodes_.size() - 1;
}

// Whoever knows that an instruction has finished knows it of all before it on that pipe.
uint32_t History::Without(uint32_t list, const Access& superseding, int depth) {
  if (list == 0 || depth == 0) {
    return list;
  }
  const Node head = nodes_[list];
  if (KindOf(head.access) == KindOf(superseding) &&
      head.access.stamp.SharesPipeWith(superseding.stamp)) {
    return head.next;
  }
  const uint32_t rest = Without(head.next, superseding, depth - 1);
  return rest == head.next ? list : Push(head.access, rest);
}

void History::Compact(const TaskOrder& tasks) {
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
    if (tasks.IsRetired(node.access.stamp.task)) {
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
  collected_.end = UINT64_MAX;
  if (footprint.is_dense()) {
    cells_.Update(footprint.Hull(), change);
  } else {
    footprint.ForEachRange([&](Range range) { cells_.Update(range, change); });
  }
}

}  // namespace ksan::shadow
