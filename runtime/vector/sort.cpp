// Sort32 and MrgSort.
#include "runtime/abi/sort.h"

#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "runtime/abi/diagnostics.h"
#include "runtime/costs/computation.h"
#include "runtime/numeric/types.h"
#include "runtime/vector/rearranging.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Range;
using shadow::Space;

constexpr uint64_t kRecordBytes = 8;
constexpr uint64_t kIndexBytes = 4;
constexpr uint64_t kSortedRecords = 32;
constexpr uint32_t kLists = 4;

shadow::Bits UbBytes(uint64_t address, uint64_t size) {
  return shadow::Bytes(Space::kUb, address, size);
}

float ScoreAt(KsanType type, const std::byte* at) {
  return type == KSAN_F16 ? Load<Half>(at).ToFloat() : Load<float>(at);
}

// A NaN lies beyond the infinity of its sign. PTO pads its lists with a negative one.
bool Precedes(float a, float b) {
  const auto rank = [](float x) { return !std::isnan(x) ? 0 : std::signbit(x) ? -1 : 1; };
  return a > b || rank(a) > rank(b);
}

void Sort(Execution& execution, const KsanSort& call) {
  const uint64_t score_bytes = SizeInBits(call.type) / 8;
  const uint64_t count = call.repeats * kSortedRecords;
  execution.Count([&] { return Computation{call.type, call.type, count, call.repeats}; });
  const Footprint written = Footprint::Dense(call.dst, count * kRecordBytes);
  const auto repeat_of = [&](const Footprint& whole) {
    return [&whole, size = whole.length / call.repeats](uint64_t repeat, auto visit) {
      visit(Range{whole.address + repeat * size, whole.address + (repeat + 1) * size});
    };
  };
  const auto read = [&](uint64_t address, uint64_t size) {
    const Footprint source = Footprint::Dense(address, count * size);
    CheckCarried(execution, call.repeats, written, source, repeat_of(written), repeat_of(source));
    return execution.Read(Space::kUb, source, kBlockBytes);
  };
  const std::byte* scores = read(call.scores, score_bytes);
  const std::byte* indices = read(call.indices, kIndexBytes);
  std::byte* to = execution.Write(Space::kUb, written, kBlockBytes);

  std::vector<uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::vector<float> keys(count);
  std::ranges::transform(order, keys.begin(),
                         [&](uint32_t i) { return ScoreAt(call.type, scores + i * score_bytes); });
  for (uint64_t first = 0; first < count; first += kSortedRecords) {
    std::ranges::sort(std::span(order).subspan(first, kSortedRecords), [&](uint32_t a, uint32_t b) {
      return a < b ? !Precedes(keys[b], keys[a]) : Precedes(keys[a], keys[b]);
    });
  }
  execution.Trace([&](shadow::Flow& flow) {
    for (uint64_t i = 0; i < count; ++i) {
      const uint64_t record = call.dst + i * kRecordBytes;
      // One undefined score leaves the whole order of its repeat open.
      if (i % kSortedRecords == 0) {
        flow.Compute(UbBytes(record, kSortedRecords * kRecordBytes),
                     UbBytes(call.scores + i * score_bytes, kSortedRecords * score_bytes), 1);
      }
      flow.Move(UbBytes(record + kRecordBytes - kIndexBytes, kIndexBytes),
                UbBytes(call.indices + order[i] * kIndexBytes, kIndexBytes));
    }
  });
  std::vector<std::array<uint32_t, 2>> records(count);
  std::ranges::transform(order, records.begin(), [&](uint32_t i) {
    const uint32_t score = score_bytes == 2 ? Load<uint16_t>(scores, i) : Load<uint32_t>(scores, i);
    return std::array{score, Load<uint32_t>(indices, i)};
  });
  std::memcpy(to, records.data(), written.length);
}

// The lists that are not valid have a length of 0 here.
class Merge {
 public:
  Merge(Execution& execution, const KsanMerge& call)
      : execution_(execution),
        call_(call),
        repeat_bytes_(kRecordBytes * std::reduce(call.lengths, call.lengths + kLists, 0U)) {}

  void Execute() {
    std::array<Footprint, kLists> read;
    for (uint32_t list = 0; list < kLists; ++list) {
      if (call_.lengths[list] != 0) {
        read[list] = Footprint::Strided(call_.lists[list], call_.lengths[list] * kRecordBytes,
                                        call_.repeats, repeat_bytes_);
        lists_[list] = execution_.Read(Space::kUb, read[list], kRecordBytes);
      }
    }
    uint64_t counts = 0;
    for (uint64_t repeat = 0; repeat < call_.repeats; ++repeat) {
      counts = Plan(repeat);
    }
    execution_.Count(
        [&] { return Computation{call_.type, call_.type, steps_.size(), call_.repeats}; });
    const Footprint written = Footprint::Dense(call_.dst, steps_.size() * kRecordBytes);
    std::byte* to = execution_.Write(Space::kUb, written, kBlockBytes);
    Store(WriteResultRegister(execution_, kMergeCountRegister), counts);
    for (const Footprint& list : read) {
      CheckApart(execution_, written, list);
    }
    execution_.Trace([&](shadow::Flow& flow) { Trace(flow); });
    for (const Step& step : steps_) {
      std::memmove(to, lists_[step.list] + step.offset, kRecordBytes);
      to += kRecordBytes;
    }
  }

 private:
  struct Step {
    uint32_t list;
    uint32_t offset;
  };

  // Returns how many records each list gave.
  uint64_t Plan(uint64_t repeat) {
    std::array<uint16_t, kLists> taken{};
    for (uint64_t done = 0; done < repeat_bytes_; done += kRecordBytes) {
      Step best{kLists, 0};
      float best_score = 0;
      for (uint32_t list = 0; list < kLists; ++list) {
        if (taken[list] == call_.lengths[list]) {
          continue;
        }
        const uint32_t offset = repeat * repeat_bytes_ + taken[list] * kRecordBytes;
        const float score = ScoreAt(call_.type, lists_[list] + offset);
        if (best.list == kLists || Precedes(score, best_score)) {
          best = {list, offset};
          best_score = score;
        }
      }
      steps_.push_back(best);
      if (++taken[best.list] == call_.lengths[best.list] && call_.stop_when_exhausted != 0) {
        break;
      }
    }
    return std::bit_cast<uint64_t>(taken);
  }

  // A score decides the order from the step at which it comes to the head of its list.
  void Trace(shadow::Flow& flow) const {
    const uint64_t per_repeat = steps_.size() / call_.repeats;
    const auto compared = [&](uint64_t from_step, uint64_t end, uint64_t address) {
      const shadow::Bits score = UbBytes(address, SizeInBits(call_.type) / 8);
      flow.Compute(UbBytes(call_.dst + from_step * kRecordBytes, (end - from_step) * kRecordBytes),
                   score, 1);
      if (call_.stop_when_exhausted != 0) {
        flow.Compute(shadow::Bytes(Space::kRegister, kMergeCountRegister, sizeof(uint64_t)), score,
                     1);
      }
    };
    for (uint64_t repeat = 0; repeat < call_.repeats; ++repeat) {
      const uint64_t first = repeat * per_repeat;
      const uint64_t end = first + per_repeat;
      auto left = std::to_array(call_.lengths);
      for (uint32_t list = 0; list < kLists; ++list) {
        if (left[list] != 0) {
          compared(first, end, call_.lists[list] + repeat * repeat_bytes_);
        }
      }
      for (uint64_t i = first; i < end; ++i) {
        const uint64_t record = call_.lists[steps_[i].list] + steps_[i].offset;
        flow.Move(UbBytes(call_.dst + i * kRecordBytes, kRecordBytes),
                  UbBytes(record, kRecordBytes));
        if (--left[steps_[i].list] != 0 && std::ranges::count(left, 0) < kLists - 1) {
          compared(i + 1, end, record + kRecordBytes);
        }
      }
    }
  }

  Execution& execution_;
  const KsanMerge& call_;
  uint64_t repeat_bytes_;
  std::array<const std::byte*, kLists> lists_{};
  std::vector<Step> steps_;
};

bool CanRepeat(const KsanMerge& call) {
  for (uint32_t list = 1; list < kLists; ++list) {
    if (call.lengths[list] != call.lengths[0] ||
        call.lists[list] != call.lists[list - 1] + call.lengths[0] * kRecordBytes) {
      return false;
    }
  }
  return call.stop_when_exhausted == 0;
}

}  // namespace

KSAN_API void ksan_sort(const KsanSort* call) {
  if (call->repeats != 0) {
    Core::Current().Issue(Pipe::kV, "vbitsort",
                          [call = *call](Execution& execution) { Sort(execution, call); });
  }
}

KSAN_API void ksan_merge(const KsanMerge* given) {
  KsanMerge call = *given;
  for (uint32_t list = 0; list < kLists; ++list) {
    if ((call.valid_lists >> list & 1) == 0) {
      call.lengths[list] = 0;
    }
  }
  if (call.repeats == 0 || std::ranges::count(call.lengths, 0) == kLists) {
    return;
  }
  if (call.repeats > 1 && !CanRepeat(call)) {
    ksan_invalid_parameter(
        "repeatTimes above 1 needs four lists of one length that lie end to end, and no "
        "ifExhaustedSuspension");
    call.repeats = 1;
  }
  Core::Current().Issue(Pipe::kV, "vmrgsort4",
                        [call](Execution& execution) { Merge(execution, call).Execute(); });
}

KSAN_API uint64_t ksan_get_merge_counts() { return ReadResultRegister(kMergeCountRegister); }

}  // namespace ksan::runtime
