// Shares a Matmul among cores, so that the busiest one loads the least.
#include <algorithm>
#include <tuple>
#include <vector>

#include "sdk/tiling/matmul/problem.h"

namespace ksan::matmul {
namespace {

// Many kernels cannot handle a last core with a smaller share, so equal shares may cost this much
// more than the cheapest split.
constexpr double kWorthOfEqualShares = 1.5;

struct Candidate {
  Shape single;
  int64_t cores;
  bool has_equal_shares;
  double loads;         // By the busiest core.
  int64_t in_parallel;  // Distinct rows and columns that all cores load at one time.

  auto rank() const { return std::tuple(loads, in_parallel, cores); }
};

// The distinct shares of one axis that up to `cores` cores could take.
std::vector<int64_t> SharesOf(char name, const AxisRequest& axis, int64_t size, int64_t unit,
                              int64_t cores) {
  if (axis.single > 0) {
    return {std::min<int64_t>(axis.single, size)};
  }
  std::vector<int64_t> shares;
  unit = axis.single_unit > 0 ? axis.single_unit : unit;
  for (int64_t parts = 1; parts <= std::min(cores, CeilDiv(size, unit)); ++parts) {
    int64_t share = RoundUp(CeilDiv(size, parts), unit);
    share = std::min(std::max<int64_t>({share, axis.min_single, axis.base}), size);
    if ((axis.max_single <= 0 || share <= axis.max_single) &&
        (shares.empty() || shares.back() != share)) {
      shares.push_back(share);
    }
  }
  if (shares.empty()) {
    throw NoTiling("no share of {} = {} lies in the range given to SetSingleRange", name, size);
  }
  return shares;
}

Candidate Assess(const Problem& problem, const Shape& single) {
  const Shape& whole = problem.whole;
  const Shape base = PreferredBase(problem, single);
  const Shape parts = {CeilDiv(whole.m, single.m), CeilDiv(whole.n, single.n),
                       CeilDiv(whole.k, single.k)};
  const int64_t lines = CeilDiv(single.m, base.m) * single.n + CeilDiv(single.n, base.n) * single.m;
  return {.single = single,
          .cores = parts.m * parts.n * parts.k,
          .has_equal_shares =
              whole.m % single.m == 0 && whole.n % single.n == 0 && whole.k % single.k == 0,
          .loads = static_cast<double>(lines) * single.k,
          .in_parallel = parts.m * base.m + parts.n * base.n};
}

// A kernel has placed such an input in L1 whole, so all its cores use the whole.
int64_t CoresFor(const Problem& problem, const MatrixRequest& input, int64_t lines) {
  const bool is_resident = input.position == matmul_tiling::TPosition::TSCM &&
                           lines * problem.whole.k <= problem.memories.l1 * 2 / problem.input_bits;
  return is_resident ? 1 : problem.cores;
}

}  // namespace

CoreSplit SplitAmongCores(const Problem& problem) {
  const Shape& whole = problem.whole;
  const auto ms =
      SharesOf('M', problem.m, whole.m, problem.unit.m, CoresFor(problem, problem.a, whole.m));
  const auto ns =
      SharesOf('N', problem.n, whole.n, problem.unit.n, CoresFor(problem, problem.b, whole.n));
  const auto ks =
      SharesOf('K', problem.k, whole.k, problem.unit.k, problem.may_split_k ? problem.cores : 1);
  std::vector<Candidate> candidates;
  for (const int64_t m : ms) {
    for (const int64_t n : ns) {
      for (const int64_t k : ks) {
        candidates.push_back(Assess(problem, {m, n, k}));
      }
    }
  }
  // Shares that the caller has fixed may outnumber the cores, which then take several each.
  const int64_t most_cores = std::max<int64_t>(problem.cores, candidates.front().cores);
  std::erase_if(candidates, [&](const Candidate& each) { return each.cores > most_cores; });
  std::ranges::sort(candidates, {}, &Candidate::rank);
  const auto equal = std::ranges::find_if(candidates, [&](const Candidate& each) {
    return each.has_equal_shares && each.loads <= candidates.front().loads * kWorthOfEqualShares;
  });
  const Candidate& best = equal != candidates.end() ? *equal : candidates.front();
  return {best.single, std::min<int64_t>(best.cores, problem.cores)};
}

}  // namespace ksan::matmul
