// The figures of one architecture. docs/costs.md says where each source is to be found.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/abi/common.h"
#include "runtime/costs/curve.h"
#include "shadow/space.h"

namespace ksan::runtime::costs {

enum class Source : uint8_t {
  kMskpp,   // Measured: Ascend/mskpp, csrc/prof_data.
  kDevkit,  // Theoretical: asc-devkit's appendices, guide and tests/perf.
  kPtoIsa,  // pto-isa, include/pto/costmodel.
  kAssumed,
};

inline constexpr uint32_t kRepeatBytes = 256;
// pto-isa: 50 cycles to the L2 cache, and 150 more for a miss.
inline constexpr uint32_t kGmLatency = 200;

struct FixedCost {
  uint32_t cycles;
  uint32_t latency;
  Source source;
};

// It has a measured curve, or else a plain rate.
struct Path {
  // Needs a curve `by_size`.
  double GibPerSecond(double bytes, bool converts) const;

  shadow::Space from;
  shadow::Space to;
  Source source;  // Of the rates.
  uint32_t latency = 0;
  double bytes_per_cycle = 0;
  Curve by_size;     // GiB/s by KiB.
  Curve converting;  // The same, between the formats ND and NZ.
  Curve by_repeats;  // GiB/s by fractals of 512 bytes.
};

struct VectorRate {
  // The cycles of `bytes` of a source, taken as whole or partial repeats.
  double Cycles(double bytes) const;

  std::string_view name;  // It stands for all intrinsics whose names start so.
  KsanType from;
  KsanType to;
  double bytes_per_cycle;  // At best.
  double least_cycles = 1;
  // Some start slowly, and reach their best rate only at so many repeats.
  double start_cycles = 0;
  uint32_t best_repeats = 0;
  Source source = Source::kMskpp;
};

// A cycle multiplies 16 x `depth` by `depth` x 16.
struct CubeRate {
  KsanType type;
  uint32_t depth;
};

struct Table {
  const Path* FindPath(shadow::Space from, shadow::Space to) const;
  // The rates of the longest name that `name` starts with.
  std::span<const VectorRate> FindRates(std::string_view name) const;
  double BytesPerCycle(double gib_per_second) const {
    return gib_per_second * (1 << 30) / (megahertz * 1e6);
  }

  double megahertz;
  double l2_bytes_per_second;
  double memory_bytes_per_second;
  double miss_slowdown;  // What msKPP divides a rate by, for data that is not in the L2 cache.

  std::vector<Path> paths;
  std::vector<VectorRate> vector_rates;  // Sorted by name.
  uint32_t vector_latency;

  std::vector<CubeRate> cube_rates;
  uint32_t hf32_depth;
  FixedCost product;   // Beyond its fractals.
  Curve half_product;  // Measured: 2 * m * k * n per cycle, by m * k * n / 4096.

  FixedCost issue;
  FixedCost sync;
  FixedCost cross_core_sync;
  FixedCost scalar_on_chip;
  FixedCost scalar_in_gm;
};

Table MakeTable2201();
Table MakeTable3510();
const Table& TableOf(uint32_t arch);

}  // namespace ksan::runtime::costs
