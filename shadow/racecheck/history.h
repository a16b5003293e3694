// For each byte of one memory: its last write, and the reads and atomic writes since then.
//
// One cell stands for 32 bytes, and is split into bytes only where an access ends inside it. A run
// of equal cells is handled as one, so an access costs a scan and a fill, whatever its strides.
// A later access that is ordered after a write is ordered after all that the write was, so a
// write replaces what was there. Reads of a memory that nobody is writing, such as a kernel's
// inputs, are only logged, and get cells if a write comes.
#pragma once

#include <array>
#include <cstdlib>
#include <memory>
#include <vector>

#include "shadow/footprint.h"
#include "shadow/stamp.h"

namespace ksan::shadow {

struct Access {
  Stamp stamp;
  Mode mode = Mode::kRead;
  uint32_t signal = 0;  // See Polling::Publish.
};

// An earlier access that conflicts with the present one, unless something orders them.
struct Overlap {
  Access earlier;
  Range bytes;
};

class History {
 public:
  // `bounds` starts on a multiple of 32. Bytes outside it are ignored.
  History(Range bounds, bool logs_reads) : bounds_(bounds), logs_reads_(logs_reads) {}

  void Clear();

  // Both append to `overlaps`.
  void Record(const Footprint& footprint, const Access& access, const TaskOrder& tasks,
              std::vector<Overlap>& overlaps);
  void Inspect(const Footprint& footprint, Mode mode, const TaskOrder& tasks,
               std::vector<Overlap>& overlaps);

  // Whether the current task has written here, or one that it is not ordered after.
  bool HasRivalWrites(const TaskOrder& tasks) const { return !tasks.known().Covers(writers_); }

 private:
  static constexpr uint64_t kCellBytes = 32;
  static constexpr uint32_t kSplit = UINT32_MAX;

  // Indexes of nodes, 0 for none. If `write` is kSplit, `others` indexes splits_.
  struct alignas(8) Cell {
    uint32_t write = 0;
    uint32_t others = 0;

    bool operator==(const Cell&) const = default;
  };
  using Split = std::array<Cell, kCellBytes>;

  // Lists share their tails, and always lead to lower indexes.
  struct Node {
    Access access;
    uint32_t next = 0;
    uint8_t modes = 0;  // A bit for each Mode in the list from here on.
    uint64_t seen_in = 0;
  };

  struct LoggedRead {
    Stamp stamp;
    uint64_t address, length, bursts, stride;
  };

  struct FreeCells {
    void operator()(Cell* cells) const { std::free(cells); }
  };

  void LogRead(const Footprint& footprint, const Stamp& stamp, const TaskOrder& tasks);
  void ReplayLog(const TaskOrder& tasks);
  void Store(const Footprint& footprint, const Access& access, std::vector<Overlap>* overlaps);
  void Collect(Cell cell, Range bytes, Mode mode, std::vector<Overlap>& overlaps);
  uint32_t Push(const Access& access, uint32_t next);
  uint32_t Without(uint32_t list, const Access& superseding, int depth);
  void Compact(const TaskOrder& tasks);

  // Replaces each run of equal cells in the footprint by change(cell, bytes).
  template <typename Change>
  void Update(const Footprint& footprint, Change&& change);
  template <typename Change>
  void UpdateSplit(uint64_t index, Range offsets, Change&& change);
  template <typename Visit>
  void ForEachCell(Visit&& visit);

  Range bounds_;
  bool logs_reads_;
  std::unique_ptr<Cell[], FreeCells> cells_;
  Range used_cells_{UINT64_MAX, 0};
  std::vector<Split> splits_;
  std::vector<uint32_t> free_splits_;
  std::vector<Node> nodes_{1};
  size_t compact_at_ = 0;
  uint64_t visit_ = 0;
  std::vector<LoggedRead> log_;
  StreamClock writers_;
  StreamClock users_;
};

}  // namespace ksan::shadow
