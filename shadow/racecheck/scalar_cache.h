// The scalar unit's cache of GM: private to its core, write-back, and coherent with nothing.
//
// Values go straight to memory here; this only judges whether the hardware's could differ. It
// relies on no eviction, and on the flush of every line at the end of a kernel.
#pragma once

#include <unordered_map>

#include "shadow/context.h"

namespace ksan::shadow {

class ScalarCache {
 public:
  explicit ScalarCache(Context& context) : context_(context) {}

  void Clear();
  void EndCore(uint32_t core) { lines_.erase(core); }

  // For a write that comes before `event` in the same launch. `is_signal` says that a poll saw it.
  void CheckVisible(const Event& event, const Operand& operand, const Overlap& write,
                    bool is_signal);
  // Call after CheckVisible.
  void Access(const Event& event, const Operand& operand);

  void Flush(const Stamp& by, uint64_t address);
  void FlushAll(const Stamp& by);
  // The time of the flush that wrote a store back, or 0.
  uint32_t FlushOf(const Overlap& store) const {
    return FlushAfter(store.earlier.stamp, store.bytes.begin / kLineBytes);
  }

 private:
  static constexpr uint64_t kLineBytes = 64;

  struct Line {
    Stamp filled;
    Clock known_at_fill;
    bool is_dirty = false;
  };
  struct Store {
    Stamp stamp;
    uint64_t address = 0;
  };
  using Lines = std::unordered_map<uint64_t, Line>;

  static uint64_t Key(uint32_t core, uint64_t line) { return uint64_t{core} << 42 | line; }

  uint32_t FlushAfter(const Stamp& store, uint64_t line) const;
  bool IsWrittenBackFor(const Event& event, const Stamp& store, uint64_t line) const;
  static bool IsFresh(const Event& event, const Line& copy, const Stamp& write);
  // False after a report.
  bool CheckLineVisible(const Event& event, Mode mode, const Store& store, bool is_signal);
  void CheckSharedLine(const Event& event, const Line& copy, uint64_t address);
  void ReportMissingFlush(const Event& event, Mode mode, const Store& write, const Line* stale);

  Context& context_;
  std::unordered_map<uint32_t, Lines> lines_;                    // Of each running core.
  std::unordered_map<uint64_t, std::vector<uint32_t>> flushes_;  // By Key, rising.
  std::unordered_map<uint64_t, Store> last_stores_;              // By line.
};

}  // namespace ksan::shadow
