// What an element-wise instruction computes, as a chain of loops. Narrow types go through float a
// chunk at a time, so no loop is needed for each combination of operation and types.
#pragma once

#include <cstdint>

#include "runtime/abi/elementwise.h"
#include "runtime/numeric/loop.h"

namespace ksan::runtime {

struct Saturation {
  bool float16 = false;
  bool integer_conversion = true;
};

constexpr bool Accumulates(KsanLaneOp op) {
  return op == KSAN_LANE_MLA || op == KSAN_LANE_MADD || op == KSAN_LANE_MADD_RELU;
}

class LaneFunction {
 public:
  // A comparison's results are bytes of 0 or 1.
  LaneFunction(const KsanElementwise& call, Saturation saturation);

  // Whether the call's operation exists for its types.
  bool exists() const { return exists_; }

  void operator()(std::byte* to, const std::byte* first, const std::byte* second,
                  const std::byte* old, size_t count) const {
    const Run run{to, first, second, old, count, scalar_, rounding_};
    if (load_ == nullptr && store_ == nullptr) {
      compute_(run);
    } else {
      ApplyInChunks(run);
    }
  }

 private:
  void PlanConversion(KsanType to, KsanType from, Saturation saturation);
  void PlanArithmetic(const KsanElementwise& call, Saturation saturation);
  void PlanStore(KsanType to, Saturation saturation);
  void ApplyInChunks(const Run& run) const;

  // In the order of their work. Those that are not needed are null.
  Loop load_ = nullptr;
  Loop load_old_ = nullptr;
  Loop compute_ = nullptr;
  Loop clamp_ = nullptr;
  Loop store_ = nullptr;
  uint32_t scalar_;
  uint8_t source_bits_;
  uint8_t result_bits_;
  uint8_t source_count_;
  Rounding rounding_;
  bool exists_ = false;
};

}  // namespace ksan::runtime
