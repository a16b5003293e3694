// Notices a core that keeps making the same accesses, which is what polling looks like.
#pragma once

#include <array>
#include <cstdint>

namespace ksan::runtime {

class SpinDetector {
 public:
  // A loop that writes GM is working, not waiting. So is one that reads ever new addresses.
  void NoteProgress() { ++era_; }

  void NoteAccess(uint64_t address) { trail_ += Scramble(address); }

  // True if the accesses since this read last ran are those that came between the two runs before.
  bool NoteGmRead(uint32_t place, uint64_t address) {
    const uint64_t key = Scramble(address) + Scramble(place + 1) * 3;
    Read& last = reads_[key >> (64 - kTableBits)];
    trail_ += key;
    const uint64_t period = last.key == key && last.era == era_ ? trail_ - last.trail : 0;
    const bool repeats = period != 0 && period == last.period;
    last = {key, era_, trail_, period};
    return repeats;
  }

 private:
  static constexpr int kTableBits = 8;

  struct Read {
    uint64_t key, era, trail, period;
  };

  static uint64_t Scramble(uint64_t value) {
    value *= 0x9e3779b97f4a7c15;
    return (value ^ value >> 29) * 0xbf58476d1ce4e5b9;
  }

  std::array<Read, 1 << kTableBits> reads_{};
  uint64_t trail_ = 0;  // A sum, so that the difference of two stands for what came between.
  uint64_t era_ = 1;
};

}  // namespace ksan::runtime
