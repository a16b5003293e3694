#include "shadow/memcheck/memory_map.h"

#include <algorithm>
#include <tuple>

namespace ksan::shadow {
namespace {

using report::Area;
using report::AreaKind;
using report::Bytes;

constexpr size_t kMostAreas = 12;
constexpr size_t kMostRanges = 32;
constexpr Range kEverywhere{0, UINT64_MAX};

Bytes BytesOf(Range range) { return {range.begin, range.end}; }
Range RangeOf(Bytes bytes) { return {bytes.begin, bytes.end}; }

auto LookOf(const Area& area) { return std::tie(area.bytes.begin, area.bytes.end, area.name); }

uint64_t Distance(Range range, uint64_t address) {
  return address < range.begin ? range.begin - address
                               : address + 1 - std::min(address + 1, range.end);
}

std::vector<Area> AreasInGm(const Findings& findings, const Region& region, bool is_owner) {
  const uint64_t end = region.bytes.begin + region.requested;
  const Outlet& outlet = findings.outlet();
  std::vector<Area> areas;
  for (const Tensor& tensor : region.partition.tensors()) {
    areas.push_back({BytesOf(tensor.bytes), AreaKind::kOther, tensor.name});
  }
  region.partition.ForEachPart(region.bytes, [&](const PoolPart& part) {
    areas.push_back({BytesOf(part.bytes), part.is_open ? AreaKind::kOther : AreaKind::kFreed,
                     "part of a pool", outlet.StackOf(part.opened)});
  });
  // A tensor that fills the allocation stands for it.
  std::erase_if(areas, [&](const Area& area) {
    return area.name == region.name && RangeOf(area.bytes) == Range{region.bytes.begin, end};
  });
  areas.push_back({{region.bytes.begin, end},
                   region.is_freed ? AreaKind::kFreed
                   : is_owner      ? AreaKind::kOwner
                                   : AreaKind::kOther,
                   region.name.empty() ? "allocation" : region.name,
                   outlet.StackOf(region.allocated.place)});
  areas.push_back({{end, region.bytes.end}, AreaKind::kPadding, "padding"});
  return areas;
}

// Its result does not depend on the order of `areas`, which may on that of threads.
void Tidy(std::vector<Area>& areas, Range owner) {
  std::erase_if(areas, [](const Area& area) { return RangeOf(area.bytes).empty(); });
  std::ranges::sort(areas, [&](const Area& a, const Area& b) {
    return LookOf(a) != LookOf(b) ? LookOf(a) < LookOf(b) : a.stack < b.stack;
  });
  areas.erase(std::ranges::unique(areas, {}, LookOf).begin(), areas.end());
  for (Area& area : areas) {
    if (area.kind == AreaKind::kOther && RangeOf(area.bytes) == owner) {
      area.kind = AreaKind::kOwner;
    }
  }
}

void KeepNearest(std::vector<Area>& areas, uint64_t fault) {
  std::ranges::sort(areas, {}, [&](const Area& area) {
    return std::tuple(area.kind != AreaKind::kOwner, Distance(RangeOf(area.bytes), fault),
                      LookOf(area));
  });
  areas.resize(std::min(areas.size(), kMostAreas));
  std::ranges::sort(areas, {}, LookOf);
}

}  // namespace

ByteSet BytesOutside(const Footprint& footprint, Range within, Range bound) {
  ByteSet bytes;
  for (const Range range : footprint.Ranges()) {
    bytes.Assign(range.Intersect(within), {});
  }
  bytes.Erase(bound);
  return bytes;
}

std::optional<report::MemoryMap> MapFault(const Findings& findings, const Region& region,
                                          const Footprint& access, const ByteSet& faulty,
                                          Range owner) {
  if (!findings.illustrates()) {
    return std::nullopt;
  }
  report::MemoryMap map{.memory = BytesOf(region.bytes), .hull = BytesOf(access.Hull())};
  faulty.ForEach(kEverywhere, [&](Range range, auto) {
    if (map.faulty.size() < kMostRanges) {
      map.faulty.push_back(BytesOf(range));
    }
  });
  const uint64_t fault = map.faulty.empty() ? map.hull.begin : map.faulty.front().begin;

  const std::vector<Range> ranges = access.Ranges();
  const size_t at = std::ranges::upper_bound(ranges, fault, {}, &Range::end) - ranges.begin();
  const size_t end = std::min(ranges.size(), std::max(at + kMostRanges / 2, kMostRanges));
  for (size_t i = end - std::min(end, kMostRanges); i < end; ++i) {
    map.ranges.push_back(BytesOf(ranges[i]));
  }
  map.range_count = ranges.size();
  std::erase_if(map.faulty, [&](Bytes bytes) {
    return end < ranges.size() && bytes.begin >= ranges[end].begin;
  });

  map.areas = region.space == Space::kGm ? AreasInGm(findings, region, owner.empty())
                                         : findings.outlet().AreasIn(region);
  Tidy(map.areas, owner);
  map.area_count = map.areas.size();
  KeepNearest(map.areas, fault);
  return map;
}

}  // namespace ksan::shadow
