// For each byte of one memory: its last write, and the reads and atomic writes since then.
//
// A run of bytes with the same history is handled as one, whatever the strides that made it.
// A later access that is ordered after a write is ordered after all that the write was, so a
// write replaces what was there. Reads of a memory that nobody is writing, such as a kernel's
// inputs, are only logged, and get cells if a write comes.
#pragma once

#include <vector>

#include "shadow/footprint.h"
#include "shadow/racecheck/cell_tree.h"
#include "shadow/stamp.h"

namespace ksan::shadow {

struct Access {
  Stamp stamp;
  Mode mode = Mode::kRead;
  // A read stands in for its pipe's earlier ones, unless its own write has yet to meet them.
  bool is_in_place = false;
  uint8_t atomic_kind = 0;  // Below 62. Atomic writes commute only if it is the same.
  uint32_t signal = 0;      // See Polling::Publish.
};

// An earlier access that conflicts with the present one, unless something orders them.
struct Overlap {
  Access earlier;
  Range bytes;
};

class History {
 public:
  // Bytes outside `bounds` are ignored.
  History(Range bounds, bool logs_reads) : cells_(bounds), logs_reads_(logs_reads) {}

  void Clear();

  // Both append to `overlaps`.
  void Record(const Footprint& footprint, const Access& access, const TaskOrder& tasks,
              std::vector<Overlap>& overlaps);
  void Inspect(const Footprint& footprint, Mode mode, const TaskOrder& tasks,
               std::vector<Overlap>& overlaps);

  // Puts back a read that a write has replaced without being ordered after it.
  void Restore(Range bytes, const Access& read) {
    Store(Footprint::Dense(bytes.begin, bytes.size()), read, nullptr);
  }

  // Whether the current task has written here, or one that it is not ordered after.
  bool HasRivalWrites(const TaskOrder& tasks) const { return !tasks.known().Covers(writers_); }

 private:
  // A cell holds indexes of nodes, 0 for none. Lists share their tails, and always lead to lower
  // indexes.
  struct Node {
    Access access;
    uint32_t next = 0;
    uint64_t kinds = 0;  // A bit for each kind of access in the list from here on.
    uint64_t seen_in = 0;
  };

  struct LoggedRead {
    Stamp stamp;
    uint64_t address, length, bursts, stride;
  };

  // The run that Collect last looked at, and where its overlaps start.
  struct Collected {
    Cell cell;
    uint64_t end = 0;
    size_t first_overlap = 0;
  };

  void LogRead(const Footprint& footprint, const Stamp& stamp, const TaskOrder& tasks);
  void ReplayLog(const TaskOrder& tasks);
  void Store(const Footprint& footprint, const Access& access, std::vector<Overlap>* overlaps);
  void Collect(Cell cell, Range bytes, const Access& access, std::vector<Overlap>& overlaps);
  uint32_t Push(const Access& access, uint32_t next);
  uint32_t Without(uint32_t list, const Access& superseding, int depth);
  void Compact(const TaskOrder& tasks);

  // Replaces each run of equal cells in the footprint by change(cell, bytes).
  template <typename Change>
  void Update(const Footprint& footprint, Change&& change);

  CellTree cells_;
  bool logs_reads_;
  std::vector<Node> nodes_{1};
  size_t compact_at_ = 0;
  uint64_t visit_ = 0;
  Collected collected_;
  std::vector<LoggedRead> log_;
  StreamClock writers_;
  StreamClock users_;
};

}  // namespace ksan::shadow
