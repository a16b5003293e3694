#include "shadow/memcheck/allocations.h"

#include "shadow/memcheck/bounds.h"
#include "shadow/memcheck/memory_map.h"

namespace ksan::shadow {
namespace {

using report::Finding;
using report::Kind;

Finding OnGm(const Context& context, Kind kind, const Stamp& by, uint64_t address, uint64_t size) {
  Finding finding{.kind = kind, .space = "GM", .size = size};
  finding.sites = {context.findings.SiteOf(by)};
  finding.sites[0].address = address;
  return finding;
}

void DescribeTouched(const Context& context, const Region& region, Range bytes, Finding& finding) {
  DescribeAllocation(context.findings, region, finding);
  ByteSet faulty;
  faulty.Assign(bytes, {});
  finding.map =
      MapFault(context.findings, region, Footprint::Dense(bytes.begin, bytes.size()), faulty);
}

}  // namespace

void ReportIllegalFree(Context& context, const Stamp& by, uint64_t address, const Region* region) {
  Finding finding = OnGm(context, Kind::kIllegalFree, by, region != nullptr ? address : 0, 0);
  if (region != nullptr) {
    DescribeTouched(context, *region, {address, address + 1}, finding);
  } else {
    finding.notes.push_back({"the pointer is not device memory"});
  }
  context.findings.AddAlways(std::move(finding));
}

Finding DescribeHostAccess(const Context& context, const Stamp& by, Mode mode, Range bytes,
                           const Region* region) {
  Finding finding = OnGm(context, Kind::kWrongSide, by, bytes.begin, bytes.size());
  finding.sites = {context.findings.SiteOf(by, mode, bytes.begin)};
  if (region != nullptr) {
    DescribeTouched(context, *region, bytes, finding);
  }
  finding.hint = "the host must copy device memory to or from a buffer of its own";
  return finding;
}

void ReportLeak(Context& context, const Region& region) {
  context.findings.AddAlways(
      OnGm(context, Kind::kLeak, region.allocated, region.bytes.begin, region.requested));
}

void ReportUnused(Context& context, const Region& region) {
  uint64_t size = 0;
  region.unused.ForEach(region.bytes, [&](Range range, auto) { size += range.size(); });
  if (size != 0) {
    Finding finding = OnGm(context, Kind::kUnused, region.allocated, region.bytes.begin, size);
    finding.level = report::Level::kWarning;
    context.findings.AddAlways(std::move(finding));
  }
}

}  // namespace ksan::shadow
