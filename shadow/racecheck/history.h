// For each byte of one memory: its last write, and the reads and atomic writes since then.
//
// A run of bytes with the same history is handled as one, whatever the strides that made it.
// A later access that is ordered after a write is ordered after all that the write was, so a
// write replaces what was there. Reads of a memory that nobody is writing, such as a kernel's
// inputs, are only logged, and get cells if a write comes. On the chip, so is a read of many
// scattered pieces, which most often is overwritten whole before anything else comes near it.
#pragma once

#include <vector>

#include "shadow/footprint.h"
#include "shadow/racecheck/cell_tree.h"
#include "shadow/racecheck/sieve.h"

namespace ksan::shadow {

struct Access {
  // Scalar accesses to consecutive elements on the chip, whose serials and times rise by `step`.
  struct Run {
    uint32_t end = 0;
    uint16_t step = 0;
    uint8_t element = 0;  // In bytes, or 0 if this is one access.
  };

  // Of a run, the one that covers the address.
  Access At(uint64_t address) const {
    Access one = *this;
    if (run.element != 0) {
      const uint32_t back = (run.end - 1 - address) / run.element * run.step;
      one.stamp.serial -= back;
      one.stamp.time -= back;
      one.run = {};
    }
    return one;
  }

  Stamp stamp;  // Of a run's last.
  Mode mode = Mode::kRead;
  // A read stands in for its pipe's earlier ones, unless its own write has yet to meet them.
  bool is_in_place = false;
  uint8_t atomic_kind = 0;  // Below 62. Atomic writes commute only if it is the same.
  uint32_t signal = 0;      // See Polling::Publish.
  Run run;
};

// An earlier access that conflicts with the present one, unless something orders them.
struct Overlap {
  Access earlier;
  Range bytes;
};

// Those of one instruction, by operand. The room is used again by the next.
struct Overlaps {
  std::span<const Overlap> Of(size_t operand) const {
    if (ends.empty()) {
      return {};
    }
    const size_t begin = operand == 0 ? 0 : ends[operand - 1];
    return std::span(all).subspan(begin, ends[operand] - begin);
  }

  std::vector<Overlap> all;
  std::vector<size_t> ends;  // Empty if `all` is.
};

class History {
 public:
  // Bytes outside `bounds` are ignored.
  History(Range bounds, bool logs_reads) : cells_(bounds), logs_reads_(logs_reads) {}

  void Clear();

  // Both append to `overlaps`.
  void Record(const Footprint& footprint, const Access& access, const TaskOrder& tasks,
              const Sieve& sieve, std::vector<Overlap>& overlaps);
  void Inspect(const Footprint& footprint, Mode mode, const TaskOrder& tasks,
               std::vector<Overlap>& overlaps);

  // For a memory that does not log its reads.
  void Find(const Footprint& footprint, Mode mode, const Sieve& sieve,
            std::vector<Overlap>& overlaps);
  // Likewise, for accesses that are known to be ordered after all that is there.
  void Add(Range bytes, const Access& access);

  // Puts back a read that a write has replaced without being ordered after it.
  void Restore(Range bytes, const Access& read);

  // Whether the current task has written here, or one that it is not ordered after.
  bool HasRivalWrites(const TaskOrder& tasks) const { return !tasks.known().Covers(writers_); }

 private:
  // A cell holds indexes of nodes, 0 for none. Lists share their tails, and always lead to lower
  // indexes.
  struct Node {
    Node() = default;
    Node(const Access& access, uint32_t next, uint64_t kinds)
        : access(access), next(next), kinds(kinds) {}

    Access access;
    uint32_t next = 0;
    uint64_t kinds = 0;  // A bit for each kind of access in the list from here on.
    uint64_t seen_in = 0;
  };

  struct LoggedRead {
    Stamp stamp;
    uint64_t address, length, bursts, stride;
  };

  struct ScatteredRead {
    Access access;
    Range hull;  // Empty if the entry is free.
    std::vector<Range> ranges;
  };

  // The state of one walk over a footprint.
  struct Search {
    const Sieve& sieve;
    std::vector<Overlap>& overlaps;
    uint64_t kind;
    std::array<Cell, 2> settled{};  // Cells that have nothing more to tell.
    // The run that was last collected, and where its overlaps start.
    Cell cell;
    uint64_t end = UINT64_MAX;
    size_t first_overlap = 0;
  };

  void LogRead(const Footprint& footprint, const Stamp& stamp, const TaskOrder& tasks);
  void ReplayLog(const TaskOrder& tasks);
  bool PutOff(const Footprint& footprint, const Access& access, const Sieve& sieve,
              std::vector<Overlap>& overlaps);
  // Stores the reads that were put off in these bytes, unless `overwriting` settles them whole.
  void CatchUp(Range bytes, Search* overwriting);
  void Store(const Footprint& footprint, const Access& access, Search* search);
  void Collect(Cell cell, Range bytes, Search& search) {
    if (cell != search.settled[0] && cell != search.settled[1]) {
      CollectNew(cell, bytes, search);
    }
  }
  void CollectNew(Cell cell, Range bytes, Search& search);
  uint32_t Push(const Access& access, uint32_t next);
  uint32_t Without(uint32_t list, const Access& superseding, int depth);
  void CompactIfDue(const TaskOrder* tasks);
  void Compact(const TaskOrder* tasks);

  // Replaces each run of equal cells in the footprint by change(cell, bytes).
  template <typename Change>
  void Update(const Footprint& footprint, Change&& change);

  CellTree cells_;
  bool logs_reads_;
  std::vector<Node> nodes_{1};
  size_t compact_at_ = 0;
  uint64_t visit_ = 0;
  std::vector<LoggedRead> log_;
  std::array<ScatteredRead, 4> put_off_;
  uint32_t put_off_count_ = 0;
  StreamClock writers_;
  StreamClock users_;
};

}  // namespace ksan::shadow
