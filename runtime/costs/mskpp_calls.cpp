// msKPP's arithmetic on the table. It knows no latencies, and no bandwidth that cores share.
#include <cmath>

#include "runtime/abi/costs.h"
#include "runtime/costs/table.h"
#include "runtime/device/chip.h"

namespace ksan::runtime::costs {
namespace {

using shadow::Space;

constexpr uint32_t kMeasuredArch = 2201;
constexpr double kProductsPerFractal = 16 * 16 * 16;

double BytesPerCycle(const Table& table, const Path& path, uint64_t bytes, uint32_t repeats,
                     bool converts) {
  // msKPP takes these figures for bytes per cycle, although its source calls them GB/s.
  if (const Curve& curve = path.by_repeats; !curve.empty()) {
    return repeats >= curve.last_size() ? curve.Peak() : curve.At(repeats);
  }
  return path.by_size.empty() ? path.bytes_per_cycle
                              : table.BytesPerCycle(path.GibPerSecond(bytes, converts));
}

}  // namespace

KSAN_API uint32_t ksan_arch_of_chip(const char* name) {
  const std::optional<KsanChip> chip = FindChip(name);
  return chip ? chip->arch : 0;
}

KSAN_API uint64_t ksan_mskpp_move_cycles(KsanSpace from, KsanSpace to, uint64_t bytes,
                                         uint32_t repeats, int converts, double hit_ratio) {
  const Table& table = TableOf(kMeasuredArch);
  const Path* path = table.FindPath(static_cast<Space>(from), static_cast<Space>(to));
  if (path == nullptr) {
    return 0;
  }
  double rate = BytesPerCycle(table, *path, bytes, repeats, converts != 0);
  if (to == KSAN_GM || (from == KSAN_GM && to == KSAN_L1)) {
    rate = hit_ratio * rate + (1 - hit_ratio) * rate / table.miss_slowdown;
  }
  return std::ceil(bytes / rate);
}

KSAN_API uint64_t ksan_mskpp_vector_cycles(const char* intrinsic, KsanType from, KsanType to,
                                           uint64_t source_bytes) {
  for (const VectorRate& rate : TableOf(kMeasuredArch).FindRates(intrinsic)) {
    if (rate.name == intrinsic && rate.from == from && rate.to == to &&
        rate.source == Source::kMskpp) {
      return std::ceil(rate.Cycles(source_bytes));
    }
  }
  return 0;
}

KSAN_API uint64_t ksan_mskpp_mmad_cycles(uint64_t products, uint32_t element_bytes) {
  const Curve& curve = TableOf(kMeasuredArch).half_product;
  const double fractals = products / kProductsPerFractal;
  return std::ceil(fractals > curve.last_size() ? fractals
                                                : element_bytes * products / curve.At(fractals));
}

}  // namespace ksan::runtime::costs
