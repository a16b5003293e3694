// Transpose and TransDataTo5HD.
#include <array>
#include <optional>

#include "runtime/abi/diagnostics.h"
#include "runtime/abi/rearrange.h"
#include "runtime/numeric/transpose.h"
#include "runtime/numeric/types.h"
#include "runtime/vector/computation.h"
#include "runtime/vector/lanewise.h"
#include "runtime/vector/list_footprint.h"
#include "runtime/vector/rearranging.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Range;
using shadow::Space;

constexpr uint32_t kRows = 16;

void TransposeSquare(Execution& execution, uint64_t dst, uint64_t src) {
  using Square = std::array<uint16_t, size_t{kRows} * kRows>;
  const Footprint read = Footprint::Dense(src, sizeof(Square));
  const Footprint written = Footprint::Dense(dst, sizeof(Square));
  const auto square = Load<Square>(execution.Read(Space::kUb, read, kBlockBytes));
  std::byte* to = execution.Write(Space::kUb, written, kBlockBytes);
  if (dst != src && written.Hull().Overlaps(read.Hull())) {
    ReportOverlap(execution, Overlap::kPartial, "src");
  }
  const auto target = [](uint64_t i) { return 2 * (i % kRows * kRows + i / kRows); };
  execution.Trace([&](shadow::Flow& flow) {
    for (uint64_t i = 0; i < square.size(); ++i) {
      flow.Move(shadow::Bytes(Space::kUb, dst + target(i), 2),
                shadow::Bytes(Space::kUb, src + 2 * i, 2));
    }
  });
  Transpose<uint16_t>(to, kBlockBytes, reinterpret_cast<const std::byte*>(square.data()),
                      kBlockBytes, kRows, kRows);
}

// Sixteen blocks, or half blocks, that move on together from repeat to repeat.
class BlockList {
 public:
  BlockList(const Modes& modes, const KsanListTranspose& call, const KsanBlockList& list)
      : stride_(uint64_t{list.repeat_stride} * kBlockBytes),
        repeats_(call.repeats),
        length_(call.lane_bytes == 1 ? kBlockBytes / 2 : kBlockBytes) {
    // A single repeat starts one stride in.
    const uint64_t skipped =
        (repeats_ == 1 ? stride_ : 0) + (list.high_half != 0 ? kBlockBytes / 2 : 0);
    for (uint32_t row = 0; row < kRows; ++row) {
      starts_[row] =
          static_cast<uint32_t>(modes.va[list.first_register + row / 8][row % 8]) + skipped;
    }
  }

  uint64_t At(uint64_t repeat, uint32_t row) const { return starts_[row] + repeat * stride_; }

  template <typename Visit>
  void ForEachRange(uint64_t repeat, Visit visit) const {
    for (uint32_t row = 0; row < kRows; ++row) {
      visit(Range{At(repeat, row), At(repeat, row) + length_});
    }
  }

  Footprint FootprintOf(Execution& execution) const {
    if (const std::optional<Footprint> strided = AsStrided(starts_, length_, repeats_, stride_)) {
      return *strided;
    }
    const std::span<Range> pieces = execution.Scratch(repeats_ * kRows);
    size_t count = 0;
    for (uint64_t repeat = 0; repeat < repeats_; ++repeat) {
      ForEachRange(repeat, [&](Range range) { pieces[count++] = range; });
    }
    return Joined(std::ranges::min(starts_), pieces);
  }

  // A footprint has one address, so a misaligned block is declared again on its own.
  template <typename Declare>
  void DeclareMisaligned(uint32_t high_half, Declare declare) const {
    const uint64_t skipped = high_half != 0 ? kBlockBytes / 2 : 0;
    for (const uint64_t start : starts_) {
      if ((start - skipped) % kBlockBytes != 0) {
        declare(Footprint::Dense(start - skipped, 1));
        return;
      }
    }
  }

 private:
  std::array<uint64_t, kRows> starts_{};
  uint64_t stride_;
  uint64_t repeats_;
  uint64_t length_;
};

template <uint32_t kBytes>
void TransposeLists(Execution& execution, const KsanListTranspose& call, const BlockList& result,
                    const BlockList& source) {
  const Footprint read = source.FootprintOf(execution);
  const Footprint written = result.FootprintOf(execution);
  const std::byte* from = execution.Read(Space::kUb, read, 1);
  std::byte* to = execution.Write(Space::kUb, written, 1);
  source.DeclareMisaligned(call.src.high_half, [&](const Footprint& block) {
    execution.Read(Space::kUb, block, kBlockBytes);
  });
  result.DeclareMisaligned(call.dst.high_half, [&](const Footprint& block) {
    execution.Write(Space::kUb, block, kBlockBytes);
  });
  CheckCarried(
      execution, call.repeats, written, read,
      [&](uint64_t repeat, auto visit) { result.ForEachRange(repeat, visit); },
      [&](uint64_t repeat, auto visit) { source.ForEachRange(repeat, visit); });

  // The columns, laid end to end, fill the result's blocks.
  constexpr uint32_t kColumns = kBytes == 4 ? 8 : 16;
  const auto for_each_lane = [&](uint64_t repeat, auto visit) {
    for (uint32_t i = 0; i < kRows * kColumns; ++i) {
      visit(result.At(repeat, i / kColumns) + uint64_t{i % kColumns} * kBytes, i % kRows,
            i / kRows * kBytes);
    }
  };
  execution.Trace([&](shadow::Flow& flow) {
    for (uint64_t repeat = 0; repeat < call.repeats; ++repeat) {
      for_each_lane(repeat, [&](uint64_t address, uint32_t row, uint32_t offset) {
        flow.Move(shadow::Bytes(Space::kUb, address, kBytes),
                  shadow::Bytes(Space::kUb, source.At(repeat, row) + offset, kBytes));
      });
    }
  });
  using Lane =
      std::conditional_t<kBytes == 1, uint8_t, std::conditional_t<kBytes == 2, uint16_t, uint32_t>>;
  constexpr size_t kLength = size_t{kColumns} * kBytes;
  alignas(64) std::array<std::byte, kRows * kLength> rows;
  alignas(64) std::array<std::byte, kRows * kLength> columns;
  for (uint64_t repeat = 0; repeat < call.repeats; ++repeat) {
    for (uint32_t row = 0; row < kRows; ++row) {
      std::memcpy(&rows[row * kLength], from + (source.At(repeat, row) - read.address), kLength);
    }
    Transpose<Lane>(columns.data(), kRows * kBytes, rows.data(), kLength, kRows, kColumns);
    for (uint32_t row = 0; row < kRows; ++row) {
      std::memcpy(to + (result.At(repeat, row) - written.address), &columns[row * kLength],
                  kLength);
    }
  }
}

bool IsAddressRegister(Core& core, int64_t index) {
  const int64_t count = std::ssize(core.modes().va);
  if (index >= count) {
    ksan_out_of_range("the address register", index, 0, count - 1);
  }
  return index < count;
}

}  // namespace

KSAN_API void ksan_transpose(uint64_t dst, uint64_t src) {
  Core::Current().Issue(Pipe::kV, "vtranspose", [=](Execution& execution) {
    execution.Count([] { return Rearrangement(sizeof(uint16_t), 16 * 16, 1); });
    TransposeSquare(execution, dst, src);
  });
}

// The address registers change in the order of the vector pipe, since that can load them too.
KSAN_API void ksan_set_address_register(uint32_t index, const uint64_t addresses[8]) {
  Core& core = Core::Current();
  if (!IsAddressRegister(core, index)) {
    return;
  }
  std::array<uint64_t, 8> values;
  std::copy_n(addresses, values.size(), values.begin());
  core.pipes().Submit(
      Pipe::kV, [&held = core.modes().va[index], values](const shadow::Clock&) { held = values; });
}

KSAN_API void ksan_load_address_register(uint32_t index, uint64_t address) {
  Core& core = Core::Current();
  if (!IsAddressRegister(core, index)) {
    return;
  }
  core.Issue(
      Pipe::kV, "vld_va_reg", [&held = core.modes().va[index], address](Execution& execution) {
        using Blocks = std::array<uint16_t, 8>;
        const auto blocks = Load<Blocks>(
            execution.Read(Space::kUb, Footprint::Dense(address, sizeof(Blocks)), sizeof(Blocks)));
        std::ranges::transform(blocks, held.begin(),
                               [](uint64_t block) { return block * kBlockBytes; });
      });
}

KSAN_API void ksan_transpose_lists(const KsanListTranspose* call) {
  Core& core = Core::Current();
  const int64_t last = std::ssize(core.modes().va) - 2;
  if (const int64_t first = std::max(call->dst.first_register, call->src.first_register);
      first > last) {
    ksan_out_of_range("a list's first address register", first, 0, last);
    return;
  }
  if (call->repeats == 0) {
    return;
  }
  const auto transpose = call->lane_bytes == 1   ? TransposeLists<1>
                         : call->lane_bytes == 2 ? TransposeLists<2>
                                                 : TransposeLists<4>;
  core.Issue(Pipe::kV, "scatter_vnchwconv",
             [call = *call, transpose, &modes = core.modes()](Execution& execution) {
               execution.Count([&] {
                 // A repeat moves 16 blocks, or half of each if its lanes are bytes.
                 const uint64_t lanes = 16 * kBlockBytes / std::max<uint32_t>(call.lane_bytes, 2);
                 return Rearrangement(call.lane_bytes, lanes * call.repeats, call.repeats);
               });
               transpose(execution, call, {modes, call, call.dst}, {modes, call, call.src});
             });
}

}  // namespace ksan::runtime
