// Finds conflicting accesses that nothing orders, by happens-before over (task, core, pipe).
//
// The verdict rests on clocks alone, not on the order in which the model happened to run. memcheck
// uses the same history of writes to find cores whose outputs overlap.
#pragma once

#include "shadow/racecheck/bytes_by_core.h"
#include "shadow/racecheck/polling.h"
#include "shadow/racecheck/scalar_cache.h"

namespace ksan::shadow {

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): it keeps threads apart.
class RaceCheck {
 public:
  explicit RaceCheck(Context& context) : context_(context), cache_(context) {}

  // For a legal dense operand in GM, before its instruction runs. `value` is what the memory holds.
  const std::byte* BeforeRead(const Event& event, const Operand& operand, const std::byte* value);
  void BeforeWrite(const Event& event, const Operand& operand, const std::byte* value);

  void Check(const Event& event);
  // For an access from a block's backlog.
  void CheckLate(const Event& event, const Operand& operand);

  // Cores clear a synchronisation library's workspace with nothing to order them. So their
  // accesses to it are exempt until they have synchronised through it.
  void Exempt(Range workspace) { workspaces_.Assign(workspace, {}); }
  bool MayBeExempt(Range bytes) const { return workspaces_.Overlaps(bytes); }
  void EndExemption(uint32_t core, Range workspace) { synchronised_.Add(core, workspace); }
  void EndLaunch();

  Polling& polling() { return polling_; }
  ScalarCache& cache() { return cache_; }

 private:
  // A race is shown with the accesses in this order.
  struct Race {
    Access first;
    Access second;
    Space space;
    Range bytes;
    report::Level level = report::Level::kError;
    bool may_be_exempt = true;
  };

  void Gather(const Event& event, const Operand& operand, std::vector<Overlap>& overlaps);
  void JudgeGlobal(const Event& event, const Operand& operand, std::span<const Overlap> overlaps);
  void Synchronize(const Event& event, const Operand& operand, const Overlap& overlap);
  void Judge(const Event& event, const Operand& operand, const Overlap& overlap);
  void JudgeOnChip(const Event& event, const Operand& operand, const Overlap& overlap);
  void JudgeWithinCore(const Event& event, const Operand& operand, Race race);
  void CheckCoreOverlap(const Event& event, const Operand& operand,
                        std::span<const Overlap> overlaps);
  bool IsSignalling(const Race& race) const;
  void Report(const Race& race);

  Context& context_;
  alignas(kCacheLine) Polling polling_;
  ScalarCache cache_;
  RangeMap<std::monostate> workspaces_;
  BytesByCore synchronised_;
  std::vector<Race> suspected_;  // Races that may yet turn out to be polls.
  Overlaps overlaps_;            // A core has its own.
};

}  // namespace ksan::shadow
