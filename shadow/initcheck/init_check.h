// Follows undefined bits through copies and computation, and reports them where they matter.
//
// As in Valgrind's Memcheck, handling undefined data is no fault: kernels compute on the padding
// of a tile and drop it. It matters in a scalar load, an index, an atomic write and a copy to the
// host. Only undefined ranges are stored, so an instruction on defined data costs a few look-ups.
#pragma once

#include <map>

#include "shadow/context.h"
#include "shadow/flow.h"

namespace ksan::shadow {

class InitCheck final : public Flow {
 public:
  explicit InitCheck(Context& context) : context_(context) {}

  static void Undefine(Region& region) { region.undefined_bits.Assign(InBits(region.bytes), {}); }

  // If true, the instruction must say through this Flow where its sources go.
  bool BeginFlow(const Event& event);
  void LeaveUndefined(Region& region, const Footprint& footprint);
  void Check(const Event& event);
  // The host may read shared memory unseen, and may write it, so it is judged and forgotten here.
  void EndLaunch();

  void Move(Bits to, Bits from) override;
  void Compute(Bits to, Bits from, uint64_t lanes) override;
  void Steer(Bits index) override;
  std::vector<Range> UndefinedIn(Bits source) override;

 private:
  // The first instruction that read some undefined bytes.
  struct FirstRead {
    Stamp stamp;
    Space space = Space::kGm;
    uint64_t address = 0;
    uint64_t size = 0;
    std::shared_ptr<const TileCall> tiles;
  };
  // Takes effect when the instruction is over, so that its sources are seen as they were.
  struct Result {
    Region* region;
    Range bits;
    Taint taint;
  };

  static Range InBits(Range bytes) { return {bytes.begin * 8, bytes.end * 8}; }

  template <typename Visit>
  static void ForEachUndefined(const Operand& operand, Visit&& visit);
  template <typename Visit>
  void ForEachUndefined(Bits bits, Visit&& visit);

  static bool HoldsUndefined(const Operand& operand);
  static bool EndsInUnusedFlags(const Operand& operand);
  const Operand* OperandAt(Bits bits, bool is_source) const;
  void AddResult(Bits to, Range bits, Taint taint);
  uint32_t FirstReadOf(const Operand& operand, Taint taint);
  void ReportUse(const Operand& operand, const char* use);
  void Report(uint32_t first_read, report::Level level, const char* use,
              std::string_view holder = {});

  Context& context_;
  const Event* event_ = nullptr;
  bool has_flow_ = false;
  std::vector<Result> results_;
  std::vector<Region*> tainted_shared_;
  std::vector<FirstRead> first_reads_{1};
  std::map<std::pair<PlaceId, Space>, uint32_t> latest_first_reads_;
};

}  // namespace ksan::shadow
