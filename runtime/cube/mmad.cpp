// The matrix multiplication. It works on whole fractals along m and n, and on exactly k terms.
#include <limits>

#include "runtime/costs/computation.h"
#include "runtime/cube/product.h"

namespace ksan::runtime {
namespace {

using shadow::Bits;
using shadow::Bytes;
using shadow::Footprint;
using shadow::Range;
using shadow::Space;

// An undefined element of A spoils its row of the result, and one of B its column.
class ProductTrace {
 public:
  ProductTrace(shadow::Flow& flow, const KsanMmad& mmad, const ProductShape& shape)
      : flow_(flow), mmad_(mmad), shape_(shape) {}

  void FromA() const {
    const uint64_t used_bits = shape_.k * SizeInBits(shape_.type);
    if (shape_.is_vector) {
      SpoilRows(0, 1, {Space::kL0A, mmad_.a * 8, used_bits});
      return;
    }
    Causes rows(shape_.rows());
    const uint64_t band_bytes = shape_.a_blocks * kFractalBytes;
    if (shape_.a_block_stride != kFractalBytes) {
      Scan(Bytes(Space::kL0A, mmad_.a, shape_.bands * band_bytes), shape_.bands, used_bits, rows);
    } else {
      for (uint64_t band = 0; band < shape_.bands; ++band) {
        Scan(Bytes(Space::kL0A, mmad_.a + band * shape_.a_band_stride, band_bytes), 1, used_bits,
             std::span(rows).subspan(band * kFractalRows));
      }
    }
    ForEachRun(rows, [&](uint64_t first, uint64_t end) { SpoilRows(first, end, rows[first]); });
  }

  void FromB() const {
    const uint64_t used = shape_.is_sparse ? DivideUp(shape_.k, 4) * 2 : shape_.k;
    Causes columns(shape_.strips * kFractalRows);
    Scan(Bytes(Space::kL0B, mmad_.b, shape_.OffsetInB(shape_.b_blocks, 0)), shape_.strips,
         used * SizeInBits(shape_.type), columns);
    SpoilColumns(columns);
  }

  void FromBias() const {
    constexpr uint64_t kSumBits = kSumBytes * 8;
    Causes columns(shape_.strips * kFractalRows);
    for (const Range bits :
         flow_.UndefinedIn(Bytes(Space::kBt, mmad_.bias, columns.size() * kSumBytes))) {
      for (uint64_t i = bits.begin / kSumBits; i * kSumBits < bits.end; ++i) {
        columns[i] = {Space::kBt, mmad_.bias * 8 + bits.begin, 1};
      }
    }
    SpoilColumns(columns);
  }

  void FromSums() const {
    for (uint64_t strip = 0; strip < shape_.strips; ++strip) {
      const Bits sums = Sums(strip, 0, shape_.rows() * kFractalRows);
      flow_.Compute(sums, sums, shape_.rows() * kFractalRows);
    }
  }

 private:
  // For each row or column, an undefined bit that reaches it, or no bits.
  using Causes = std::vector<Bits>;

  // `source` is fractals in the order of k, `side_by_side` of them for each block along it.
  void Scan(Bits source, uint64_t side_by_side, uint64_t used_bits, std::span<Bits> causes) const {
    constexpr uint64_t kBlockBits = kBlockBytes * 8;
    const uint64_t lines = side_by_side * kFractalRows;
    for (const Range bits : flow_.UndefinedIn(source)) {
      for (uint64_t block = bits.begin / kBlockBits; block * kBlockBits < bits.end; ++block) {
        const uint64_t bit = std::max(bits.begin, block * kBlockBits);
        if (block / lines * kBlockBits + bit % kBlockBits < used_bits) {
          causes[block % lines] = {source.space, source.first + bit, 1};
        }
      }
    }
  }

  template <typename Visit>
  static void ForEachRun(std::span<const Bits> causes, const Visit& visit) {
    for (uint64_t end = 0; end < causes.size(); ++end) {
      const uint64_t first = end;
      while (end < causes.size() && causes[end].count != 0) {
        ++end;
      }
      if (first < end) {
        visit(first, end);
      }
    }
  }

  Bits Sums(uint64_t strip, uint64_t first, uint64_t end) const {
    return Bytes(Space::kL0C, mmad_.c + strip * shape_.c_strip_bytes() + first * kSumBytes,
                 (end - first) * kSumBytes);
  }

  void SpoilRows(uint64_t first, uint64_t end, Bits cause) const {
    for (uint64_t strip = 0; strip < shape_.strips; ++strip) {
      flow_.Compute(Sums(strip, first * kFractalRows, end * kFractalRows), cause, 1);
    }
  }

  void SpoilColumns(std::span<const Bits> columns) const {
    for (uint64_t strip = 0; strip < shape_.strips; ++strip) {
      const auto causes = columns.subspan(strip * kFractalRows, kFractalRows);
      ForEachRun(causes, [&](uint64_t first, uint64_t end) {
        const uint64_t rows_at_once = end - first == kFractalRows ? shape_.rows() : 1;
        for (uint64_t row = 0; row < shape_.rows(); row += rows_at_once) {
          flow_.Compute(Sums(strip, row * kFractalRows + first,
                             (row + rows_at_once - 1) * kFractalRows + end),
                        causes[first], 1);
        }
      });
    }
  }

  shadow::Flow& flow_;
  const KsanMmad& mmad_;
  const ProductShape& shape_;
};

class Mmad {
 public:
  Mmad(const KsanMmad& mmad, Core& core)
      : mmad_(mmad),
        shape_(mmad, Is3510(core)),
        ctrl_(core.modes().ctrl),
        hf32_fraction_bits_(Is3510(core) ? 10 : 11),
        indices_(shape_.is_sparse ? SparseIndicesOf(core) : nullptr) {}

  Footprint result() const {
    return Footprint::Dense(mmad_.c, shape_.strips * shape_.c_strip_bytes());
  }

  void operator()(Execution& execution) const {
    const bool has_bias = mmad_.starts_from_zero == 0 && mmad_.starts_from_bias != 0;
    const bool accumulates = mmad_.starts_from_zero == 0 && mmad_.starts_from_bias == 0;
    if (mmad_.m / kFractalRows * (mmad_.n / kFractalRows) >= 10) {
      execution.OrderNextAccumulation();
    }
    execution.Count([&] { return Describe(); });
    const Factors factors = ReadFactors(execution);
    const std::byte* bias =
        has_bias
            ? execution.Read(Space::kBt, Footprint::Dense(mmad_.bias, shape_.strips * kSumRowBytes),
                             AlignmentIn(Space::kBt))
            : nullptr;
    std::byte* sums = accumulates ? execution.Update(Space::kL0C, result(), kSumFractalBytes)
                                  : execution.Write(Space::kL0C, result(), kSumFractalBytes);
    if (shape_.is_vector) {
      execution.LeaveUndefined(Space::kL0C,
                               Grid(mmad_.c + kSumRowBytes, kSumFractalBytes - kSumRowBytes,
                                    {shape_.strips, kSumFractalBytes}));
    }
    execution.Trace([&](shadow::Flow& flow) {
      const ProductTrace trace(flow, mmad_, shape_);
      trace.FromA();
      trace.FromB();
      if (has_bias) {
        trace.FromBias();
      } else if (accumulates) {
        trace.FromSums();
      }
    });
    if (!accumulates) {
      Start(sums, bias);
    }
    AddProduct(shape_, factors, sums);
    if ((ctrl_ & kCtrlKeepsInfinity) == 0 && SizeInBits(shape_.type) > 8) {
      Saturate(sums);
    }
  }

 private:
  Computation Describe() const {
    return {.source_type = mmad_.type,
            .result_type = SizeInBits(mmad_.type) > 8 ? KSAN_F32 : KSAN_I32,
            .operations = uint64_t{mmad_.m} * mmad_.k * mmad_.n,
            .m = mmad_.m,
            .k = mmad_.k,
            .n = mmad_.n,
            .is_hf32 = (ctrl_ & kCtrlUsesHf32) != 0,
            .is_sparse = shape_.is_sparse};
  }

  Factors ReadFactors(Execution& execution) const {
    const Footprint a =
        shape_.is_vector
            ? Footprint::Dense(mmad_.a, RoundUp(shape_.a_blocks * kBlockBytes, kFractalBytes))
            : Grid(mmad_.a, kFractalBytes, {shape_.a_blocks, shape_.a_block_stride},
                   {shape_.bands, shape_.a_band_stride});
    const Footprint b = Footprint::Dense(mmad_.b, shape_.OffsetInB(shape_.b_blocks, 0));
    Factors factors = {execution.Read(Space::kL0A, a, kFractalBytes),
                       execution.Read(Space::kL0B, b, kFractalBytes)};
    if (indices_ != nullptr) {
      factors.b_indices = std::span(*indices_).subspan(
          std::min<uint64_t>(mmad_.b / kSparseIndicesPerByte, indices_->size()));
    }
    if ((ctrl_ & kCtrlUsesHf32) != 0) {
      factors.hf32 =
          (ctrl_ & kCtrlRoundsHf32Away) != 0 ? Rounding::kNearestAway : Rounding::kNearestEven;
      factors.hf32_fraction_bits = hf32_fraction_bits_;
    }
    return factors;
  }

  void Start(std::byte* sums, const std::byte* bias) const {
    if (bias == nullptr) {
      std::memset(sums, 0, result().length);
      return;
    }
    for (uint64_t strip = 0; strip < shape_.strips; ++strip) {
      for (uint64_t row = 0; row < shape_.rows(); ++row) {
        std::memcpy(sums + strip * shape_.c_strip_bytes() + row * kSumRowBytes,
                    bias + strip * kSumRowBytes, kSumRowBytes);
      }
    }
  }

  void Saturate(std::byte* sums) const {
    constexpr float kLargest = std::numeric_limits<float>::max();
    for (uint64_t i = 0, count = result().length / kSumBytes; i < count; ++i) {
      const auto sum = Load<float>(sums, i);
      Store(sums + i * kSumBytes, __builtin_isnan(sum) ? 0 : std::clamp(sum, -kLargest, kLargest));
    }
  }

  KsanMmad mmad_;
  ProductShape shape_;
  uint64_t ctrl_;
  uint32_t hf32_fraction_bits_;
  std::shared_ptr<std::vector<uint8_t>> indices_;
};

}  // namespace

KSAN_API void ksan_cube_mmad(const KsanMmad* mmad) {
  constexpr int64_t kLargest = 4095;
  Core& core = Core::Current();
  if (!core.is_cube() || mmad->m == 0 || mmad->k == 0 || mmad->n == 0) {
    return;
  }
  if (Is3510(core) && (mmad->type == KSAN_I4 || mmad->is_sparse != 0)) {
    core.Unsupported("Mmad of int4b_t or sparse matrices, which dav-3510 lacks");
  }
  CheckRange("m", mmad->m, 0, kLargest);
  CheckRange("k", mmad->k, 0, kLargest);
  CheckRange("n", mmad->n, 0, kLargest);
  CheckUnitFlag(core, mmad->unit_flag);
  if (mmad->type == KSAN_I4) {
    CheckMultiple(core, "k", mmad->k, 2);
  }
  // The instruction holds twelve bits of each size.
  KsanMmad held = *mmad;
  held.m &= kLargest;
  held.k &= kLargest;
  held.n &= kLargest;
  if (held.m != 0 && held.k != 0 && held.n != 0) {
    const Mmad instruction(held, core);
    core.IssueWithUnitFlag(Pipe::kM, "mad", held.unit_flag, instruction.result(), instruction);
  }
}

}  // namespace ksan::runtime
