#include "shadow/memcheck/inner_bounds.h"

#include <fmt/format.h>

#include "shadow/memcheck/bounds.h"
#include "shadow/memcheck/operand_check.h"

namespace ksan::shadow {
namespace {

using report::Finding;
using report::Kind;
using report::Level;

class InnerBoundsCheck : OperandCheck {
 public:
  InnerBoundsCheck(Context& context, const Event& event, const Operand& operand)
      : OperandCheck(context, event, operand),
        region_(*operand.region),
        origin_(operand.origin != 0 ? operand.origin : operand.footprint.address) {}

  void Run() {
    if (!CheckPool() && !CheckTensor()) {
      CheckPadding();
    }
  }

 private:
  bool Permits(const PoolPart* part) const {
    return part != nullptr &&
           part->Permits(operand_.mode, context_.tasks.task(event_.stamp.task).device);
  }

  // A host call has no tensor to belong to, and may span several parts.
  uint64_t ForbiddenBytes(Range range) const {
    uint64_t forbidden = 0;
    region_.partition.pooled().ForEach(range, [&](Range pooled, auto) {
      forbidden += pooled.size();
      region_.partition.ForEachPart(pooled, [&](const PoolPart& part) {
        forbidden -= Permits(&part) ? part.bytes.Intersect(pooled).size() : 0;
      });
    });
    return forbidden;
  }

  ByteSet AllForbiddenBytes() const {
    ByteSet forbidden;
    for (const Range range : operand_.footprint.Ranges()) {
      region_.partition.pooled().ForEach(range,
                                         [&](Range pooled, auto) { forbidden.Assign(pooled, {}); });
    }
    region_.partition.ForEachPart(operand_.hull, [&](const PoolPart& part) {
      forbidden.Erase(Permits(&part) ? part.bytes : Range{});
    });
    return forbidden;
  }

  bool CheckPool() {
    const PoolPart* part = region_.partition.PartAt(origin_);
    const bool has_own_part = event_.core != nullptr && Permits(part);
    Excess excess;
    if (has_own_part) {
      excess = FindExcess(region_.bytes, part->bytes);
    } else if (region_.partition.pooled().Overlaps(operand_.hull)) {
      for (const Range range : operand_.footprint.Ranges()) {
        excess.Add(range, ForbiddenBytes(range));
      }
    }
    if (excess.ranges != 0) {
      Report(Kind::kIllegalAccess, Level::kError, excess, [&](Finding& finding) {
        DescribePart(part, finding);
        if (!has_own_part && findings_.illustrates()) {
          finding.map = MapFault(findings_, region_, operand_.footprint, AllForbiddenBytes(),
                                 part != nullptr ? part->bytes : Range{});
        }
      });
    }
    return excess.ranges != 0;
  }

  void DescribePart(const PoolPart* part, Finding& finding) const {
    if (part == nullptr) {
      finding.notes.push_back({"the access is in a memory pool, outside its registered parts"});
      DescribeAllocation(findings_, region_, finding);
      return;
    }
    finding.notes.push_back(findings_.NoteAt(
        fmt::format("the address comes from a pool's part of {} bytes at {:#x}, registered",
                    part->bytes.size(), part->bytes.begin),
        part->opened));
    if (!part->is_open) {
      finding.notes.push_back(findings_.NoteAt("it was unregistered", part->closed));
    } else if (!Permits(part)) {
      finding.notes.push_back({"its permissions forbid this access"});
    }
  }

  bool CheckTensor() {
    const Tensor* tensor = region_.partition.TensorAt(origin_);
    if (tensor == nullptr) {
      return false;
    }
    // Reading up to the end of a 32-byte block is the usual way to load a tail, and reading the
    // allocation's padding is as harmless here as it is without a tensor.
    Range tolerated = tensor->bytes;
    if (is_read() && !context_.options.strict) {
      tolerated.end = tensor->bytes.end == region_.bytes.begin + region_.requested
                          ? region_.bytes.end
                          : tolerated.begin + (tolerated.size() + 31) / 32 * 32;
    }
    if (FindExcess(region_.bytes, tolerated).ranges == 0) {
      return false;
    }
    Report(Kind::kTensorOverrun, Level::kWarning, FindExcess(region_.bytes, tensor->bytes),
           [&](Finding& finding) {
             if (tensor->name != region_.name) {
               finding.notes.push_back(
                   {fmt::format("the operand comes from {}, of {} bytes at {:#x}", tensor->name,
                                tensor->bytes.size(), tensor->bytes.begin)});
             }
             DescribeAllocation(findings_, region_, finding);
           });
    return true;
  }

  void CheckPadding() {
    if (is_read() && !context_.options.strict) {
      return;
    }
    const Excess excess =
        FindExcess(region_.bytes, {region_.bytes.begin, region_.bytes.begin + region_.requested});
    if (excess.ranges != 0) {
      Report(Kind::kTensorOverrun, Level::kWarning, excess,
             [&](Finding& finding) { DescribeAllocation(findings_, region_, finding); });
    }
  }

  const Region& region_;
  const uint64_t origin_;
};

}  // namespace

void CheckInnerBounds(Context& context, const Event& event, const Operand& operand) {
  InnerBoundsCheck(context, event, operand).Run();
}

}  // namespace ksan::shadow
