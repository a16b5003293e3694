// The copy from GM to UB that pads each burst to whole 32-byte blocks.
#include <optional>
#include <utility>

#include "runtime/abi/copy.h"
#include "runtime/copy/bursts.h"
#include "runtime/copy/loops.h"
#include "runtime/core/core.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Space;

// Stands for filler that the manual calls random. As a float of any width it is a NaN.
constexpr uint32_t kArbitraryFiller = ~uint32_t{0};

class PaddedCopy {
 public:
  PaddedCopy(const KsanBursts& bursts, const KsanPadding& padding, const Modes& modes,
             bool always_fills, bool is_compact)
      : bursts_(bursts), rows_(bursts), padding_(padding) {
    if (is_compact) {
      rows_.length *= std::exchange(rows_.count, 1);
      padding_.left = padding_.right = 0;
    }
    if (padding.with_zeros != 0) {
      filler_ = 0;
    } else if ((always_fills || padding.left != 0 || padding.right != 0) && modes.pad_value_set) {
      filler_ = static_cast<uint32_t>(modes.pad_value);
    }
  }

  void operator()(Execution& execution) const {
    KsanBursts data = bursts_;
    data.destination += padding_.left;
    const std::byte* from = execution.Read(Space::kGm, SourceOf(bursts_), 1);
    std::byte* to = execution.Write(Space::kUb, Part(0, PaddedLength()), kUbAlignment);
    // Padding that is not asked for repeats the burst's first element, on which kernels rely.
    if (!filler_ && IsRequested()) {
      LeaveUndefined(execution, 0, padding_.left);
      LeaveUndefined(execution, DataEnd(), PaddedLength());
    }
    execution.Trace([&](shadow::Flow& flow) { TraceMove(flow, data, Space::kUb, Space::kGm); });
    MoveBytes(data, to + padding_.left, from);
    for (uint64_t burst = 0; burst < rows_.count; ++burst) {
      Pad(to + burst * rows_.destination_stride);
    }
  }

 private:
  bool IsRequested() const { return padding_.left != 0 || padding_.right != 0; }
  uint64_t DataEnd() const { return uint64_t{padding_.left} + rows_.length; }
  uint64_t PaddedLength() const {
    return (DataEnd() + padding_.right + kUbAlignment - 1) / kUbAlignment * kUbAlignment;
  }

  // Bytes `begin` to `end` of every padded burst.
  Footprint Part(uint64_t begin, uint64_t end) const {
    return Footprint::Strided(rows_.destination + begin, end - begin, rows_.count,
                              rows_.destination_stride);
  }

  void LeaveUndefined(Execution& execution, uint64_t begin, uint64_t end) const {
    if (begin < end) {
      execution.LeaveUndefined(Space::kUb, Part(begin, end));
    }
  }

  void Pad(std::byte* burst) const {
    uint32_t filler = filler_.value_or(kArbitraryFiller);
    if (!filler_ && !IsRequested()) {
      std::memcpy(&filler, burst, padding_.element_size);  // The burst's first element.
    }
    const auto fill = [&](uint64_t begin, uint64_t end) {
      for (uint64_t byte = begin; byte < end; ++byte) {
        burst[byte] = static_cast<std::byte>(filler >> (byte & (padding_.element_size - 1)) * 8);
      }
    };
    fill(0, padding_.left);
    fill(DataEnd(), PaddedLength());
  }

  KsanBursts bursts_;
  KsanBursts rows_;  // What is padded.
  KsanPadding padding_;
  std::optional<uint32_t> filler_;  // Empty if the program chose none.
};

}  // namespace

KSAN_API void ksan_copy_in_filled(const KsanBursts* bursts, const KsanPadding* padding,
                                  int always_fills, int is_compact) {
  if (IsEmpty(*bursts)) {
    return;
  }
  Core& core = Core::Current();
  ForEachTurn(core, true, *bursts, [&](const KsanBursts& turn) {
    core.Issue(Pipe::kMte2, "copy_gm_to_ubuf_align",
               PaddedCopy(turn, *padding, core.modes(), always_fills != 0, is_compact != 0));
  });
}

KSAN_API void ksan_copy_in_padded(const KsanBursts* bursts, const KsanPadding* padding) {
  ksan_copy_in_filled(bursts, padding, 0, 0);
}

KSAN_API void ksan_set_pad_value(uint64_t bits) {
  Modes& modes = Core::Current().modes();
  modes.pad_value = bits;
  modes.pad_value_set = true;
}

}  // namespace ksan::runtime
