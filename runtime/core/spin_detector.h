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

  bool MaySpinWithin(uint64_t reads) const { return ub_repeats_ + reads >= kUbRepeats; }
  // True once one address has long been all that the core touches.
  [[gnu::always_inline]] bool NoteScalarUbRead(uint64_t address) {
    ++scalar_reads_;
    ub_repeats_ = trail_ - ub_trail_ == Scramble(address) ? ub_repeats_ + 1 : 0;
    ub_trail_ = trail_;
    return ub_repeats_ >= kUbRepeats;
  }

  // True once this read has come round several times with the same accesses in between. A loop
  // cannot depend on what it reads unless the scalar unit loads something.
  bool NoteGmRead(uint32_t place, uint64_t address, bool is_scalar) {
    const uint64_t key = Scramble(address) + Scramble(place + 1) * 3;
    Read& last = reads_[key >> (64 - kTableBits)];
    trail_ += key;
    scalar_reads_ += is_scalar ? 1 : 0;
    const bool follows = last.key == key && last.era == era_ && last.scalar_reads != scalar_reads_;
    const uint64_t period = follows ? trail_ - last.trail : 0;
    const uint64_t repeats = period != 0 && period == last.period ? last.repeats + 1 : 0;
    last = {key, era_, trail_, period, scalar_reads_, repeats};
    return repeats >= kGmRepeats;
  }

 private:
  static constexpr int kTableBits = 8;
  // More passes than a computation usually makes over one value, and fewer than a poll's retries.
  static constexpr uint64_t kGmRepeats = 14;
  static constexpr uint64_t kUbRepeats = 1024;

  struct Read {
    uint64_t key, era, trail, period, scalar_reads, repeats;
  };

  static uint64_t Scramble(uint64_t value) {
    value *= 0x9e3779b97f4a7c15;
    return (value ^ value >> 29) * 0xbf58476d1ce4e5b9;
  }

  std::array<Read, 1 << kTableBits> reads_{};
  uint64_t trail_ = 0;  // A sum, so that the difference of two stands for what came between.
  uint64_t era_ = 1;
  uint64_t scalar_reads_ = 0;
  uint64_t ub_trail_ = 0;
  uint64_t ub_repeats_ = 0;
};

}  // namespace ksan::runtime
