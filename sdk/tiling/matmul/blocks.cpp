// Chooses the base block, and how many of them L1 holds.
#include <algorithm>
#include <bit>

#include "sdk/tiling/matmul/problem.h"

namespace ksan::matmul {
namespace {

using matmul_tiling::ScheduleType;
using matmul_tiling::TPosition;

// As the vendor's guide recommends.
constexpr int64_t kUsualBaseM = 128;
constexpr int64_t kUsualBaseN = 256;
constexpr int64_t kLongestMmad = 4095;
constexpr int64_t kAccumulatorBytes = 4;
constexpr int64_t kMostStepsOfNBuffer33 = 3;

// The largest multiple of `unit` up to `limit`; or one at least half as large that leaves no tail.
int64_t BlockOf(int64_t size, int64_t limit, int64_t unit) {
  const int64_t largest = std::min(limit / unit * unit, RoundUp(size, unit));
  for (int64_t block = largest; block > 0 && block < size && block * 2 > largest; block -= unit) {
    if (size % block == 0) {
      return block;
    }
  }
  return largest;
}

void CheckFixed(const char* name, int64_t base, int64_t single, int64_t unit) {
  if (base > 0 && base % kFractalRows != 0) {
    throw NoTiling("{} is {}, not a multiple of 16", name, base);
  }
  if (base > RoundUp(single, unit)) {
    throw NoTiling("{} is {}, more than a core's {} rounded up to {}", name, base, single, unit);
  }
}

class Fitter {
 public:
  Fitter(const Problem& problem, const Shape& single)
      : problem_(problem), memories_(problem.memories), single_(single) {}

  // Halves the larger of the free sides until the block fits everywhere.
  Shape ChooseBase() const {
    Shape base = PreferredBase(problem_, single_);
    while (true) {
      base.k = DepthOf(base);
      const char* overflowing = OverflowingMemory(base);
      if (overflowing == nullptr) {
        return base;
      }
      const bool can_halve_m = problem_.m.base <= 0 && base.m > problem_.unit.m;
      const bool can_halve_n = problem_.n.base <= 0 && base.n > problem_.unit.n;
      if (can_halve_n && (!can_halve_m || base.n >= base.m)) {
        base.n = BlockOf(single_.n, RoundUp(base.n / 2, problem_.unit.n), problem_.unit.n);
      } else if (can_halve_m) {
        base.m = BlockOf(single_.m, RoundUp(base.m / 2, problem_.unit.m), problem_.unit.m);
      } else {
        throw NoTiling("a base block of {} x {} x {} does not fit in {}", base.m, base.n, base.k,
                       overflowing);
      }
    }
  }

  void Describe(const Shape& base, TCubeTiling& tiling) const {
    tiling.baseM = base.m;
    tiling.baseN = base.n;
    tiling.baseK = base.k;
    const bool has_double_l0 =
        2 * Bytes(base.m, base.k) <= memories_.l0a && 2 * Bytes(base.n, base.k) <= memories_.l0b;
    tiling.dbL0A = tiling.dbL0B = has_double_l0 ? 2 : 1;
    tiling.dbL0C = 1;
    tiling.shareL0CSize = L0cBytes(base);

    // With steps of 1, Iterate visits the tiles in plain order, on which many kernels count.
    tiling.stepM = is_outer_product() && tiling.iterateOrder == 1 ? 2 : 1;
    tiling.stepN = is_outer_product() && tiling.iterateOrder == 0 ? 2 : 1;
    const int64_t steps_in_l1 = L1Room(base) / std::max<int64_t>(StepBytes(base), 1);
    const int64_t k_blocks = CeilDiv(single_.k, base.k);
    const int64_t buffers = steps_in_l1 > 1 ? 2 : 1;
    // Programs raise one depth by hand, and count on the room that a power of two leaves.
    const int64_t most_steps = std::max<int64_t>(steps_in_l1 / buffers, 1);
    const int64_t step_k = most_steps >= k_blocks ? k_blocks : std::bit_floor<uint64_t>(most_steps);
    if (problem_.schedule == ScheduleType::N_BUFFER_33 &&
        (step_k < k_blocks || k_blocks > kMostStepsOfNBuffer33)) {
      throw NoTiling("N_BUFFER_33 needs K in at most 3 base blocks, all of them in L1");
    }
    if (is_outer_product() && k_blocks > 1) {
      throw NoTiling("OUTER_PRODUCT needs K in one base block");
    }
    // An input that is loaded once needs no second buffer.
    const auto depth = [&](int64_t step, int64_t blocks) {
      return step * step_k * (step_k == k_blocks && blocks <= step ? 1 : buffers);
    };
    tiling.stepKa = tiling.stepKb = step_k;
    tiling.depthA1 = depth(tiling.stepM, CeilDiv(single_.m, base.m));
    tiling.depthB1 = depth(tiling.stepN, CeilDiv(single_.n, base.n));
    tiling.shareL1Size = tiling.depthA1 * L1Bytes(problem_.a, base.m, base.k) +
                         tiling.depthB1 * L1Bytes(problem_.b, base.n, base.k) + VectorBytes(base);
  }

 private:
  bool is_outer_product() const { return problem_.schedule == ScheduleType::OUTER_PRODUCT; }
  int64_t Bytes(int64_t lines, int64_t k) const { return lines * k * problem_.input_bits / 8; }
  int64_t L0cBytes(const Shape& base) const {
    return base.m * base.n * kAccumulatorBytes * (is_outer_product() ? 2 : 1);
  }
  int64_t L1Bytes(const MatrixRequest& input, int64_t lines, int64_t k) const {
    return input.position == TPosition::TSCM ? 0
                                             : Bytes(RoundUp(lines, 256 / problem_.input_bits), k);
  }
  int64_t StepBytes(const Shape& base) const {
    const bool m_first = problem_.traverse != matmul_tiling::MatrixTraverse::FIRSTN;
    return L1Bytes(problem_.a, base.m, base.k) * (is_outer_product() && !m_first ? 2 : 1) +
           L1Bytes(problem_.b, base.n, base.k) * (is_outer_product() && m_first ? 2 : 1);
  }
  // The bias and the quantisation vector.
  int64_t VectorBytes(const Shape& base) const {
    return base.n * (problem_.bias_bits / 8 + (problem_.has_quant_vector ? 8 : 0));
  }
  int64_t L1Room(const Shape& base) const {
    const auto resident = [&](const MatrixRequest& input, int64_t lines) {
      return input.position == TPosition::TSCM ? Bytes(RoundUp(lines, kFractalRows), single_.k) : 0;
    };
    return memories_.l1 - VectorBytes(base) - resident(problem_.a, single_.m) -
           resident(problem_.b, single_.n);
  }

  // As deep as lets L0A and L0B hold two blocks each.
  int64_t DepthOf(const Shape& base) const {
    if (problem_.k.base > 0) {
      return problem_.k.base;
    }
    const int64_t in_l0 = std::min(memories_.l0a / base.m, memories_.l0b / base.n) / 2;
    const int64_t in_l1 =
        L1Room(base) * 128 / std::max<int64_t>(StepBytes({base.m, base.n, 256}), 1);
    const int64_t limit = std::min({in_l0 * 8 / problem_.input_bits, in_l1, kLongestMmad});
    return BlockOf(single_.k, std::max(limit, problem_.unit.k), problem_.unit.k);
  }

  const char* OverflowingMemory(const Shape& base) const {
    const TPosition output = problem_.c.position;
    const bool goes_to_ub = output >= TPosition::VECIN && output <= TPosition::VECCALC;
    const bool may_shrink = problem_.m.base <= 0 || problem_.n.base <= 0;
    const std::pair<bool, const char*> tests[] = {
        {L0cBytes(base) > memories_.l0c, "L0C"},
        {Bytes(base.m, base.k) > memories_.l0a, "L0A"},
        {Bytes(base.n, base.k) > memories_.l0b, "L0B"},
        {problem_.has_bias && base.n * kAccumulatorBytes > memories_.bias_table, "the bias table"},
        {StepBytes(base) > L1Room(base), "L1"},
        // Hosts pass an ubSize of 0 when their kernel has a buffer of its own for the tile.
        {goes_to_ub && may_shrink && memories_.ub > 0 &&
             base.m * base.n * problem_.output_bits / 8 > memories_.ub,
         "UB"}};
    const auto* found = std::ranges::find(tests, true, &std::pair<bool, const char*>::first);
    return found != std::end(tests) ? found->second : nullptr;
  }

  const Problem& problem_;
  const Memories& memories_;
  const Shape single_;
};

}  // namespace

Shape PreferredBase(const Problem& problem, const Shape& single) {
  return {problem.m.base > 0 ? problem.m.base : BlockOf(single.m, kUsualBaseM, problem.unit.m),
          problem.n.base > 0 ? problem.n.base : BlockOf(single.n, kUsualBaseN, problem.unit.n)};
}

void FitIntoMemories(const Problem& problem, const Shape& single, TCubeTiling& tiling) {
  CheckFixed("baseM", problem.m.base, single.m, problem.unit.m);
  CheckFixed("baseN", problem.n.base, single.n, std::max(kFractalRows, 256 / problem.input_bits));
  if (problem.k.base > 0 && problem.k.base % (256 / problem.input_bits) != 0) {
    throw NoTiling("baseK is {}, not a multiple of 32 bytes", problem.k.base);
  }
  const Fitter fitter(problem, single);
  fitter.Describe(fitter.ChooseBase(), tiling);
}

}  // namespace ksan::matmul
