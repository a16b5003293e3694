// The loops that reductions are made of. They work on floats, in groups that lie end to end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

namespace ksan::runtime {

// sums[i] = terms[2 * i] + terms[2 * i + 1], for `count` sums. The arrays lie apart.
void AddPairs(float* sums, const float* terms, size_t count);

// Below the rank of any float.
inline constexpr int32_t kNoRank = std::numeric_limits<int32_t>::min();

// The larger a rank, the better its value. Equal values have equal ranks, and a NaN beats a number.
void Rank(int32_t* ranks, const float* values, size_t count, bool larger_is_better);

// The place of the first best rank in each group. A group has 8, 16, 64 or 128 lanes.
void FindBest(uint32_t* places, const int32_t* ranks, size_t groups, size_t group_lanes);

}  // namespace ksan::runtime
