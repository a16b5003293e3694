// The checkers of one process, and the one entry through which accesses reach them.
#pragma once

#include "shadow/context.h"
#include "shadow/initcheck/init_check.h"
#include "shadow/racecheck/race_check.h"

namespace ksan::shadow {

class Shadow {
 public:
  Shadow(Outlet& outlet, report::CheckOptions options)
      : context_(outlet, std::move(options)),
        races_(context_),
        definedness_(context_, taints_, nullptr) {}

  Context& context() { return context_; }
  const report::CheckOptions& options() const { return context_.options; }
  const report::Tools& tools() const { return context_.options.tools; }
  Findings& findings() { return context_.findings; }
  TaskOrder& tasks() { return context_.tasks; }
  RaceCheck& races() { return races_; }
  TaintRecords& taints() { return taints_; }
  // The host's.
  InitCheck& definedness() { return definedness_; }

  void Check(const Event& event, InitCheck& definedness);
  // The block's turn has come. Its cores must no longer point to the backlog.
  void CatchUp(const Backlog& backlog);
  // Puts the value in memory.
  void Release(const Backlog::HeldWrite& write, const std::byte* value);

  void Allocated(Region& region);
  void Freed(Region& region, const Stamp& by);
  void StillAllocatedAtExit(const Region& region);

  void BeginLaunch(const std::string& symbol, report::Coverage coverage) {
    findings().BeginLaunch(symbol, coverage);
  }
  void BeginBlock(CoreShadow& core, uint32_t index);
  // While the core still runs.
  static void CheckLastValues(const CoreShadow& core);
  // In the block's turn.
  void EndBlock(const CoreShadow& core) { races_.cache().EndCore(core.order.core()); }
  void EndLaunch();

 private:
  void MarkUsed(const Operand& operand) const;
  bool checks_unused() const { return tools().memcheck && options().check_unused_memory; }

  Context context_;
  RaceCheck races_;
  TaintRecords taints_;
  InitCheck definedness_;
};

}  // namespace ksan::shadow
