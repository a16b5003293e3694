// The copy out of L0C, which can scale, narrow and rearrange the sums.
#include <fmt/format.h>

#include "runtime/abi/cube_with_ub.h"
#include "runtime/copy/atomic.h"
#include "runtime/copy/bursts.h"
#include "runtime/cube/quantization.h"
#include "runtime/numeric/types.h"

namespace ksan::runtime {
namespace {

using shadow::Bits;
using shadow::Bytes;
using shadow::Footprint;
using shadow::Space;

constexpr uint32_t kScaleBytes = sizeof(uint64_t);

// The results lie in groups of columns, each row after row. NZ2ND makes one group of them all.
class Fixpipe {
 public:
  Fixpipe(const KsanFixpipe& copy, const Quantization& mode, const Modes& modes, bool is_3510,
          uint32_t subblock)
      : copy_(copy),
        subblock_(subblock),
        to_(SpaceOf(copy.to)),
        finish_{
            &mode, copy.relu,
            std::bit_cast<float>(static_cast<uint32_t>(modes.cube.registers[KSAN_FIXPIPE_SLOPE])),
            (modes.ctrl & kCtrlKeepsInfinity) == 0, !is_3510},
        atomic_(to_ == Space::kGm ? modes.atomic : AtomicMode{}),
        bits_(SizeInBits(mode.to)),
        scale_(modes.cube.registers[KSAN_FIXPIPE_SCALE]),
        scales_(Field(modes.cube.registers[KSAN_FIXPIPE_CONFIG], 8, 8) * AlignmentIn(Space::kFb)) {
    if (copy.makes_rows != 0) {
      const uint64_t matrices = modes.cube.registers[KSAN_FIXPIPE_MATRICES];
      source_matrices_ = {Field(matrices, 0, 16),
                          Field(matrices, 16, 16) * (is_3510 ? kSumRowBytes : kSumFractalBytes)};
      matrices_ = {source_matrices_.count, BytesOf(Field(matrices, 32, is_3510 ? 32 : 16))};
      columns_ = copy.n;
      group_width_ = copy.n;
    } else if (copy.splits_channels != 0) {
      group_width_ = kFractalRows / 2;
      columns_ = RoundUp(copy.n, group_width_);
    } else {
      group_width_ = std::max(kFractalRows, kBlockBytes * 8 / bits_);
      columns_ = RoundUp(copy.n, kFractalRows);
    }
    strips_ = {DivideUp(columns_, kFractalRows), uint64_t{copy.source_stride} * kSumRowBytes};
  }

  bool is_empty() const { return matrices_.count == 0; }
  Footprint Sums(uint64_t rows) const {
    return Grid(copy_.source, rows * kSumRowBytes, strips_, source_matrices_);
  }

  void operator()(Execution& execution) const {
    if (to_ == Space::kUb) {
      execution.ReachPartner(subblock_);
    }
    const std::byte* sums = execution.Read(Space::kL0C, Sums(copy_.m), AlignmentIn(Space::kL0C));
    const std::byte* scales =
        has_column_scales()
            ? execution.Read(Space::kFb, Footprint::Dense(scales_, columns_ * kScaleBytes), 1)
            : nullptr;
    // The last group may be narrower, which makes it an operand of its own.
    const uint64_t whole = columns_ / group_width_ * group_width_;
    std::byte* groups = whole != 0 ? Declare(execution, 0, whole) : nullptr;
    std::byte* last_group = whole != columns_ ? Declare(execution, whole, columns_) : nullptr;
    execution.Trace([&](shadow::Flow& flow) {
      ForEachPart([&](uint64_t, uint64_t column, const KsanBursts& rows, uint64_t source) {
        Describe(flow, column, rows, copy_.source + source);
      });
    });

    std::vector<std::byte> results(finish_.is_identity() ? 0 : copy_.m * BytesOf(kFractalRows));
    ForEachPart([&](uint64_t width, uint64_t column, const KsanBursts& rows, uint64_t source) {
      const std::byte* from = sums + source;
      if (!finish_.is_identity()) {
        const uint64_t skipped = column % kFractalRows;
        std::array<uint64_t, kFractalRows> words;
        words.fill(scale_);
        if (scales != nullptr) {
          std::memcpy(&words[skipped], scales + column * kScaleBytes, width * kScaleBytes);
        }
        FinishStrip(finish_, words, copy_.m, from - skipped * kSumBytes, results.data());
        from = results.data() + BytesOf(skipped);
      }
      Put(rows,
          column < whole ? groups + rows.destination
                         : last_group + (rows.destination - GroupOffset(whole)),
          from);
    });
  }

 private:
  bool has_column_scales() const {
    return finish_.quantization->scale == Quantization::Scale::kPerColumn;
  }
  uint64_t BytesOf(uint64_t results) const { return DivideUp(results * bits_, 8); }
  uint64_t GroupOffset(uint64_t column) const {
    return column / group_width_ * copy_.destination_stride * kBlockBytes;
  }
  uint64_t RowPitch(uint64_t column) const {
    const uint64_t width = std::min(group_width_, columns_ - column / group_width_ * group_width_);
    return BytesOf(copy_.makes_rows != 0 ? copy_.destination_stride : width);
  }

  // The groups from column `first` to `end`, which are all as wide.
  std::byte* Declare(Execution& execution, uint64_t first, uint64_t end) const {
    const uint64_t row_bytes = BytesOf(std::min(group_width_, end - first));
    const Step outer = copy_.makes_rows != 0
                           ? matrices_
                           : Step{DivideUp(end - first, group_width_), GroupOffset(group_width_)};
    const Footprint written =
        Grid(copy_.destination + GroupOffset(first), row_bytes, {copy_.m, RowPitch(first)}, outer);
    CheckNoOverlap(execution, written, row_bytes * copy_.m * outer.count);
    const uint32_t alignment = copy_.makes_rows != 0 ? AlignmentIn(to_) : kBlockBytes;
    return atomic_.op != AtomicOp::kNone
               ? execution.WriteAtomically(to_, written, alignment, atomic_)
               : execution.Write(to_, written, alignment);
  }

  // Calls visit(width, first column, rows, offset in L0C) for the columns that share both a strip
  // and a group. The rows lead from a strip of results to an offset in the destination.
  template <typename Visit>
  void ForEachPart(const Visit& visit) const {
    const uint64_t step = copy_.splits_channels != 0 ? group_width_ : kFractalRows;
    for (uint64_t matrix = 0; matrix < matrices_.count; ++matrix) {
      for (uint64_t column = 0; column < columns_; column += step) {
        const uint64_t width = std::min(step, columns_ - column);
        const KsanBursts rows = {.destination = matrix * matrices_.stride + GroupOffset(column) +
                                                BytesOf(column % group_width_),
                                 .destination_stride = RowPitch(column),
                                 .source_stride = BytesOf(kFractalRows),
                                 .length = static_cast<uint32_t>(BytesOf(width)),
                                 .count = copy_.m};
        visit(width, column, rows,
              matrix * source_matrices_.stride + column / kFractalRows * strips_.stride +
                  column % kFractalRows * kSumBytes);
      }
    }
  }

  void Put(const KsanBursts& rows, std::byte* to, const std::byte* from) const {
    if (atomic_.op != AtomicOp::kNone) {
      CombineAtomically(atomic_, rows, to, from);
    } else {
      MoveBytes(rows, to, from);
    }
  }

  void Describe(shadow::Flow& flow, uint64_t column, const KsanBursts& rows, uint64_t sums) const {
    const uint64_t width = std::min<uint64_t>(rows.length * 8 / bits_, columns_ - column);
    const Bits scales = Bytes(Space::kFb, scales_ + column * kScaleBytes, width * kScaleBytes);
    const bool has_bad_scales = has_column_scales() && !flow.UndefinedIn(scales).empty();
    if (!has_bad_scales &&
        flow.UndefinedIn(Bytes(Space::kL0C, sums, rows.count * kSumRowBytes)).empty()) {
      return;
    }
    for (uint64_t row = 0; row < rows.count; ++row) {
      const uint64_t address = copy_.destination + rows.destination + row * rows.destination_stride;
      const Bits to = {to_, address * 8, width * bits_};
      flow.Compute(to, Bytes(Space::kL0C, sums + row * kSumRowBytes, width * kSumBytes), width);
      if (has_bad_scales) {
        flow.Compute(to, scales, width);
      }
    }
  }

  KsanFixpipe copy_;
  uint32_t subblock_;
  Space to_;
  Finish finish_;
  AtomicMode atomic_;
  uint32_t bits_;  // Of a result.
  uint64_t scale_;
  uint64_t scales_;  // Their address in FB.
  uint64_t columns_;
  uint64_t group_width_;
  Step strips_;
  Step source_matrices_;
  Step matrices_;
};

void Check(Core& core, const KsanFixpipe& copy, const Quantization& mode) {
  CheckRange("nSize", copy.n, 0, 4095);
  CheckUnitFlag(core, copy.unit_flag);
  if (mode.from != copy.from_type || SizeInBits(mode.to) != copy.to_bits) {
    core.InvalidParameter(fmt::format("quantPre is {}, which does not turn {} into {}-bit elements",
                                      mode.name, copy.from_type == KSAN_F32 ? "float" : "int32_t",
                                      copy.to_bits));
  } else if (copy.to == KSAN_L1 && mode.from == mode.to && !Is3510(core)) {
    core.InvalidParameter("quantPre is NoQuant, but results must be narrowed on their way to L1");
  }
  if (copy.makes_rows == 0) {
    CheckMultiple(core, "nSize", copy.n, copy.splits_channels != 0 ? 8 : kFractalRows);
  } else if (copy.to != KSAN_GM) {
    CheckMultiple(core, "nSize", copy.n, kBlockBytes * 8 / SizeInBits(mode.to));
  } else if (!Is3510(core)) {
    const uint64_t matrices = core.modes().cube.registers[KSAN_FIXPIPE_MATRICES];
    CheckRange("mSize", copy.m, 0, 8192);
    if (Field(matrices, 0, 16) > 1) {
      CheckRange("srcNdStride", Field(matrices, 16, 16), 0, 512);
    }
  }
}

const char* NameOf(KsanSpace to) {
  if (to == KSAN_GM) {
    return "copy_matrix_cc_to_gm";
  }
  return to == KSAN_UB ? "copy_matrix_cc_to_ub" : "copy_matrix_cc_to_cbuf";
}

void IssueFixpipe(KsanFixpipe copy, uint32_t subblock) {
  Core& core = Core::Current();
  if (!core.is_cube() || copy.m == 0 || copy.n == 0) {
    return;
  }
  if (copy.to == KSAN_UB && !Is3510(core)) {
    core.Unsupported("Fixpipe to UB, which this chip lacks");
  }
  const Quantization* mode = FindQuantization(copy.quantization, copy.from_type, Is3510(core));
  if (mode == nullptr) {
    core.Unsupported(fmt::format("Fixpipe with quantization mode {}", copy.quantization));
  }
  if (copy.relu > (mode->to == KSAN_I32 ? 1 : 2)) {
    core.Unsupported(fmt::format("Fixpipe with ReLU mode {}", copy.relu));
  }
  // Elsewhere these two have no effect.
  if (copy.to != KSAN_GM && !Is3510(core)) {
    copy.makes_rows = 0;
  }
  if (copy.to != KSAN_GM || mode->to != KSAN_F32 || copy.makes_rows != 0) {
    copy.splits_channels = 0;
  }
  Check(core, copy, *mode);
  if (const Fixpipe instruction(copy, *mode, core.modes(), Is3510(core), subblock);
      !instruction.is_empty()) {
    core.IssueWithUnitFlag(Pipe::kFix, NameOf(copy.to), copy.unit_flag,
                           instruction.Sums(RoundUp(copy.m, kFractalRows)), instruction);
  }
}

}  // namespace

KSAN_API void ksan_cube_fixpipe(const KsanFixpipe* fixpipe) { IssueFixpipe(*fixpipe, 0); }

KSAN_API void ksan_cube_fixpipe_to_ub(const KsanFixpipe* fixpipe, uint32_t subblock) {
  KsanFixpipe copy = *fixpipe;
  copy.to = KSAN_UB;
  IssueFixpipe(copy, subblock);
}

}  // namespace ksan::runtime
