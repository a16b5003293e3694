// The calls that normalise. Each gets its tiling from the host, for the least scratch that will do.
#pragma once

#include "slots.h"
#include "tiling/tiling_api.h"

namespace test {

enum class Norm { kLayer, kDeep, kRstd, kNormalize, kRms, kGroup, kBatch, kGrad, kGradBeta };

constexpr double kEpsilon = 0.125;

struct Moments {
  explicit Moments(const Values& x) {
    double squares = 0;
    for (const double value : x) {
      mean += value / x.size();
      squares += value * value / x.size();
    }
    variance = squares - mean * mean;
  }
  double Scale() const { return std::pow(variance + kEpsilon, -0.5); }

  double mean = 0;
  double variance = 0;
};

template <typename T>
struct NormCase {
  enum { kY, kMean, kSpread, kX, kGamma, kBeta, kOther, kSecond };

  Norm kind;
  uint32_t rows = 4 * Random(1, 4);
  uint32_t columns = 16 * Random(1, 6);
  uint32_t used = kind >= Norm::kBatch ? columns : columns - Random(0, 7);
  uint32_t bytes = 0;
  LayerNormTiling layer;
  DeepNormTiling deep;
  LayerNormSeparateTiling separate;
  RmsNormTiling rms;
  GroupNormTiling group;
  BatchNormTiling batch;
  LayerNormGradTiling grad;
  LayerNormGradBetaTiling grad_beta;

  __aicore__ void Run(const Slots& slots) const {
    using namespace AscendC;
    const auto t = [&](uint32_t slot) { return slots.At<T>(slot); };
    const auto f = [&](uint32_t slot) { return slots.At<float>(slot); };
    auto work = slots.scratch;
    work.SetSize(bytes);
    const T epsilon = kEpsilon;
    switch (kind) {
      case Norm::kLayer:
        return LayerNorm(t(kY), t(kMean), t(kSpread), t(kX), t(kGamma), t(kBeta), work, epsilon,
                         layer);
      case Norm::kDeep:
        return DeepNorm(t(kY), t(kMean), t(kSpread), t(kX), t(kOther), t(kBeta), t(kGamma), work,
                        T(2), epsilon, deep);
      case Norm::kRstd:
        return LayerNorm<T, T>(t(kY), f(kMean), f(kSpread), t(kX), t(kGamma), t(kBeta), kEpsilon,
                               work, {rows, used, columns}, separate);
      case Norm::kNormalize:
        return Normalize<T, T>(t(kY), f(kSpread), f(kMean), f(kSecond), t(kX), t(kGamma), t(kBeta),
                               work, kEpsilon, {rows, used, columns});
      case Norm::kRms:
        return RmsNorm(t(kY), t(kX), t(kGamma), work, epsilon, rms);
      case Norm::kGroup:
        return GroupNorm(t(kY), t(kMean), t(kSpread), t(kX), t(kGamma), t(kBeta), work, epsilon,
                         group);
      case Norm::kBatch:
        return BatchNorm(t(kY), t(kMean), t(kSpread), t(kX), t(kGamma), t(kBeta), work, epsilon,
                         batch);
      case Norm::kGrad:
        return LayerNormGrad(t(kY), t(kSecond), t(kOther), t(kX), t(kSpread), t(kMean), t(kGamma),
                             work, epsilon, grad);
      case Norm::kGradBeta:
        return LayerNormGradBeta(t(kY), t(kSecond), t(kX), t(kOther), work, grad_beta);
    }
  }

  void Tile() {
    using namespace AscendC;
    const ge::Shape four({2, rows / 2, columns, used});
    const ge::Shape three({2, rows / 2, columns});
    const ge::Shape original({2, rows / 2, used});
    const ge::Shape two({rows, used});
    const ge::Shape images({rows / 4, 4, 1, used});
    const ge::Shape batches({rows, 2, columns / 2});
    const uint32_t size = sizeof(T);
    uint32_t most = 0;
    switch (kind) {
      case Norm::kLayer:
        GetLayerNormMaxMinTmpSize(four, size, false, most, bytes);
        return GetLayerNormNDTilingInfo(four, bytes, size, false, layer);
      case Norm::kDeep:
        GetDeepNormMaxMinTmpSize(three, size, false, false, most, bytes);
        return Require(GetDeepNormTilingInfo(three, original, bytes, size, false, false, deep),
                       "DeepNorm");
      case Norm::kRstd:
        GetLayerNormMaxMinTmpSize(two, size, false, true, false, most, bytes);
        return GetLayerNormNDTilingInfo(two, bytes, size, false, true, separate);
      case Norm::kNormalize:
        return GetNormalizeMaxMinTmpSize(two, size, size, false, true, false, most, bytes);
      case Norm::kRms:
        GetRmsNormMaxMinTmpSize(three, size, most, bytes);
        return Require(GetRmsNormTilingInfo(three, original, bytes, size, rms), "RmsNorm");
      case Norm::kGroup:
        GetGroupNormMaxMinTmpSize(images, size, false, 2, most, bytes);
        return GetGroupNormNDTilingInfo(images, bytes, size, false, 2, group);
      case Norm::kBatch:
        GetBatchNormMaxMinTmpSize(batches, batches, size, false, most, bytes);
        return Require(GetBatchNormNDTilingInfo(batches, batches, bytes, size, false, batch),
                       "BatchNorm");
      case Norm::kGrad:
        GetLayerNormGradMaxMinTmpSize(four, size, false, most, bytes);
        return GetLayerNormGradNDTilingInfo(four, bytes, size, false, grad);
      case Norm::kGradBeta:
        GetLayerNormGradBetaMaxMinTmpSize(four, size, false, most, bytes);
        return GetLayerNormGradBetaNDTilingInfo(four, bytes, size, false, grad_beta);
    }
  }

  // Which statistic an element belongs to.
  size_t LineOf(size_t at) const {
    return kind == Norm::kBatch ? at % columns : at / columns / (kind == Norm::kGroup ? 2 : 1);
  }

  std::vector<Moments> MomentsOf(const Values& x) const {
    std::vector<Values> lines(LineOf(x.size() - 1) + 1);
    for (size_t at = 0; at < x.size(); ++at) {
      if (at % columns < used) {
        lines[LineOf(at)].push_back(x[at]);
      }
    }
    return std::vector<Moments>(lines.begin(), lines.end());
  }

  void WantForward(Image& image, Values x, const Values& gamma, const Values& other) const {
    const Values beta = image.Fill<T>(kBeta, gamma.size(), -1, 1);
    for (size_t at = 0; at < x.size() && kind == Norm::kDeep; ++at) {
      x[at] = 2 * x[at] + other[at];
    }
    // These two count on it that the padding is zero.
    for (size_t at = 0; at < x.size() && (kind == Norm::kLayer || kind == Norm::kGroup); ++at) {
      x[at] = at % columns < used ? x[at] : 0;
      image.Put(kX, at, T(x[at]));
    }
    std::vector<Moments> moments = MomentsOf(x);
    for (size_t line = 0; line < moments.size(); ++line) {
      Moments& m = moments[line];
      if (kind == Norm::kRms) {
        m.variance += std::pow(std::exchange(m.mean, 0), 2);
      } else if (kind == Norm::kNormalize) {
        image.Put(kMean, line, float(m.mean));
        image.Put(kSecond, line, float(m.variance));
        image.Want<float>(kSpread, line, m.Scale());
      } else if (kind == Norm::kRstd) {
        image.Want<float>(kMean, line, m.mean);
        image.Want<float>(kSpread, line, m.Scale());
      } else {
        image.Want<T>(kMean, line, m.mean);
        image.Want<T>(kSpread, line, m.variance);
      }
    }
    for (size_t at = 0; at < x.size(); ++at) {
      const Moments& m = moments[LineOf(at)];
      const size_t i = kind == Norm::kBatch   ? at / columns
                       : kind == Norm::kGroup ? at / columns % 4
                                              : at % columns;
      image.Want<T>(kY, at,
                    (x[at] - m.mean) * m.Scale() * gamma[i] + (kind == Norm::kRms ? 0 : beta[i]));
    }
  }

  // By differences of the forward call's loss.
  void WantGradient(Image& image, const Values& x, const Values& gamma, const Values& dy) const {
    for (size_t row = 0; row < rows; ++row) {
      const Values line(&x[row * columns], &x[row * columns] + columns);
      const Moments m(line);
      image.Put(kMean, row, T(m.mean));
      image.Put(kSpread, row, T(m.variance));
      const auto loss = [&](size_t moved, double by) {
        Values near = line;
        near[moved] += by;
        const Moments n(near);
        double sum = 0;
        for (size_t i = 0; i < columns; ++i) {
          sum += (near[i] - n.mean) * n.Scale() * gamma[i] * dy[row * columns + i];
        }
        return sum;
      };
      for (size_t i = 0; i < columns; ++i) {
        image.Want<T>(kY, row * columns + i, (loss(i, 1e-4) - loss(i, -1e-4)) / 2e-4);
        image.Want<T>(kSecond, row * columns + i, (line[i] - m.mean) * m.Scale());
      }
    }
  }

  void WantColumnSums(Image& image, const Values& x, const Values& dy) const {
    for (size_t i = 0; i < columns; ++i) {
      double products = 0;
      double sum = 0;
      for (size_t at = i; at < x.size(); at += columns) {
        products += x[at] * dy[at];
        sum += dy[at];
      }
      image.Want<T>(kY, i, products);
      image.Want<T>(kSecond, i, sum);
    }
  }
};

template <typename T>
void CheckNorms(const Device& device) {
  using Case = NormCase<T>;
  for (int kind = 0; kind <= int(Norm::kGradBeta); ++kind) {
    Case call{Norm(kind)};
    call.Tile();
    Image image;
    const Values x = image.Fill<T>(Case::kX, call.rows * call.columns, -3, 4);
    const Values gamma = image.Fill<T>(Case::kGamma, call.columns, 0.5, 2);
    const Values other = image.Fill<T>(Case::kOther, x.size(), -1, 1);
    if (call.kind == Norm::kGrad) {
      call.WantGradient(image, x, gamma, other);
    } else if (call.kind == Norm::kGradBeta) {
      call.WantColumnSums(image, x, other);
    } else {
      call.WantForward(image, x, gamma, other);
    }
    image.Check(device, ("norm " + std::to_string(kind)).c_str(), call);
  }
}

inline constexpr AscendC::WelfordUpdateConfig kKeepRest = {true};

// A row that comes in three pieces of 24, the last of which may be short.
struct WelfordCase {
  static constexpr uint32_t kPiece = 24;
  uint32_t tail;
  bool has_counts;

  __aicore__ void Run(const Slots& slots) const {
    using namespace AscendC;
    const auto means = slots.scratch[32768].ReinterpretCast<float>();
    const auto spreads = means[kPiece];
    const auto counts = means[2 * kPiece].ReinterpretCast<int32_t>();
    Duplicate(means, 0.0F, 2 * kPiece);
    Duplicate(counts, 2, kPiece);
    PipeBarrier<PIPE_V>();
    Duplicate(counts, 3, int32_t(tail));
    for (uint32_t i = 0; i < 3; ++i) {
      WelfordUpdate<float, float, false, kKeepRest>(
          means, spreads, means, spreads, slots.At<float>(2)[i * kPiece],
          {1, kPiece, i == 2 ? tail : kPiece, 1.0F / (i + 1)});
    }
    const WelfordFinalizePara para{3,
                                   kPiece,
                                   3,
                                   tail,
                                   tail == kPiece ? 0U : 2U,
                                   kPiece - tail,
                                   1.0F / kPiece,
                                   1.0F / (2 * kPiece + tail)};
    if (has_counts) {
      WelfordFinalize(slots.At<float>(0), slots.At<float>(1), means, spreads, counts, para);
    } else {
      WelfordFinalize(slots.At<float>(0), slots.At<float>(1), means, spreads, para);
    }
  }
};

inline void CheckWelford(const Device& device) {
  for (const WelfordCase call : {WelfordCase{24, false}, {10, false}, {10, true}}) {
    Image image;
    const Moments moments(image.Fill<float>(2, 2 * call.kPiece + call.tail, -3, 9));
    image.Want<float>(0, 0, moments.mean);
    image.Want<float>(1, 0, moments.variance);
    image.Check(device, "Welford", call);
  }
}

}  // namespace test
