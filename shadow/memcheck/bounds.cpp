#include "shadow/memcheck/bounds.h"

#include <fmt/format.h>

#include "shadow/memcheck/inner_bounds.h"
#include "shadow/memcheck/operand_check.h"

namespace ksan::shadow {
namespace {

using report::Finding;
using report::Kind;
using report::Level;

class BoundsCheck : OperandCheck {
 public:
  BoundsCheck(Context& context, const Event& event, const Operand& operand)
      : OperandCheck(context, event, operand) {}

  void Run() {
    if (operand_.is_unbound) {
      ReportUnbound();
      return;
    }
    if (!context_.options.tools.memcheck) {
      return;
    }
    if (operand_.is_host_memory) {
      ReportHostMemory();
      return;
    }
    CheckAlignment();
    if (operand_.is_released) {
      ReportReleased();
    }
    if (!operand_.is_legal()) {
      ReportIllegal();
    } else if (operand_.space == Space::kGm) {
      CheckInnerBounds(context_, event_, operand_);
    }
    if (operand_.buffer != nullptr && operand_.region != nullptr) {
      CheckBuffer();
    }
  }

 private:
  Excess Whole() const { return {operand_.hull, operand_.hull.size(), 1}; }

  void DescribeBuffer(Finding& finding) const {
    if (event_.tiles != nullptr) {
      return;  // Report names the tile.
    }
    const Buffer& buffer = *operand_.buffer;
    finding.notes.push_back(
        findings_.NoteAt(fmt::format("the operand comes from a {} of {} bytes at {:#x}, set up",
                                     buffer.description, buffer.bytes.size(), buffer.bytes.begin),
                         buffer.created));
  }

  void ReportUnbound() {
    Report(Kind::kUnboundTensor, Level::kError, Whole(), [&](Finding& finding) {
      finding.sites[0].address = 0;
      finding.hint = operand_.space == Space::kGm
                         ? "bind the tensor to a GM pointer before it is used"
                         : "take the tensor from a queue or a buffer that has been given memory";
    });
  }

  void ReportHostMemory() {
    Report(Kind::kWrongSide, Level::kError, Whole(), [](Finding& finding) {
      finding.sites[0].address = 0;  // Host addresses differ from run to run.
      finding.hint = "copy the data to device memory, and pass the kernel that pointer";
    });
  }

  void ReportReleased() {
    Report(Kind::kFreedTensor, Level::kWarning, Whole(), [&](Finding& finding) {
      DescribeBuffer(finding);
      finding.notes.push_back(findings_.NoteAt("the buffer was freed", operand_.buffer->released));
      finding.hint = "free the tensor after its last use";
    });
  }

  void CheckAlignment() {
    const uint64_t address = operand_.footprint.address;
    if (address % operand_.alignment == 0) {
      return;
    }
    const Range up_to_boundary{address, (address / operand_.alignment + 1) * operand_.alignment};
    Report(
        Kind::kMisaligned, Level::kError, {{address}, operand_.alignment, 1, up_to_boundary},
        [&](Finding& finding) {
          finding.notes.push_back({fmt::format("the address is {} byte(s) past a multiple of {}",
                                               address % operand_.alignment, operand_.alignment)});
          if (operand_.buffer != nullptr) {
            DescribeBuffer(finding);
          }
        });
  }

  void ReportIllegal() {
    const Region* region = operand_.region;
    const Excess excess =
        FindExcess({0, UINT64_MAX}, region != nullptr ? region->valid() : Range{});
    Report(Kind::kIllegalAccess, Level::kError, excess, [&](Finding& finding) {
      if (region == nullptr) {
        constexpr uint64_t kNearNull = 1 << 20;
        const bool is_null = operand_.space == Space::kGm && excess.first.begin < kNearNull;
        finding.notes.push_back({is_null ? "the operand comes from a null pointer"
                                         : "the address is in no memory that this core has"});
      } else if (region->space == Space::kGm) {
        DescribeAllocation(findings_, *region, finding);
      } else {
        finding.notes.push_back(
            {fmt::format("{} has {} bytes", Name(region->space), region->bytes.size())});
      }
      if (operand_.buffer != nullptr) {
        DescribeBuffer(finding);
      }
    });
  }

  void CheckBuffer() {
    const Range bound = operand_.buffer->bytes;
    const Excess excess = FindExcess(operand_.region->bytes, bound);
    if (excess.ranges == 0) {
      return;
    }
    Report(Kind::kBufferOverflow, is_read() ? Level::kWarning : Level::kError, excess,
           [&](Finding& finding) {
             DescribeBuffer(finding);
             if (operand_.hull.begin >= bound.begin && operand_.is_legal()) {
               finding.hint = fmt::format("the access needs a buffer of {} bytes",
                                          operand_.hull.end - bound.begin);
             }
           });
    for (const Range range : operand_.footprint.Ranges()) {
      for (const Range outside : {Range{0, bound.begin}, Range{bound.end, UINT64_MAX}}) {
        event_.core->overflowed[Index(operand_.space)].Assign(range.Intersect(outside),
                                                              Key(Kind::kBufferOverflow));
      }
    }
  }
};

}  // namespace

void CheckBounds(Context& context, const Event& event, const Operand& operand) {
  BoundsCheck(context, event, operand).Run();
}

void DescribeAllocation(const Findings& findings, const Region& region, Finding& finding) {
  const uint64_t padding = region.bytes.size() - region.requested;
  finding.notes.push_back(
      findings.NoteAt(fmt::format("the address comes from {}{} bytes{} at {:#x}, allocated",
                                  region.name.empty() ? "" : region.name + ", ", region.requested,
                                  padding != 0 ? fmt::format(" and {} of padding", padding) : "",
                                  region.bytes.begin),
                      region.allocated.place));
  if (region.is_freed) {
    finding.notes.push_back(findings.NoteAt("it was freed", region.freed.place));
  }
}

}  // namespace ksan::shadow
