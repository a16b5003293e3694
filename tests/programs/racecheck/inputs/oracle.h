// Finds races by brute force: a graph of every step's issue, start and end, its transitive closure,
// and a comparison of every pair of steps, byte by byte. It shares no code with ksan's checker.
#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <tuple>

#include "program.h"

namespace random_programs {

struct Position {
  size_t core;
  size_t index;
};

class Oracle {
 public:
  static constexpr size_t kMostSteps = 192;

  explicit Oracle(const Program& program) {
    for (size_t core = 0; core < program.size(); ++core) {
      for (size_t index = 0; index < program[core].size(); ++index) {
        steps_.push_back({program[core][index], {core, index}});
      }
    }
    before_.resize(3 * steps_.size());
    can_finish_ = steps_.size() <= kMostSteps && Connect(program.size()) && Close();
  }

  // False if it deadlocks, or is too long.
  bool can_finish() const { return can_finish_; }

  std::optional<std::pair<Position, Position>> FindRace() const {
    std::vector<Touched> touched;
    touched.reserve(steps_.size());
    for (const Placed& placed : steps_) {
      touched.push_back(BytesOf(placed.step));
    }
    for (size_t second = 0; second < steps_.size(); ++second) {
      for (size_t first = 0; first < second; ++first) {
        if (!reach_[Start(second)][End(first)] && !reach_[Start(first)][End(second)] &&
            Conflict(first, second, touched[first], touched[second])) {
          return std::pair(steps_[first].at, steps_[second].at);
        }
      }
    }
    return std::nullopt;
  }

 private:
  struct Placed {
    Step step;
    Position at;
  };
  struct Touched {
    std::bitset<kUbBytes> ub_read, ub_written;
    std::bitset<kGmBytes> gm_read, gm_written;
    bool any = false;
  };

  static size_t Issue(size_t step) { return 3 * step; }
  static size_t Start(size_t step) { return 3 * step + 1; }
  static size_t End(size_t step) { return 3 * step + 2; }

  // Issuing is apart from the scalar unit's accesses to memory.
  static bool HoldsIssue(const Step& step) { return step.unit == kScalar && step.op >= Op::kWait; }

  template <typename Bytes>
  static void Mark(Bytes& bytes, const Step& step, Operand operand, size_t length) {
    for (size_t burst = 0; burst < step.bursts; ++burst) {
      for (size_t byte = 0; byte < length; ++byte) {
        if (step.unit != kVector || (step.mask >> byte / sizeof(float) & 1) != 0) {
          bytes.set(operand.address + burst * operand.stride + byte);
        }
      }
    }
  }

  static Touched BytesOf(const Step& step) {
    Touched touched;
    touched.any = step.op <= Op::kScalarWrite;
    if (step.op == Op::kLoad) {
      Mark(touched.gm_read, step, step.from, step.length);
      Mark(touched.ub_written, step, step.to, (step.length + 31) / 32 * 32);
    } else if (step.op == Op::kStore || step.op == Op::kAtomicStore) {
      Mark(touched.ub_read, step, step.from, step.length);
      Mark(touched.gm_written, step, step.to, step.length);
    }
    if (step.op == Op::kCompute || step.op == Op::kScalarRead) {
      Mark(touched.ub_read, step, step.from, step.length);
    }
    if (step.op == Op::kCompute || step.op == Op::kFill || step.op == Op::kScalarWrite) {
      Mark(touched.ub_written, step, step.to, step.length);
    }
    return touched;
  }

  bool Conflict(size_t first, size_t second, const Touched& a, const Touched& b) const {
    if (!a.any || !b.any) {
      return false;
    }
    const Op op = steps_[first].step.op;
    const bool are_atomic = op == Op::kAtomicStore && steps_[second].step.op == op;
    // A scalar load has its value before anything later is issued.
    const bool share_ub = steps_[first].at.core == steps_[second].at.core && op != Op::kScalarRead;
    return (share_ub &&
            ((a.ub_written & (b.ub_read | b.ub_written)) | (a.ub_read & b.ub_written)).any()) ||
           (!are_atomic &&
            ((a.gm_written & (b.gm_read | b.gm_written)) | (a.gm_read & b.gm_written)).any());
  }

  void ConnectWithinCore(size_t now) {
    const Step& step = steps_[now].step;
    before_[Start(now)].push_back(Issue(now));
    before_[End(now)].push_back(Start(now));
    for (size_t earlier = now - steps_[now].at.index; earlier < now; ++earlier) {
      const Step& other = steps_[earlier].step;
      before_[Issue(now)].push_back(HoldsIssue(other) ? End(earlier) : Issue(earlier));
      if (step.op == Op::kBarrierAll) {
        before_[Start(now)].push_back(End(earlier));
      } else if (other.unit == step.unit && !HoldsIssue(step)) {
        const bool drains =
            step.op == Op::kBarrier || (step.op <= Op::kScalarWrite && step.unit == kScalar);
        before_[Start(now)].push_back(drains ? End(earlier) : Start(earlier));
        if (step.op == Op::kSet || step.op == Op::kCrossSet) {
          before_[End(now)].push_back(End(earlier));
        }
      }
    }
  }

  // The nth wait for a flag is released by its nth set.
  bool Connect(size_t cores) {
    using Flag = std::tuple<size_t, Unit, Unit, uint8_t>;
    std::map<Flag, std::vector<size_t>> sets;
    std::map<Flag, size_t> waits;
    for (size_t now = 0; now < steps_.size(); ++now) {
      ConnectWithinCore(now);
      const auto& [step, at] = steps_[now];
      if (step.op == Op::kSet) {
        sets[{at.core, step.unit, step.peer, step.id}].push_back(now);
      } else if (step.op == Op::kCrossSet) {
        sets[{at.core, kUnits, kUnits, step.id}].push_back(now);
      }
    }
    const auto release = [&](size_t wait, const Flag& flag, size_t nth) {
      const bool is_set = nth < sets[flag].size();
      if (is_set) {
        before_[Start(wait)].push_back(End(sets[flag][nth]));
      }
      return is_set;
    };
    bool all_are_set = true;
    for (size_t now = 0; now < steps_.size(); ++now) {
      const auto& [step, at] = steps_[now];
      if (step.op == Op::kWait) {
        const Flag flag{at.core, step.peer, step.unit, step.id};
        all_are_set &= release(now, flag, waits[flag]++);
      } else if (step.op == Op::kCrossWait) {
        const size_t nth = waits[{at.core, kUnits, kUnits, step.id}]++;
        for (size_t core = 0; core < cores; ++core) {
          all_are_set &= release(now, {core, kUnits, kUnits, step.id}, nth);
        }
      }
    }
    return all_are_set;
  }

  bool Close() {
    reach_.resize(before_.size());
    for (bool has_grown = true; has_grown;) {
      has_grown = false;
      for (size_t node = 0; node < before_.size(); ++node) {
        const auto known = reach_[node];
        for (const size_t earlier : before_[node]) {
          (reach_[node] |= reach_[earlier]).set(earlier);
        }
        if (reach_[node][node]) {
          return false;
        }
        has_grown |= reach_[node] != known;
      }
    }
    return true;
  }

  std::vector<Placed> steps_;
  std::vector<std::vector<size_t>> before_;
  std::vector<std::bitset<3 * kMostSteps>> reach_;
  bool can_finish_ = false;
};

}  // namespace random_programs
