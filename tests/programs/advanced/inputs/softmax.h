// The SoftMax family, against the formulas of its documentation.
#pragma once

#include "slots.h"
#include "tiling/tiling_api.h"

namespace test {

enum class Soft {
  kPlain,
  kBare,
  kFractal,
  kLog,
  kSimple,
  kFlash,
  kV2,
  kV2Update,
  kV2Narrow,
  kGrad,
  kFront
};

// The slots of all but the gradients.
enum { kOut, kSum, kMax, kIn, kExpMax, kOldSum, kOldMax, kOwn, kOldMean };

inline constexpr AscendC::SoftmaxConfig kNarrow = {
    true, 0, 0, AscendC::SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC};

// S is the type of the statistics.
template <typename T, typename S>
struct SoftMaxCase {
  Soft kind;
  uint32_t rows = Random(1, 20);
  uint32_t columns = 16 * Random(1, 9);
  uint32_t used = columns - Random(0, 15);

  __aicore__ void Run(const Slots& slots) const {
    using namespace AscendC;
    const SoftMaxShapeInfo shape{rows, columns, rows, used};
    const SoftMaxTiling tiling;
    const auto t = [&](uint32_t slot) { return slots.At<T>(slot); };
    const auto s = [&](uint32_t slot) { return slots.At<S>(slot); };
    switch (kind) {
      case Soft::kPlain:
        return SoftMax<T>(t(kOut), s(kSum), s(kMax), t(kIn), tiling, shape);
      case Soft::kBare: {
        auto src = t(kIn);
        const uint32_t padded[] = {1, rows, columns};
        const uint32_t original[] = {1, rows, used};
        src.SetShapeInfo(ShapeInfo(3, padded, 3, original, DataFormat::ND));
        return SoftMax<T>(t(kOut), src, slots.scratch, tiling);
      }
      case Soft::kFractal:
        return SoftMax<T, false, false, true>(t(kOut), s(kSum), s(kMax), t(kIn), tiling, shape);
      case Soft::kSimple:
        return SimpleSoftMax<T>(t(kOut), s(kOldSum), s(kOldMax), t(kIn), tiling, shape);
      case Soft::kFlash:
        return SoftmaxFlash<T>(t(kOut), s(kSum), s(kMax), t(kIn), t(kExpMax), s(kOldSum),
                               s(kOldMax), tiling, true, shape);
      case Soft::kV2:
        return SoftmaxFlashV2<T>(
            t(kOut), s(kSum), s(kMax), t(kIn), t(kExpMax), s(kOldSum), s(kOldMax),
            SoftMaxFlashV2TilingFunc(shape, sizeof(T), sizeof(S), 4096), shape);
      case Soft::kV2Update:
        return SoftmaxFlashV2<T, true>(t(kOut), s(kSum), s(kMax), t(kIn), t(kExpMax), s(kOldSum),
                                       s(kOldMax), tiling, shape);
      case Soft::kGrad:
        return SoftmaxGrad<T>(t(kOut), t(kOwn), t(kIn), tiling, false, shape);
      case Soft::kFront:
        return SoftmaxGradFront<T>(t(kOut), t(kOwn), t(kIn), tiling, shape);
      default:
        break;
    }
    if constexpr (std::is_same_v<T, S>) {
      if (kind == Soft::kLog) {
        LogSoftMax<T>(t(kOut), t(kSum), t(kMax), t(kIn), slots.scratch, {}, shape);
      } else {
        SoftmaxFlashV2<T, true, false, false, false, kNarrow>(
            t(kOut), t(kOwn), t(kSum), t(kMax), t(kIn), t(kExpMax), t(kOldSum), t(kOldMax),
            SoftMaxFlashV2TilingFunc(shape, sizeof(T), sizeof(T), 65536, true, false, false, true),
            shape);
      }
    }
  }

  size_t Index(size_t row, size_t i) const {
    return kind == Soft::kFractal ? i / 16 * rows * 16 + row * 16 + i % 16 : row * columns + i;
  }

  void WantGradient(Image& image, const Values& x) const {
    const Values grad = image.Fill<T>(kOwn, x.size(), -1, 1);
    for (size_t row = 0; row < rows; ++row) {
      double sum = 0;
      for (size_t i = 0; i < used; ++i) {
        sum += grad[Index(row, i)] * x[Index(row, i)];
      }
      if (kind == Soft::kFront) {
        image.WantBlock<T>(kOut, row, sum);
      }
      for (size_t i = 0; i < columns && kind == Soft::kGrad; ++i) {
        image.Want<T>(kOut, Index(row, i), (grad[Index(row, i)] - sum) * x[Index(row, i)]);
      }
    }
  }

  void WantRow(Image& image, const Values& x, size_t row) const {
    const bool is_narrow = kind == Soft::kV2Narrow;
    const bool is_update = kind == Soft::kFlash || kind == Soft::kV2Update || is_narrow;
    const bool divides = kind != Soft::kV2 && kind != Soft::kV2Update && !is_narrow;
    const size_t copies = is_narrow ? 1 : 32 / sizeof(S);
    const double old_sum = Random(4, 40) / 4.0;
    const double old_max = Random(0, 16) / 4.0;
    for (size_t i = 0; i < copies; ++i) {
      image.Put(kOldSum, row * copies + i, S(old_sum));
      image.Put(kOldMax, row * copies + i, S(old_max));
    }
    double own = -INFINITY;
    for (size_t i = 0; i < used; ++i) {
      own = std::fmax(own, x[Index(row, i)]);
    }
    const double max = kind == Soft::kSimple ? old_max : is_update ? std::fmax(own, old_max) : own;
    const double carried =
        is_update || kind == Soft::kSimple ? std::exp(old_max - max) * old_sum : 0;
    double sum = carried;
    for (size_t i = 0; i < used && kind != Soft::kSimple; ++i) {
      sum += std::exp(x[Index(row, i)] - max);
    }
    for (size_t i = 0; i < columns; ++i) {
      const double y = std::exp(x[Index(row, i)] - max) / (divides ? sum : 1);
      image.Want<T>(kOut, Index(row, i), kind == Soft::kLog ? std::log10(y) : y);
    }
    for (size_t i = 0; i < copies && kind != Soft::kBare && kind != Soft::kSimple; ++i) {
      image.Want<S>(kSum, row * copies + i, sum);
      image.Want<S>(kMax, row * copies + i, max);
    }
    if (is_narrow) {
      image.Want<T>(kExpMax, row, carried / old_sum);
      image.Want<T>(kOwn, row, own);
    } else if (is_update) {
      image.WantBlock<T>(kExpMax, row, carried / (divides ? sum : old_sum));
    }
  }
};

template <typename T, typename S>
void CheckSoftMax(const Device& device) {
  for (int kind = 0; kind <= int(Soft::kFront); ++kind) {
    const SoftMaxCase<T, S> call{Soft(kind)};
    if (!std::is_same_v<T, S> && (call.kind == Soft::kLog || call.kind == Soft::kV2Narrow)) {
      continue;
    }
    Image image;
    const Values x = image.Fill<T>(kIn, call.rows * call.columns, -3, 3);
    if (call.kind >= Soft::kGrad) {
      call.WantGradient(image, x);
    }
    for (size_t row = 0; row < call.rows && call.kind < Soft::kGrad; ++row) {
      call.WantRow(image, x, row);
    }
    image.Check(device, ("SoftMax " + std::to_string(kind)).c_str(), call);
  }
}

struct FlashV3Case {
  static constexpr uint32_t kRows = 8;
  static constexpr uint32_t kColumns = 512;
  SoftMaxTiling tiling;

  __aicore__ void Run(const Slots& slots) const {
    using namespace AscendC;
    const auto h = [&](uint32_t slot) { return slots.At<half>(slot); };
    const auto f = [&](uint32_t slot) { return slots.At<float>(slot); };
    SoftmaxFlashV3<half, float, true>(h(kOut), f(kOwn), f(kSum), f(kMax), h(kIn), h(kExpMax),
                                      f(kOldMean), f(kOldSum), f(kOldMax), tiling,
                                      {kRows, kColumns, kRows, kColumns, 3, 8, 0.75F});
    PipeBarrier<PIPE_V>();
    // Row 1 alone had this maximum.
    if (!AdjustSoftMaxRes<half, float>(h(kOut), f(kOldMax), 0x3f800000, half(7),
                                       {kRows, kColumns, kRows, kColumns})) {
      Duplicate(h(kOut), half(0), 1);
    }
  }
};

inline void CheckFlashV3(const Device& device) {
  FlashV3Case call;
  AscendC::SoftMaxFlashV3TilingFunc(ge::Shape({call.kRows, call.kColumns}), 2, 4, 32768,
                                    call.tiling, true);
  Image image;
  const Values all = image.Fill<half>(kIn, call.kRows * call.kColumns, -2, 3);
  const double scalar = 0.75 / (1 - 0.75);
  for (size_t row = 0; row < call.kRows; ++row) {
    const double old_max = row;
    for (size_t i = 0; i < 8; ++i) {
      image.Put(kOldMean, row * 8 + i, 0.25F);
      image.Put(kOldSum, row * 8 + i, 5.0F);
      image.Put(kOldMax, row * 8 + i, float(old_max));
    }
    Values x(&all[row * call.kColumns], &all[row * call.kColumns] + call.kColumns);
    Values local(8);
    double global = 0;
    for (size_t i = 0; i < x.size(); ++i) {
      local[i / 64] += x[i] / 64;
      global += x[i] / x.size();
    }
    for (size_t i = 0; i < x.size(); ++i) {
      x[i] -= (global - local[i / 64]) * scalar;
    }
    const double mean = (global + 0.25 * 2) / 3;
    const double shift = (global - mean) * scalar;
    const double old_shift = (0.25 - mean) * scalar;
    const double max =
        std::fmax(shift + *std::max_element(x.begin(), x.end()), old_shift + old_max);
    const double exp_max = std::exp(old_max - max + old_shift);
    double sum = exp_max * 5;
    for (size_t i = 0; i < x.size(); ++i) {
      sum += std::exp(x[i] - max + shift);
      image.Want<half>(kOut, row * x.size() + i, row == 1 ? 7 : std::exp(x[i] - max + shift));
    }
    image.WantBlock<float>(kOwn, row, mean);
    image.WantBlock<float>(kSum, row, sum);
    image.WantBlock<float>(kMax, row, max);
    image.WantBlock<half>(kExpMax, row, exp_max);
  }
  image.Check(device, "SoftmaxFlashV3", call);
}

}  // namespace test
