#include "runtime/vector/lanewise.h"

#include <string>

namespace ksan::runtime {

LaneFunction FunctionOf(Core& core, const KsanElementwise& call) {
  const uint64_t ctrl = core.modes().ctrl;
  if ((ctrl & kCtrlSaturatesIntegers) != 0) {
    core.Unsupported("saturating integer arithmetic (bit 53 of CTRL)");
  }
  const LaneFunction function(call, {.float16 = (ctrl & kCtrlKeepsInfinity) == 0,
                                     .integer_conversion = (ctrl & kCtrlWrapsConversions) == 0});
  if (!function.exists()) {
    core.Unsupported(std::string(call.name) + " on this element type");
  }
  return function;
}

void ReportOverlap(Execution& execution, Overlap overlap, std::string_view source_name) {
  const std::string source(source_name);
  execution.InvalidParameter(
      overlap == Overlap::kPartial
          ? "dst and " + source +
                " overlap in part; within a repeat they must coincide or lie apart"
          : "a later repeat reads from " + source + " what an earlier one wrote to dst");
}

}  // namespace ksan::runtime
