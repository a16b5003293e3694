// The calls that reduce, filter, quantise and sort the rows of a matrix.
#pragma once

#include <numeric>

#include "slots.h"

namespace test {

enum class Op {
  kSum,
  kMean,
  kMaxAlong,
  kMinDown,
  kSumAlong,
  kSumDown,
  kMeanDown,
  kProdAlong,
  kAnyAlong,
  kAllDown,
  kCumAlong,
  kCumDown,
  kDropBytes,
  kDropBits,
  kSelect,
  kSelectSwapped,
  kQuant,
  kQuantColumns,
  kDequant,
  kTopK,
  kBottomK
};

inline constexpr AscendC::CumSumConfig kDown = {false, false, true};

template <typename T>
struct MatrixCase {
  static constexpr bool kIsFloat = std::is_same_v<T, float>;

  Op op;
  uint32_t rows = Random(1, 9);
  uint32_t columns = op == Op::kBottomK ? 32 : 32 * Random(1, 6);
  uint32_t used = columns - Random(0, 7);
  uint32_t k = Random(1, 20);

  __aicore__ void Run(const Slots& slots) const {
    using namespace AscendC;
    using Pattern::Reduce::AR, Pattern::Reduce::RA;
    const auto y = slots.At<T>(0);
    const auto x = slots.At<T>(1, rows * columns);
    const auto mask = slots.At<uint8_t>(2);
    const uint32_t shape[] = {rows, used};
    switch (op) {
      case Op::kSum:
        return Sum(y, x, {rows, columns, used});
      case Op::kMean:
        return Mean<T, float>(y, x, {rows, columns, used});
      case Op::kMaxAlong:
        return ReduceMax<T, AR>(y, x, shape, true);
      case Op::kMinDown:
        return ReduceMin<T, RA>(y, x, slots.scratch, shape, true);
      case Op::kAnyAlong:
        return ReduceAny<uint8_t, AR>(slots.At<uint8_t>(0), mask, shape, true);
      case Op::kAllDown:
        return ReduceAll<uint8_t, RA>(slots.At<uint8_t>(0), mask, shape, true);
      case Op::kCumAlong:
        return CumSum<T>(y, slots.At<T>(3), x, {rows, columns});
      case Op::kCumDown:
        return CumSum<T, kDown>(y, slots.At<T>(3), x, {rows, columns});
      case Op::kDropBytes:
      case Op::kDropBits:
        return DropOut(y, x, mask, 0.25F,
                       {rows, columns, op == Op::kDropBits ? columns / 8 : columns});
      case Op::kSelect:
        return Select(y, x, T(7), mask, slots.scratch, {rows, columns, columns});
      case Op::kSelectSwapped:
        return SelectWithBytesMask<T, uint8_t, false>(y, T(7), x, mask, slots.scratch,
                                                      {rows, columns, columns + 32});
      case Op::kQuant:
        return AscendQuant(slots.At<int8_t>(0), x, 64.0F, 0.25F);
      case Op::kQuantColumns:
        return AscendQuant(slots.At<int8_t>(0), x, slots.At<T>(4, columns),
                           slots.At<T>(5, columns));
      case Op::kDequant:
        return AscendDequant(y, slots.At<int32_t>(6),
                             slots.At<std::conditional_t<kIsFloat, float, uint64_t>>(7),
                             DequantParams{rows, columns, used});
      case Op::kTopK:
        return TopK<T>(y, slots.At<int32_t>(3), x, {}, {}, int32_t(k), {},
                       {int32_t(rows), int32_t(columns), int32_t(used)});
      case Op::kBottomK:
        return TopK<T, true, false, false, TopKMode::TOPK_NSMALL>(
            y, slots.At<int32_t>(3), x, slots.At<int32_t>(6), {}, int32_t(k), {},
            {int32_t(rows), 32, int32_t(used)}, false);
      default:
        break;
    }
    if constexpr (kIsFloat) {
      op == Op::kSumAlong   ? ReduceSum<T, AR>(y, x, shape, true)
      : op == Op::kSumDown  ? ReduceSum<T, RA>(y, x, shape, true)
      : op == Op::kMeanDown ? ReduceMean<T, RA>(y, x, shape, true)
                            : ReduceProd<T, AR>(y, x, shape, true);
    }
  }

  // Quarters, so that sums in half are exact and ties are common.
  Values Quarters(Image& image, uint32_t slot, size_t count, int min, int max) const {
    Values values(count);
    for (size_t i = 0; i < count; ++i) {
      values[i] = (min + int(Random(0, max - min))) / 4.0;
      image.Put(slot, i, T(values[i]));
    }
    return values;
  }

  void WantReduction(Image& image, const Values& x, const Values& mask) const {
    const bool is_down =
        op == Op::kMinDown || op == Op::kSumDown || op == Op::kMeanDown || op == Op::kAllDown;
    for (size_t line = 0; line < (is_down ? used : rows); ++line) {
      Values v;
      for (size_t i = 0; i < (is_down ? rows : used); ++i) {
        v.push_back(
            (op >= Op::kAnyAlong ? mask : x)[is_down ? i * columns + line : line * columns + i]);
      }
      const double sum = std::accumulate(v.begin(), v.end(), 0.0);
      if (op >= Op::kAnyAlong) {
        image.Want<uint8_t>(0, line, op == Op::kAnyAlong ? sum != 0 : sum == v.size());
        continue;
      }
      image.Want<T>(0, line,
                    op == Op::kMaxAlong  ? *std::max_element(v.begin(), v.end())
                    : op == Op::kMinDown ? *std::min_element(v.begin(), v.end())
                    : op == Op::kProdAlong
                        ? std::accumulate(v.begin(), v.end(), 1.0, std::multiplies())
                    : op == Op::kMean || op == Op::kMeanDown ? sum / v.size()
                                                             : sum);
    }
  }

  void WantBest(Image& image, const Values& x, const Values& labels) const {
    const bool is_top = op == Op::kTopK;
    for (size_t row = 0; row < rows; ++row) {
      std::vector<std::pair<double, size_t>> order(columns);
      for (size_t i = 0; i < columns; ++i) {
        order[i] = {x[row * columns + i] * (is_top ? -1 : 1), i};
      }
      std::sort(order.begin(), order.end());
      for (size_t i = 0; i < k; ++i) {
        const size_t at = row * columns + order[i].second;
        image.Want<T>(0, row * (is_top ? AscendC::AlignUp(k, 32 / sizeof(T)) : k) + i, x[at]);
        image.Want<int32_t>(3, row * (is_top ? AscendC::AlignUp(k, 8) : k) + i,
                            is_top ? order[i].second : labels[at]);
      }
    }
  }

  void Want(Image& image) const {
    const size_t count = rows * columns;
    const Values x =
        op == Op::kProdAlong ? Quarters(image, 1, count, 3, 5) : Quarters(image, 1, count, -12, 12);
    const Values scales = Quarters(image, 4, columns, 1, 200);
    const Values offsets = Quarters(image, 5, columns, -4, 4);
    const Values integers = image.Fill<int32_t>(6, count, -900, 900);
    const Values mask = image.Fill<uint8_t>(2, rows * (columns + 32), op == Op::kAllDown ? 0.9 : 0,
                                            op == Op::kDropBits   ? 255
                                            : op == Op::kAnyAlong ? 1.005
                                                                  : 1.99);
    if (op <= Op::kAllDown || op >= Op::kTopK) {
      return op <= Op::kAllDown ? WantReduction(image, x, mask) : WantBest(image, x, integers);
    }
    Values sums(count);
    const auto byte = [](double value) {
      return std::clamp(value - std::remainder(value, 1), -128.0, 127.0);
    };
    for (size_t at = 0; at < count; ++at) {
      const size_t i = at % columns;
      if (op == Op::kCumAlong || op == Op::kCumDown) {
        sums[at] = x[at] + (op == Op::kCumAlong ? (i == 0 ? 0 : sums[at - 1])
                            : at < columns      ? 0
                                                : sums[at - columns]);
        image.Want<T>(0, at, sums[at]);
        image.Want<T>(3, i, sums[at]);
      } else if (op == Op::kDropBytes || op == Op::kDropBits) {
        image.Want<T>(
            0, at, 4 * x[at] * (op == Op::kDropBits ? int(mask[at / 8]) >> at % 8 & 1 : mask[at]));
      } else if (op == Op::kSelect || op == Op::kSelectSwapped) {
        const bool takes_x = op == Op::kSelect ? mask[at] == 0 : mask[at + at / columns * 32] != 0;
        image.Want<T>(0, at, takes_x ? x[at] : 7);
      } else if (op != Op::kDequant) {
        image.Want<int8_t>(
            0, at,
            byte(op == Op::kQuant ? x[at] * 64 + 0.25
                                  : double(half(double(half(x[at] * scales[i])) + offsets[i]))));
      } else if (i < used) {
        image.Put(7, kIsFloat ? i : 2 * i, float(scales[i]));
        image.Want<T>(0, at, integers[at] * scales[i]);
      }
    }
  }
};

template <typename T>
void CheckMatrices(const Device& device) {
  for (int op = 0; op <= int(Op::kBottomK); ++op) {
    const MatrixCase<T> call{Op(op)};
    if (call.kIsFloat || call.op < Op::kSumAlong || call.op > Op::kProdAlong) {
      Image image;
      call.Want(image);
      image.Check(device, ("matrix " + std::to_string(op)).c_str(), call);
    }
  }
}

// A matrix of 32 by 64, whose axis k has two groups.
template <typename In, typename Out, bool kTransposed>
struct AntiQuantCase {
  __aicore__ void Run(const Slots& slots) const {
    const uint32_t size = AscendC::SizeOfBits<In>::value == 4 ? 1024 : 2048;
    const auto src = slots.At<uint8_t>(1, size).template ReinterpretCast<In>();
    const uint32_t k = kTransposed ? 64 : 32;
    AscendC::AscendAntiQuant<In, Out, kTransposed>(slots.At<Out>(0), src, slots.At<Out>(2),
                                                   slots.At<Out>(3), k,
                                                   {kTransposed ? 32 : 2, kTransposed ? 2 : 64});
    AscendC::AscendAntiQuant<In, Out, kTransposed>(slots.At<Out>(4), src, Out(3), Out(0.5F), k);
  }

  void Check(const Device& device) const {
    Image image;
    const Values bytes = image.Fill<int8_t>(1, 2048, -128, 127);
    const Values offsets = image.Fill<Out>(2, 128, -4, 4);
    const Values scales = image.Fill<Out>(3, 128, -2, 2);
    for (size_t at = 0; at < 2048; ++at) {
      const int nibble = int(bytes[at / 2]) >> (at % 2 * 4) & 15;
      const double x = std::is_same_v<In, int8_t> ? bytes[at] : nibble - (nibble > 7 ? 16 : 0);
      const size_t i = kTransposed ? at / 32 : at / 1024 * 64 + at % 64;
      image.Want<Out>(0, at, scales[i] * (x + offsets[i]));
      image.Want<Out>(4, at, (x + 3) / 2);
    }
    image.Check(device, "AscendAntiQuant", *this);
  }
};

template <typename T>
struct SortCase {
  uint32_t count = 32 * Random(1, 24);

  __aicore__ void Run(const Slots& slots) const {
    using namespace AscendC;
    LocalTensor<T> scores;
    const auto sorted = slots.scratch.ReinterpretCast<T>();
    const auto work = sorted[GetSortOffset<T>(count)];
    Concat(scores, slots.At<T>(2), work, count / 16);
    Sort<T, true>(sorted, scores, slots.At<uint32_t>(3), work, count / 32);
    Extract(slots.At<T>(0), slots.At<uint32_t>(1), sorted, count / 32);
  }

  void Check(const Device& device) const {
    Image image;
    const Values x = image.Fill<T>(2, count, -9, 9);
    const Values labels = image.Fill<uint32_t>(3, count, 0, 9999);
    std::vector<std::pair<double, size_t>> order(count);
    for (size_t i = 0; i < count; ++i) {
      order[i] = {-x[i], i};
    }
    std::sort(order.begin(), order.end());
    for (size_t i = 0; i < count; ++i) {
      image.Want<T>(0, i, -order[i].first);
      image.Want<uint32_t>(1, i, labels[order[i].second]);
    }
    image.Check(device, "Sort", *this, 0);
  }
};

}  // namespace test
