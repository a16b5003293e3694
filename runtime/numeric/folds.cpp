#include "runtime/numeric/folds.h"

#include <algorithm>
#include <bit>

#include "runtime/numeric/float16.h"
#include "runtime/numeric/host_simd.h"

namespace ksan::runtime {
namespace {

[[gnu::always_inline]] inline void AddPairsLoop(float* __restrict sums, const float* terms,
                                                size_t count) {
  for (size_t i = 0; i < count; ++i) {
    sums[i] = terms[2 * i] + terms[2 * i + 1];
  }
}

[[gnu::always_inline]] inline void RankLoop(int32_t* __restrict ranks, const float* values,
                                            size_t count, bool larger_is_better) {
  const uint32_t good_sign = larger_is_better ? 0 : float32::kSign;
  for (size_t i = 0; i < count; ++i) {
    const auto bits = std::bit_cast<uint32_t>(values[i]);
    const auto magnitude = static_cast<int32_t>(bits & ~float32::kSign);
    const int32_t rank = (bits & float32::kSign) == good_sign ? magnitude : -magnitude;
    ranks[i] = magnitude > int32_t{float32::kInfinity} ? std::numeric_limits<int32_t>::max() : rank;
  }
}

template <uint32_t kLanes>
[[gnu::always_inline]] inline void FindBestLoop(uint32_t* __restrict places, const int32_t* ranks,
                                                size_t groups) {
  for (size_t group = 0; group < groups; ++group, ranks += kLanes) {
    int32_t best = kNoRank;
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      best = std::max(best, ranks[lane]);
    }
    uint32_t first = kLanes;
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      first = std::min(first, ranks[lane] == best ? lane : kLanes);
    }
    places[group] = first;
  }
}

}  // namespace

void AddPairs(float* sums, const float* terms, size_t count) {
  Fastest<AddPairsLoop>()(sums, terms, count);
}

void Rank(int32_t* ranks, const float* values, size_t count, bool larger_is_better) {
  Fastest<RankLoop>()(ranks, values, count, larger_is_better);
}

void FindBest(uint32_t* places, const int32_t* ranks, size_t groups, size_t group_lanes) {
  const auto find = group_lanes == 8    ? Fastest<FindBestLoop<8>>()
                    : group_lanes == 16 ? Fastest<FindBestLoop<16>>()
                    : group_lanes == 64 ? Fastest<FindBestLoop<64>>()
                                        : Fastest<FindBestLoop<128>>();
  find(places, ranks, groups);
}

}  // namespace ksan::runtime
