// Follows undefined bits through copies and computation, and reports them where they matter.
//
// As in Valgrind's Memcheck, handling undefined data is no fault: kernels compute on the padding
// of a tile and drop it. It matters in a scalar load, an index, an atomic write and a copy to the
// host. Only undefined ranges are stored, so an instruction on defined data costs a few look-ups.
#pragma once

#include <map>

#include "shadow/context.h"
#include "shadow/flow.h"
#include "shadow/initcheck/taint_records.h"

namespace ksan::shadow {

class InitCheck final : public Flow {
 public:
  // Each core has one, and so has the host.
  InitCheck(Context& context, TaintRecords& records, const CoreShadow* core)
      : context_(context), records_(records), core_(core) {}

  static void Undefine(Region& region) { region.undefined_bits.Assign(InBits(region.bytes), {}); }

  // Forgets an instruction that the end of its launch cut short.
  void BeginBlock() {
    results_.clear();
    has_flow_ = false;
  }

  // If true, the instruction must say through this Flow where its sources go.
  bool BeginFlow(const Event& event);
  void LeaveUndefined(Region& region, const Footprint& footprint);
  void Check(const Event& event);
  // Carries over what a block has changed in its own copy of an allocation's undefined bits.
  void Adopt(const Backlog::Use& use);
  // The host may read shared memory unseen, and may write it, so it is judged and forgotten here.
  void EndLaunch();

  void Move(Bits to, Bits from) override;
  void Compute(Bits to, Bits from, uint64_t lanes) override;
  void Steer(Bits index) override;
  std::vector<Range> UndefinedIn(Bits source) override;

 private:
  // Takes effect when the instruction is over, so that its sources are seen as they were.
  struct Result {
    Region* region;
    Range bits;
    Taint taint;
  };

  bool IsAhead() const { return core_ != nullptr && core_->backlog != nullptr; }
  RangeMap<Taint>& UndefinedOf(Region& region) const {
    return region.space == Space::kGm && IsAhead() ? core_->backlog->UndefinedIn(region)
                                                   : region.undefined_bits;
  }

  template <typename Visit>
  void ForEachUndefined(const Operand& operand, Visit&& visit) const;
  template <typename Visit>
  void ForEachUndefined(Bits bits, Visit&& visit);

  bool HoldsUndefined(const Operand& operand) const;
  bool EndsInUnusedFlags(const Operand& operand) const;
  const Operand* OperandAt(Bits bits, bool is_source) const;
  void AddResult(Bits to, Range bits, Taint taint);
  uint32_t FirstReadOf(const Operand& operand, Taint taint);
  void ReportUse(const Operand& operand, const char* use);
  void Report(uint32_t first_read, report::Level level, const char* use,
              std::string_view holder = {});

  Context& context_;
  TaintRecords& records_;
  const CoreShadow* core_;
  const Event* event_ = nullptr;
  bool has_flow_ = false;
  std::vector<Result> results_;
  std::map<std::pair<PlaceId, Space>, std::pair<uint32_t, Stamp>> latest_first_reads_;
};

}  // namespace ksan::shadow
