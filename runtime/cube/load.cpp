// Loads of whole fractals: plain, transposed and sparse.
#include "runtime/cube/fractal.h"
#include "runtime/cube/shuffle_trace.h"
#include "runtime/numeric/transpose.h"

namespace ksan::runtime {
namespace {

using shadow::Bytes;
using shadow::Footprint;
using shadow::Space;

// A square of 32-bit elements is two fractals side by side. In the others they lie one below
// the other, so that their rows follow on.
constexpr uint32_t kWordsPerBlock = 8;
constexpr uint32_t kWordsPerFractal = kWordsPerBlock * kFractalRows;

uint32_t FractalsPerSquare(uint32_t bits) {
  if (bits == 0 || bits == 16) {
    return 1;
  }
  return bits == 4 ? 4 : 2;
}

uint64_t TransposedIndex(uint32_t bits, uint64_t index) {
  if (bits != 32) {
    const uint64_t side = kBlockBytes * 8 / bits;
    return index % side * side + index / side;
  }
  const uint64_t row = index % kWordsPerFractal / kWordsPerBlock;
  const uint64_t column = index / kWordsPerFractal * kWordsPerBlock + index % kWordsPerBlock;
  return row / kWordsPerBlock * kWordsPerFractal + column * kWordsPerBlock + row % kWordsPerBlock;
}

// Writes one fractal of a square's transpose.
void TransposePart(uint32_t bits, uint32_t part, std::byte* to, const std::byte* square,
                   uint64_t side_stride) {
  constexpr uint32_t kHalf = kFractalBytes / 2;
  switch (bits) {
    case 32:
      for (uint32_t side = 0; side < 2; ++side) {
        Transpose<uint32_t>(to + side * kHalf, kBlockBytes,
                            square + side * side_stride + part * kHalf, kBlockBytes, kWordsPerBlock,
                            kWordsPerBlock);
      }
      break;
    case 16:
      Transpose<uint16_t>(to, kBlockBytes, square, kBlockBytes, kFractalRows, kFractalRows);
      break;
    case 8:
      Transpose<uint8_t>(to, kBlockBytes, square + part * kFractalRows, kBlockBytes, kBlockBytes,
                         kFractalRows);
      break;
    default:
      for (uint32_t byte = 0; byte < kFractalBytes; ++byte) {
        const uint32_t column = part * kFractalRows + byte / kBlockBytes;
        const auto nibble = [&](uint32_t row) {
          return square[row * kBlockBytes + column / 2] >> column % 2 * 4 & std::byte{15};
        };
        to[byte] = nibble(byte % kBlockBytes * 2) | nibble(byte % kBlockBytes * 2 + 1) << 4;
      }
  }
}

class FractalLoad {
 public:
  // With a `side_stride`, a square's fractals lie that far apart, and the source's stride counts
  // fractals.
  explicit FractalLoad(const KsanFractalLoad& load, uint64_t side_stride = 0)
      : load_(load),
        parts_{FractalsPerSquare(load.transposed_bits),
               (load.fractal_gap + uint64_t{1}) * kFractalBytes},
        repeats_{load.repeats, (load.destination_gap + uint64_t{1}) * kFractalBytes},
        square_bytes_(parts_.count * kFractalBytes),
        sides_(side_stride != 0 ? Step{parts_.count, side_stride} : Step{1, kFractalBytes}),
        side_bytes_(square_bytes_ / sides_.count),
        source_stride_(load.source_stride * side_bytes_),
        lowest_(load.source + load.first * square_bytes_ -
                (load.descends != 0 ? (load.repeats - 1) * source_stride_ : 0)) {}

  void operator()(Execution& execution) const {
    const Space from_space = SpaceOf(load_.from);
    const Space to_space = SpaceOf(load_.to);
    const std::byte* from = execution.Read(
        from_space, Grid(lowest_, side_bytes_, {load_.repeats, source_stride_}, sides_),
        AlignmentIn(from_space));
    const Footprint written = Grid(load_.destination, kFractalBytes, parts_, repeats_);
    CheckNoOverlap(execution, written, square_bytes_ * load_.repeats);
    std::byte* to = execution.Write(to_space, written, AlignmentIn(to_space));
    execution.Trace([&](shadow::Flow& flow) {
      for (uint32_t repeat = 0; repeat < load_.repeats; ++repeat) {
        Describe(flow, load_.destination + repeat * repeats_.stride, lowest_ + OffsetOf(repeat));
      }
    });
    for (uint32_t repeat = 0; repeat < load_.repeats; ++repeat) {
      std::byte* first = to + repeat * repeats_.stride;
      if (load_.transposed_bits == 0) {
        std::memcpy(first, from + OffsetOf(repeat), kFractalBytes);
        continue;
      }
      for (uint32_t part = 0; part < parts_.count; ++part) {
        TransposePart(load_.transposed_bits, part, first + part * parts_.stride,
                      from + OffsetOf(repeat), sides_.stride);
      }
    }
  }

 private:
  uint64_t OffsetOf(uint32_t repeat) const {
    return (load_.descends != 0 ? load_.repeats - 1 - repeat : repeat) * source_stride_;
  }

  void Describe(shadow::Flow& flow, uint64_t to, uint64_t from) const {
    const uint32_t bits = load_.transposed_bits;
    if (bits == 0) {
      flow.Move(Bytes(SpaceOf(load_.to), to, kFractalBytes),
                Bytes(SpaceOf(load_.from), from, kFractalBytes));
      return;
    }
    ShuffleTrace trace(flow, bits, square_bytes_);
    for (uint32_t side = 0; side < sides_.count; ++side) {
      trace.Take(
          from + side * sides_.stride, side_bytes_,
          [&](uint64_t index) { return TransposedIndex(bits, index); }, kBlockBytes * 8 / bits,
          side * side_bytes_ * 8 / bits);
    }
    for (uint32_t part = 0; part < parts_.count; ++part) {
      trace.Put(SpaceOf(load_.to), to + part * parts_.stride, part * kFractalBytes, kFractalBytes);
    }
  }

  KsanFractalLoad load_;
  Step parts_;
  Step repeats_;
  uint64_t square_bytes_;
  Step sides_;
  uint64_t side_bytes_;
  uint64_t source_stride_;
  uint64_t lowest_;  // Of the squares that are read.
};

const char* NameOf(const KsanFractalLoad& load) {
  if (load.from == KSAN_L1) {
    return load.to == KSAN_L0A ? "load_cbuf_to_ca" : "load_cbuf_to_cb";
  }
  if (load.to == KSAN_L1) {
    return "load_gm_to_cbuf";
  }
  return load.to == KSAN_L0A ? "load_gm_to_ca" : "load_gm_to_cb";
}

}  // namespace

KSAN_API void ksan_cube_load(const KsanFractalLoad* load) {
  Core& core = Core::Current();
  if (!core.is_cube() || load->repeats == 0) {
    return;
  }
  if (Is3510(core) && load->from == KSAN_GM && load->to != KSAN_L1) {
    core.Unsupported("loads from GM to L0A or L0B, which dav-3510 lacks");
  }
  core.Issue(load->from == KSAN_GM ? Pipe::kMte2 : Pipe::kMte1, NameOf(*load), FractalLoad(*load));
}

KSAN_API void ksan_cube_load_split_squares(const KsanFractalLoad* load, uint32_t side_stride) {
  Core& core = Core::Current();
  if (core.is_cube() && load->repeats != 0) {
    core.Issue(Pipe::kMte1, NameOf(*load), FractalLoad(*load, side_stride));
  }
}

KSAN_API void ksan_cube_load_sparse(uint64_t destination, uint64_t source, uint64_t indices,
                                    uint16_t first, uint8_t repeats) {
  Core& core = Core::Current();
  if (!core.is_cube() || repeats == 0) {
    return;
  }
  if (Is3510(core)) {
    core.Unsupported("sparse matrices, which dav-3510 lacks");
  }
  const uint64_t bytes = repeats * kFractalBytes;
  const uint64_t index_bytes = bytes / kSparseIndicesPerByte;
  source += first * kFractalBytes;
  indices += first * kFractalBytes / kSparseIndicesPerByte;
  core.Issue(
      Pipe::kMte1, "load_cbuf_to_cb_sp", [=, table = SparseIndicesOf(core)](Execution& execution) {
        const std::byte* values =
            execution.Read(Space::kL1, Footprint::Dense(source, bytes), kBlockBytes);
        const std::byte* places =
            execution.Read(Space::kL1, Footprint::Dense(indices, index_bytes), kBlockBytes);
        std::byte* to =
            execution.Write(Space::kL0B, Footprint::Dense(destination, bytes), kFractalBytes);
        // A value whose place is undefined is as good as undefined itself.
        execution.Trace([&](shadow::Flow& flow) {
          const shadow::Bits written = Bytes(Space::kL0B, destination, bytes);
          flow.Move(written, Bytes(Space::kL1, source, bytes));
          flow.Compute(written, Bytes(Space::kL1, indices, index_bytes), bytes);
        });
        std::memcpy(to, values, bytes);
        if (const uint64_t at = destination / kSparseIndicesPerByte; at < table->size()) {
          std::memcpy(&(*table)[at], places, std::min(index_bytes, table->size() - at));
        }
      });
}

}  // namespace ksan::runtime
