// The calls that move elements. A layout is given as the documentation gives it, by its axes.
#pragma once

#include "slots.h"
#include "tiling/tiling_api.h"

namespace test {

// Pairs of an index and its extent, from the outermost axis in.
inline size_t Flat(std::initializer_list<std::pair<size_t, size_t>> axes) {
  size_t at = 0;
  for (const auto& [index, extent] : axes) {
    at = at * extent + index;
  }
  return at;
}

template <typename T>
struct BroadcastCase {
  uint32_t to[2] = {Random(1, 9), 32 / uint32_t(sizeof(T)) * Random(1, 3)};
  uint32_t from[2] = {Random(0, 1) == 0 ? 1 : to[0], Random(0, 1) == 0 ? 1 : to[1]};

  __aicore__ void Run(const Slots& slots) const {
    if (from[0] == 1) {
      AscendC::Broadcast<T, 2, 0>(slots.At<T>(0), slots.At<T>(1), to, from);
    } else {
      AscendC::BroadCast<T, 2, 1>(slots.At<T>(0), slots.At<T>(1), to, from, slots.scratch);
    }
  }

  void Check(const Device& device) const {
    Image image;
    const Values x = image.Fill<T>(1, from[0] * from[1], 0, 200);
    for (uint32_t i = 0; i < to[0] * to[1]; ++i) {
      image.Want<T>(0, i, x[i / to[1] % from[0] * from[1] + i % from[1]]);
    }
    image.Check(device, "Broadcast", *this, 0);
  }
};

// Rows of 13 get 1 and 2 more; rows of 16, of which 13 are used, get 2; and rows of 16 lose 3.
struct PadCase {
  PadTiling ragged;
  PadTiling aligned;
  UnPadTiling cut;

  __aicore__ void Run(const Slots& slots) const {
    AscendC::Pad(slots.At<half>(0), slots.At<half>(3), {1, 2, 77}, ragged);
    AscendC::Pad(slots.At<half>(1), slots.At<half>(3), {0, 2, 77}, aligned);
    AscendC::UnPad(slots.At<half>(2), slots.At<half>(3), {0, 3}, cut);
  }

  void Check(const Device& device) {
    AscendC::PadTilingFunc(ge::Shape({16, 13}), ge::Shape({16, 13}), 1024, 2, ragged);
    AscendC::PadTilingFunc(ge::Shape({16, 16}), ge::Shape({16, 13}), 1024, 2, aligned);
    AscendC::UnPadTilingFunc(ge::Shape({16, 16}), 0, 2, cut);
    Image image;
    const Values x = image.Fill<half>(3, 256, -9, 9);
    for (size_t at = 0; at < x.size(); ++at) {
      const size_t i = at % 16;
      image.Want<half>(0, at, i < 1 || i > 13 ? 77 : x[at / 16 * 13 + i - 1]);
      image.Want<half>(1, at, i == 13 || i == 14 ? 77 : x[at]);
      if (i < 13) {
        image.Want<half>(2, at / 16 * 13 + i, x[at]);
      }
    }
    image.Check(device, "Pad", *this, 0);
  }
};

struct TransposeCase {
  uint32_t type;
  ConfusionTransposeTiling tiling;

  __aicore__ void Run(const Slots& slots) const {
    AscendC::Transpose(slots.At<int16_t>(0), slots.At<int16_t>(4), AscendC::TransposeType(type),
                       tiling);
  }

  void Check(const Device& device) {
    const size_t batches = type == 2 || type == 7 ? 1 : 2;
    const size_t heads = type == 2 ? 16 : type == 7 ? 1 : 3;
    const size_t rows = 32;
    const size_t width = type == 7 ? 48 : 32;
    const std::vector<int64_t> shape = {int64_t(batches), int64_t(heads), rows, int64_t(width)};
    AscendC::GetTransposeTilingInfo(ge::Shape({shape.begin() + (type == 7 ? 2 : 0), shape.end()}),
                                    1024, 2, type, tiling);
    Image image;
    const Values x = image.Fill<int16_t>(4, batches * heads * rows * width, -30000, 30000);
    for (size_t at = 0; at < x.size(); ++at) {
      const size_t d = at % width;
      const size_t s = at / width % rows;
      const size_t n = at / width / rows % heads;
      const size_t b = at / width / rows / heads;
      const size_t h = n * width + d;
      const size_t split =
          Flat({{b, 0}, {n, heads}, {d / 16, width / 16}, {s, rows}, {d % 16, 16}});
      const size_t joined = Flat({{b, 0}, {h / 16, heads * width / 16}, {s, rows}, {h % 16, 16}});
      const size_t swapped = Flat({{b, 0}, {s, rows}, {n, heads}, {d, width}});
      const size_t to[] = {
          swapped,     Flat({{b, 0}, {s, rows}, {d / 16, width / 16}, {n, heads}, {d % 16, 16}}),
          split,       at,
          swapped,     joined,
          d * rows + s};
      const size_t from[] = {split, split, joined, joined, split, split, at};
      image.Want<int16_t>(0, to[type - 1], x[from[type - 1]]);
    }
    image.Check(device, "Transpose", *this);
  }
};

// There and back again.
template <AscendC::DataFormat kFormat>
struct TransDataCase {
  static constexpr AscendC::TransDataConfig kThere = {AscendC::DataFormat::NCDHW, kFormat};
  static constexpr AscendC::TransDataConfig kBack = {kFormat, AscendC::DataFormat::NCDHW};

  __aicore__ void Run(const Slots& slots) const {
    using namespace AscendC;
    const Layout plain = MakeLayout(MakeShape(3, 20, 2, 1, 5), MakeStride());
    const auto packed = [] {
      if constexpr (kFormat == DataFormat::NDC1HWC0) {
        return MakeLayout(MakeShape(3, 2, 2, 1, 5, 16), MakeStride());
      } else {
        return MakeLayout(MakeShape(2, 2, 1, 5, 1, 16, 16), MakeStride());
      }
    }();
    using Plain = std::decay_t<decltype(plain)>;
    using Packed = std::decay_t<decltype(packed)>;
    TransData<kThere>(slots.At<half>(0), slots.At<half>(2),
                      TransDataParams<Plain, Packed>{plain, packed});
    TransData<kBack>(slots.At<half>(1), slots.At<half>(0),
                     TransDataParams<Packed, Plain>{packed, plain});
  }

  void Check(const Device& device) const {
    const bool is_fractal = kFormat != AscendC::DataFormat::NDC1HWC0;
    Image image;
    const Values x = image.Fill<half>(2, 3 * 20 * 2 * 16, 1, 9);
    for (size_t at = 0; at < (is_fractal ? 16 : 3) * 32 * 2 * 5; ++at) {
      image.Want<half>(0, at, 0);
    }
    for (size_t at = 0; at < x.size(); ++at) {
      const size_t w = at % 16;
      const size_t d = at / 16 % 2;
      const size_t c = at / 32 % 20;
      const size_t n = at / 640;
      image.Want<half>(1, at, w < 5 ? x[at] : 0);
      if (w < 5) {
        image.Want<half>(0,
                         is_fractal ? Flat({{d, 0}, {c / 16, 2}, {w, 5}, {n, 16}, {c % 16, 16}})
                                    : Flat({{n, 0}, {d, 2}, {c / 16, 2}, {w, 5}, {c % 16, 16}}),
                         x[at]);
      }
    }
    image.Check(device, "TransData", *this, 0);
  }
};

}  // namespace test
