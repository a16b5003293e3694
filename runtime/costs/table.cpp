#include "runtime/costs/table.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace ksan::runtime::costs {
namespace {

double RateAt(const VectorRate& rate, double repeats) {
  double cycles = repeats * kRepeatBytes / rate.bytes_per_cycle;
  if (repeats < rate.best_repeats) {
    cycles += rate.start_cycles * (1 - repeats / rate.best_repeats);
  }
  return repeats * kRepeatBytes / std::max(cycles, rate.least_cycles);
}

Table Sorted(Table table) {
  std::ranges::sort(table.vector_rates, {}, [](const VectorRate& rate) {
    return std::tuple(rate.name, rate.from, rate.to);
  });
  return table;
}

}  // namespace

double Path::GibPerSecond(double bytes, bool converts) const {
  const Curve& curve = converts && !converting.empty() ? converting : by_size;
  double kib = bytes / 1024;
  // The rate from ND to NZ rises and falls with a period, which msKPP carries on past its figures.
  constexpr double kPeriod = 32;
  if (&curve == &converting && from == shadow::Space::kGm && kib > curve.last_size()) {
    kib -= (std::floor((kib - curve.last_size()) / kPeriod) + 1) * kPeriod;
  }
  return curve.At(kib);
}

double VectorRate::Cycles(double bytes) const {
  const double repeats = std::max(bytes / kRepeatBytes, 1.0);
  const double whole = std::floor(repeats);
  return bytes / std::lerp(RateAt(*this, whole), RateAt(*this, whole + 1), repeats - whole);
}

const Path* Table::FindPath(shadow::Space from, shadow::Space to) const {
  const auto path = std::ranges::find_if(
      paths, [&](const Path& path) { return path.from == from && path.to == to; });
  return path != paths.end() ? &*path : nullptr;
}

std::span<const VectorRate> Table::FindRates(std::string_view name) const {
  for (; !name.empty(); name.remove_suffix(1)) {
    const auto rates = std::ranges::equal_range(vector_rates, name, {}, &VectorRate::name);
    if (!rates.empty()) {
      return {rates.begin(), rates.end()};
    }
  }
  return {};
}

const Table& TableOf(uint32_t arch) {
  static const Table dav2201 = Sorted(MakeTable2201());
  static const Table dav3510 = Sorted(MakeTable3510());
  return arch == 3510 ? dav3510 : dav2201;
}

}  // namespace ksan::runtime::costs
