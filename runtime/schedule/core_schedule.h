// How one core departs from the usual order while it runs one block.
//
// It must keep all the order that racecheck relies on, and may keep more. So where the compiler
// might synchronise two accesses, it is taken to.
#pragma once

#include <functional>

#include "runtime/schedule/cached_stores.h"
#include "runtime/schedule/dice.h"
#include "runtime/schedule/late_writes.h"

namespace ksan::runtime {

class Core;

class CoreSchedule {
 public:
  CoreSchedule(Core& core, CachedStores& cache, Dice dice);

  // These may run instructions, so no instruction may call them.
  void BeforeIssue(const shadow::Stamp& by);
  void BeforeScalarAccess(const shadow::Stamp& by, shadow::Space space);
  // Runs held instructions until `is_ready` holds or none is left.
  void LetGoUntil(const std::function<bool()>& is_ready);
  void LetAllGo();

  // Returns what the instruction is to use in place of `data`.
  std::byte* Declare(const shadow::Event& event, const shadow::Operand& operand, std::byte* data);
  void Finish() { late_writes_.Land(); }

  void Flush(uint64_t address, bool entire);
  // Puts the core's cached stores into a copy of GM.
  void Overlay(uint64_t address, std::span<std::byte> copy);
  void Polls();
  void EndBlock();

 private:
  void MaybeGiveWay(uint32_t one_in);
  void GiveWay(uint32_t turns);
  void Hold(shadow::Pipe pipe);
  void LetGo(size_t pipe);
  bool MayLandLate(const shadow::Stamp& by, const shadow::Operand& operand) const;

  Core& core_;
  CachedStores& cache_;
  Dice dice_;

  // These stay the same throughout, so that a polling loop repeats itself and is noticed.
  std::vector<shadow::Pipe> slow_pipes_;  // In the order in which they are let go.
  const uint64_t longest_hold_;           // In issues.
  const uint32_t issues_per_turn_;
  const bool writes_late_;

  uint64_t issues_ = 0;
  std::array<std::deque<uint64_t>, shadow::kPipeCount> holds_;  // When each began.
  std::array<uint64_t, shadow::kPipeCount> let_go_{};
  LateWrites late_writes_;
};

}  // namespace ksan::runtime
