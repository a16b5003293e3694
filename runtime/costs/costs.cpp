#include "runtime/costs/costs.h"

#include <algorithm>
#include <cmath>

#include "runtime/costs/steps.h"
#include "runtime/numeric/types.h"

namespace ksan::runtime {
namespace {

using costs::kRepeatBytes;
using costs::Source;
using costs::VectorRate;
using shadow::Space;

constexpr uint32_t kFractalSide = 16;
constexpr uint32_t kFractalBytes = 512;
constexpr uint32_t kBlockBits = 256;
constexpr uint32_t kProposalBytes = 8;  // What the sorts move for each element.
constexpr double kFixpipeBytesPerCycle = 128;
constexpr double kAssumedBytesPerCycle = 128;
constexpr VectorRate kAssumedRate{.bytes_per_cycle = kRepeatBytes, .source = Source::kAssumed};

uint64_t DivideUp(uint64_t a, uint64_t b) { return (a + b - 1) / b; }

uint64_t WholeCycles(double cycles) { return std::max(std::ceil(cycles), 1.0); }

// The lanes' width sets the pace, so a rate of other types that are as wide will do.
const VectorRate& Closest(std::span<const VectorRate> rates, KsanType from, KsanType to) {
  if (rates.empty()) {
    return kAssumedRate;
  }
  return *std::ranges::max_element(rates, {}, [&](const VectorRate& rate) {
    return 4 * (SizeInBits(rate.from) == SizeInBits(from)) + 2 * (rate.from == from) +
           (rate.to == to);
  });
}

uint64_t RepeatsOf(std::string_view name, const Computation& computation) {
  if (name == "vbitsort" || name.starts_with("vmrgsort")) {
    return DivideUp(computation.operations * kProposalBytes, kRepeatBytes);
  }
  if (computation.repeats != 0 && name != "vtranspose" && name != "scatter_vnchwconv") {
    return computation.repeats;
  }
  const uint32_t bits =
      std::max(SizeInBits(computation.source_type), SizeInBits(computation.result_type));
  return DivideUp(computation.operations * bits, kRepeatBytes * 8);
}

}  // namespace

Cost Costs::OfMove(const Move& move) const {
  const uint64_t bytes = move.from == Space::kGm ? move.bytes_read : move.bytes_written;
  const costs::Path* path = table_.FindPath(move.from, move.to);
  if (path == nullptr) {
    return {.cycles = WholeCycles(bytes / kAssumedBytesPerCycle), .is_assumed = true};
  }
  double cycles = 0;
  if (!path->by_size.empty()) {
    cycles = bytes / table_.BytesPerCycle(path->GibPerSecond(bytes, move.name.ends_with("nd2nz")));
  } else if (path->bytes_per_cycle == 0) {
    cycles = bytes / table_.BytesPerCycle(path->by_repeats.At(1.0 * bytes / kFractalBytes));
  } else if (move.from == Space::kL0C) {
    cycles = std::max(move.bytes_read / path->bytes_per_cycle, bytes / kFixpipeBytesPerCycle);
  } else {
    cycles = bytes / path->bytes_per_cycle;
  }
  return {WholeCycles(cycles), path->latency, path->source == Source::kAssumed};
}

Cost Costs::OfComputation(std::string_view name, const Computation& computation) const {
  if (name == "mad") {
    return OfProduct(computation);
  }
  if (computation.is_series) {
    return OfSeries(name, computation);
  }
  if (computation.lane_op && table_.FindRates(name).empty()) {
    name = costs::NameOf(*computation.lane_op, computation.source_count);
    if (table_.FindRates(name).empty()) {
      return OfSeries(name, computation);
    }
  }
  return OfVector(name, computation);
}

double Costs::SharedGmCycles(double bytes, double missed_bytes) const {
  const double seconds = (bytes - missed_bytes) / table_.l2_bytes_per_second +
                         missed_bytes / table_.memory_bytes_per_second;
  return seconds * table_.megahertz * 1e6;
}

Cost Costs::OfProduct(const Computation& product) const {
  const KsanType type = product.source_type;
  const auto rate = std::ranges::find(table_.cube_rates, type, &costs::CubeRate::type);
  const bool is_published = rate != table_.cube_rates.end();
  const uint32_t fractal_depth = kBlockBits / SizeInBits(type);
  uint32_t depth = is_published ? rate->depth : fractal_depth;
  if (product.is_hf32 && type == KSAN_F32) {
    depth = table_.hf32_depth;
  }
  // Half of a sparse matrix is zeros, which the unit skips.
  const uint64_t k = product.is_sparse ? DivideUp(product.k, 2) : product.k;
  const uint64_t cycles = DivideUp(product.m, kFractalSide) * DivideUp(product.n, kFractalSide) *
                          DivideUp(k, fractal_depth) * fractal_depth / depth;
  return {cycles + table_.product.cycles, table_.product.latency, !is_published};
}

Cost Costs::OfVector(std::string_view name, const Computation& computation) const {
  const VectorRate& rate =
      Closest(table_.FindRates(name), computation.source_type, computation.result_type);
  return {WholeCycles(rate.Cycles(RepeatsOf(name, computation) * kRepeatBytes)),
          table_.vector_latency, rate.source == Source::kAssumed};
}

// Each step needs the result of the one before.
Cost Costs::OfSeries(std::string_view name, const Computation& series) const {
  uint64_t cycles = 0;
  for (const costs::Steps& steps : costs::StepsOf(name)) {
    cycles += steps.count * (OfVector(steps.name, series).cycles + table_.vector_latency);
  }
  return {cycles - table_.vector_latency, table_.vector_latency, true};
}

}  // namespace ksan::runtime
