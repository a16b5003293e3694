// Compares the bytes of UB that a reference touches with those that ksan says a call touches.
//
// Without synchronising, the scalar unit overwrites all other bytes before the call, and reads its
// sources after it. A footprint that is too large then draws a race, and a byte that should not
// matter spoils the result. Under support/races-inside it writes one byte of the footprint instead,
// and every launch must draw a race.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <random>

#include "host.h"

namespace test {

struct ByteRange {
  uint32_t begin;
  uint32_t end;
};

// What the kernel does around the call: it fills the first ranges before, and probes the rest
// after.
struct Probes {
  const __gm__ ByteRange* ranges;
  uint32_t before;
  uint32_t count;
  uint8_t filler;
  bool writes_after;

  __aicore__ static __ubuf__ uint8_t* Byte(uint64_t address) {
    return reinterpret_cast<__ubuf__ uint8_t*>(address);
  }

  [[gnu::noinline]] __aicore__ void Before() const {
    for (uint32_t i = 0; i < before; ++i) {
      __builtin_memset(Byte(ranges[i].begin), filler, ranges[i].end - ranges[i].begin);
    }
  }

  [[gnu::noinline]] __aicore__ void After() const {
    for (uint32_t i = before; i < count; ++i) {
      if (writes_after) {
        *Byte(ranges[i].begin) = filler;
      } else {
        [[maybe_unused]] const volatile uint8_t value = *Byte(ranges[i].begin);
      }
    }
  }
};

class Footprint {
 public:
  // kEither is for scratch, and for what the scalar unit itself accesses.
  enum Use { kRead, kWritten, kEither, kUses };

  void Mark(Use use, uint32_t address, uint32_t size) {
    Ranges& ranges = ranges_[use];
    if (!ranges.empty() && ranges.back().end == address) {
      ranges.back().end += size;
    } else if (size != 0) {
      ranges.push_back({address, address + size});
    }
  }

  // Calls launch(Probes) on UB that holds `given`. Returns whether it should then hold `wanted`,
  // to which this adds what the probes write.
  [[gnu::noinline]] bool Probe(const std::vector<uint8_t>& given, std::vector<uint8_t>& wanted,
                               const std::function<void(Probes)>& launch) {
    Ranges all;
    for (Ranges& ranges : ranges_) {
      Join(ranges);
      all.insert(all.end(), ranges.begin(), ranges.end());
    }
    if (std::getenv("PROBE_INSIDE") != nullptr) {
      if (const Ranges byte = AnyByte(); !byte.empty()) {
        const Buffer<ByteRange> twice(Ranges{byte[0], byte[0]});
        launch(Probes{Of(twice), 1, 2, given[byte[0].begin], true});
      }
      return false;
    }
    constexpr uint8_t kFiller = 0x5a;
    Ranges probes = Outside(Join(all), given.size());
    const uint32_t before = probes.size();
    for (const ByteRange range : probes) {
      std::fill(&wanted[range.begin], wanted.data() + range.end, kFiller);
    }
    for (const ByteRange range : ranges_[kRead]) {
      for (const uint32_t byte : {range.begin, range.end - 1}) {
        if (!Has(kWritten, byte) && !Has(kEither, byte)) {
          probes.push_back({byte, byte + 1});
        }
      }
    }
    const Buffer<ByteRange> buffer(probes);
    launch(Probes{Of(buffer), before, static_cast<uint32_t>(probes.size()), kFiller, false});
    return true;
  }

 private:
  using Ranges = std::vector<ByteRange>;

  static const ByteRange* Of(const Buffer<ByteRange>& buffer) {
    return reinterpret_cast<const ByteRange*>(buffer.gm());
  }

  static Ranges& Join(Ranges& ranges) {
    std::sort(ranges.begin(), ranges.end(), [](auto a, auto b) { return a.begin < b.begin; });
    Ranges joined;
    for (const ByteRange range : ranges) {
      if (joined.empty() || joined.back().end < range.begin) {
        joined.push_back(range);
      }
      joined.back().end = std::max(joined.back().end, range.end);
    }
    return ranges = joined;
  }

  static Ranges Outside(const Ranges& ranges, uint32_t size) {
    Ranges gaps{{0, size}};
    for (const ByteRange range : ranges) {
      gaps.back().end = range.begin;
      gaps.push_back({range.end, size});
    }
    return gaps;
  }

  bool Has(Use use, uint32_t byte) const {
    const auto range = std::partition_point(ranges_[use].begin(), ranges_[use].end(),
                                            [byte](ByteRange other) { return other.end <= byte; });
    return range != ranges_[use].end() && range->begin <= byte;
  }

  // Mostly one at the edge of a range, where a footprint is most likely to be wrong.
  Ranges AnyByte() const {
    static std::mt19937 random(2201);
    const Ranges& ranges = ranges_[random() % 2 == 0 ? kRead : kWritten];
    if (ranges.empty()) {
      return {};
    }
    const ByteRange range = random() % 2 == 0 ? ranges.back() : ranges[random() % ranges.size()];
    const uint32_t within = range.begin + random() % (range.end - range.begin);
    const uint32_t byte = std::array{range.begin, within, range.end - 1}[random() % 3];
    return Has(kEither, byte) ? Ranges{} : Ranges{{byte, byte + 1}};
  }

  Ranges ranges_[kUses];
};

}  // namespace test
