// Makes programs that lie close to the line between racy and correct: random accesses get just
// the synchronisation that they need, and then one thing may be changed.
#pragma once

#include <random>

#include "oracle.h"

namespace random_programs {

class Generator {
 public:
  explicit Generator(uint32_t seed) : random_(seed) {}

  Program Next() {
    for (;;) {
      Program program = Draft();
      if (!Mend(program)) {
        continue;
      }
      for (size_t changes = Below(4); changes > 0; --changes) {
        Change(program[Below(program.size())]);
      }
      if (Oracle(program).can_finish()) {
        return program;
      }
    }
  }

 private:
  size_t Below(size_t bound) { return random_() % bound; }
  size_t Between(size_t low, size_t high) { return low + Below(high - low + 1); }
  Unit AnyPipe() { return static_cast<Unit>(Between(kVector, kStorer)); }

  static Step Sync(Op op, Unit unit, Unit peer = kScalar, uint8_t id = 0) {
    return {op, unit, peer, id};
  }

  Step AnyAccess() {
    Step step;
    step.op = static_cast<Op>(Below(static_cast<size_t>(Op::kScalarWrite) + 1));
    step.bursts = Between(1, 3);
    const auto in_ub = [&](size_t blocks) {
      return Operand{static_cast<uint16_t>(32 * Below(12)),
                     static_cast<uint16_t>(32 * (blocks + Below(3)))};
    };
    if (step.op <= Op::kAtomicStore) {
      step.length = 4 * Between(1, Below(2) == 0 ? 16 : 64);
      const Operand ub = in_ub((step.length + 31) / 32);
      const Operand gm{static_cast<uint16_t>(4 * Below(600)),
                       static_cast<uint16_t>(step.length + 4 * Below(16))};
      const bool is_load = step.op == Op::kLoad;
      step.unit = is_load ? kLoader : kStorer;
      std::tie(step.to, step.from) = is_load ? std::pair(ub, gm) : std::pair(gm, ub);
    } else if (step.op <= Op::kFill) {
      step.unit = kVector;
      step.length = 256;
      const uint64_t bits = uint64_t{random_()} << 32 | random_();
      step.mask = Below(2) == 0 ? ~uint64_t{0} >> Below(64) : (bits & bits >> 7) | 1;
      step.to = in_ub(Below(9));
      step.from = in_ub(Below(9));
    } else {
      step.bursts = 1;
      step.length = 4;
      step.to.address = step.from.address = 4 * Below(128);
    }
    return step;
  }

  Program Draft() {
    Program program(Between(1, 4));
    for (size_t phases = Between(1, 3); phases > 0; --phases) {
      const auto id = static_cast<uint8_t>(Below(2));
      for (std::vector<Step>& steps : program) {
        for (size_t count = Between(1, 10 / program.size() + 1); count > 0; --count) {
          steps.push_back(AnyAccess());
        }
        if (phases > 1) {
          if (Below(3) == 0) {
            steps.push_back(Sync(Op::kBarrierAll, kScalar));
          }
          steps.push_back(Sync(Op::kCrossSet, AnyPipe(), kScalar, id));
          if (Below(2) == 0) {
            steps.push_back(AnyAccess());
          }
          steps.push_back(Sync(Op::kCrossWait, kScalar, kScalar, id));
        }
      }
    }
    return program;
  }

  // Tries to order two steps of a core. The wait may be issued before the set.
  void Order(std::vector<Step>& steps, size_t first, size_t second) {
    const Unit from = steps[first].unit;
    const Unit to = Below(4) == 0 ? static_cast<Unit>(Below(kUnits)) : steps[second].unit;
    const size_t wait = Between(first + 1, second);
    if (Below(12) == 0 || (from == kScalar && to == kScalar)) {
      steps.insert(steps.begin() + wait, Sync(Op::kBarrierAll, kScalar));
    } else if (from == to) {
      steps.insert(steps.begin() + wait, Sync(Op::kBarrier, from));
    } else {
      const auto id = static_cast<uint8_t>(Below(6));
      steps.insert(steps.begin() + wait, Sync(Op::kWait, to, from, id));
      const size_t set = Between(first + 1, Below(3) == 0 ? steps.size() : wait);
      steps.insert(steps.begin() + set, Sync(Op::kSet, from, to, id));
    }
  }

  bool Mend(Program& program) {
    auto race = Oracle(program).FindRace();
    for (int tries = 0; race && tries < 100; ++tries) {
      const auto [first, second] = *race;
      Program mended = program;
      std::vector<Step>& steps = mended[second.core];
      if (first.core == second.core) {
        Order(steps, first.index, second.index);
      } else {
        steps[second.index] = AnyAccess();
      }
      if (const Oracle oracle(mended); oracle.can_finish()) {
        race = oracle.FindRace();
        program = std::move(mended);
      }
    }
    return !race;
  }

  void Change(std::vector<Step>& steps) {
    const size_t index = Below(steps.size());
    Step& step = steps[index];
    if (Below(3) == 0) {
      std::swap(step, steps[(index + 1) % steps.size()]);
    } else if (step.op <= Op::kScalarWrite) {
      step = AnyAccess();
    } else if (step.op == Op::kCrossSet || step.op == Op::kBarrier) {
      step.unit = AnyPipe();
    } else if (step.op == Op::kWait || step.op == Op::kBarrierAll) {
      steps.erase(steps.begin() + index);
    }
  }

  std::mt19937 random_;
};

}  // namespace random_programs
