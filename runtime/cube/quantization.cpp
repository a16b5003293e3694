#include "runtime/cube/quantization.h"

#include "runtime/numeric/conversion.h"
#include "runtime/numeric/rounding.h"
#include "runtime/numeric/types.h"

namespace ksan::runtime {
namespace {

using enum Quantization::Chips;
using enum Quantization::Scale;

constexpr Quantization kModes[] = {
    {"NoQuant", 0, KSAN_F32, KSAN_F32, kNone},
    {"NoQuant", 0, KSAN_I32, KSAN_I32, kNone},
    {"F322F16", 1, KSAN_F32, KSAN_F16, kNone},
    {"VREQ8", 8, KSAN_I32, KSAN_I8, kPerColumn},
    {"REQ8", 9, KSAN_I32, KSAN_I8, kScalar},
    {"VDEQF16", 10, KSAN_I32, KSAN_F16, kPerColumn},
    {"DEQF16", 11, KSAN_I32, KSAN_F16, kScalar},
    {"VSHIFTS322S16", 12, KSAN_I32, KSAN_I16, kPerColumn, kOnly2201},
    {"SHIFTS322S16", 13, KSAN_I32, KSAN_I16, kScalar, kOnly2201},
    {"F322BF16", 16, KSAN_F32, KSAN_BF16, kNone},
    {"VREQ4", 21, KSAN_I32, KSAN_I4, kPerColumn, kOnly2201},
    {"REQ4", 22, KSAN_I32, KSAN_I4, kScalar, kOnly2201},
    {"VQF322B8_PRE", 23, KSAN_F32, KSAN_I8, kPerColumn},
    {"QF322B8_PRE", 24, KSAN_F32, KSAN_I8, kScalar},
    {"VQF322S4_PRE", 25, KSAN_F32, KSAN_I4, kPerColumn, kOnly2201},
    {"QF322S4_PRE", 26, KSAN_F32, KSAN_I4, kScalar, kOnly2201},
    {"VQF322F32_PRE", 14, KSAN_F32, KSAN_F32, kPerColumn, kOnly3510},
    {"QF322F32_PRE", 15, KSAN_F32, KSAN_F32, kScalar, kOnly3510},
    {"VQF322F16_PRE", 31, KSAN_F32, KSAN_F16, kPerColumn, kOnly3510},
    {"QF322F16_PRE", 32, KSAN_F32, KSAN_F16, kScalar, kOnly3510},
    {"VQF322BF16_PRE", 33, KSAN_F32, KSAN_BF16, kPerColumn, kOnly3510},
    {"QF322BF16_PRE", 34, KSAN_F32, KSAN_BF16, kScalar, kOnly3510},
    {"VQS322BF16_PRE", 35, KSAN_I32, KSAN_BF16, kPerColumn, kOnly3510},
    {"QS322BF16_PRE", 36, KSAN_I32, KSAN_BF16, kScalar, kOnly3510},
};

constexpr size_t kWidth = kFractalRows;
template <typename T>
using Row = std::array<T, kWidth>;

// A multiplier keeps 10 bits of its fraction.
float Multiplier(uint64_t bits) {
  return std::bit_cast<float>(static_cast<uint32_t>(bits) & ~0x1fffU);
}

// The columns' scale words, taken apart.
struct Scales {
  Scales(const Finish& finish, std::span<const uint64_t, kWidth> words) {
    const Quantization& mode = *finish.quantization;
    for (size_t i = 0; i < kWidth; ++i) {
      const uint64_t word = words[i];
      const bool only_shifts = mode.to == KSAN_I16;
      positive[i] = mode.scale == kNone || only_shifts ? 1 : Multiplier(word);
      negative[i] =
          finish.relu == 2 ? Multiplier(std::bit_cast<uint32_t>(finish.slope)) : positive[i];
      shift[i] =
          only_shifts || (finish.can_shift && Field(word, 36, 1) != 0) ? Field(word, 32, 4) + 1 : 0;
      offset[i] = static_cast<int32_t>(Field(word, 37, 9) ^ 256) - 256;
      if (mode.to == KSAN_I4) {
        lowest[i] = -8;
      } else {
        lowest[i] = Field(word, 46, 1) != 0 ? INT8_MIN : 0;
      }
    }
  }

  Row<float> positive;
  Row<float> negative;
  Row<int32_t> shift;  // If not 0, the shifted sum is also narrowed to 16 bits.
  Row<int32_t> offset;
  Row<int32_t> lowest;  // Of an integer result.
};

void ScaleRow(const Finish& finish, const Scales& scales, const std::byte* sums, float* to) {
  Row<float> values;
  if (finish.quantization->from == KSAN_F32) {
    values = Load<Row<float>>(sums);
  } else {
    for (size_t i = 0; i < kWidth; ++i) {
      const auto sum = Load<int32_t>(sums, i);
      const int32_t shift = scales.shift[i];
      values[i] = shift == 0 ? sum : std::clamp<int32_t>(sum >> shift, INT16_MIN, INT16_MAX);
    }
  }
  const bool drops = finish.relu == 1;
  for (size_t i = 0; i < kWidth; ++i) {
    const float below = drops ? 0 : values[i] * scales.negative[i];
    to[i] = values[i] < 0 ? below : values[i] * scales.positive[i];
  }
}

// The scaled value is rounded to nine bits before the offset is added.
void AddOffsets(const Scales& scales, uint32_t bits, std::span<const float> values, std::byte* to) {
  const auto result = [&](size_t i) {
    const int32_t lowest = scales.lowest[i % kWidth];
    const int32_t rounded = SaturateTo<int16_t>(RoundToIntegral(values[i], Rounding::kNearestEven));
    return std::clamp(std::clamp(rounded, -256, 255) + scales.offset[i % kWidth], lowest,
                      lowest + (1 << bits) - 1);
  };
  for (size_t i = 0; i < values.size() * bits / 8; ++i) {
    to[i] = static_cast<std::byte>(bits == 8 ? result(i)
                                             : (result(2 * i) & 15) | result(2 * i + 1) << 4);
  }
}

}  // namespace

const Quantization* FindQuantization(uint32_t number, KsanType from, bool is_3510) {
  const Quantization* found = nullptr;
  for (const Quantization& mode : kModes) {
    if (mode.number == number && mode.chips != (is_3510 ? kOnly2201 : kOnly3510) &&
        (found == nullptr || mode.from == from)) {
      found = &mode;
    }
  }
  return found;
}

void FinishStrip(const Finish& finish, std::span<const uint64_t, kWidth> scale_words, uint64_t rows,
                 const std::byte* sums, std::byte* results) {
  const Quantization& mode = *finish.quantization;
  if (mode.to == KSAN_I32) {
    for (uint64_t i = 0; i < rows * kWidth; ++i) {
      Store(results + i * kSumBytes, std::max(Load<int32_t>(sums, i), 0));
    }
    return;
  }
  const Scales scales(finish, scale_words);
  const uint32_t bits = SizeInBits(mode.to);
  const Loop clamp = finish.saturates || mode.from == KSAN_I32 ? FindClamp(mode.to) : nullptr;
  const Loop narrow = bits == 16 ? FindFromFloat(mode.to, Rounding::kNearestEven, true) : nullptr;
  std::array<float, kFractalRows * kWidth> values;
  auto* value_bytes = reinterpret_cast<std::byte*>(values.data());
  for (uint64_t first = 0; first < rows; first += kFractalRows) {
    const uint64_t count = std::min<uint64_t>(kFractalRows, rows - first) * kWidth;
    for (uint64_t i = 0; i < count; i += kWidth) {
      ScaleRow(finish, scales, sums + first * kSumRowBytes + i * kSumBytes, &values[i]);
    }
    std::byte* to = results + first * kWidth * bits / 8;
    if (clamp != nullptr) {
      clamp({.to = value_bytes, .first = value_bytes, .count = count});
    }
    if (narrow != nullptr) {
      narrow({.to = to, .first = value_bytes, .count = count});
    } else if (bits == 32) {
      std::memcpy(to, value_bytes, count * sizeof(float));
    } else {
      AddOffsets(scales, bits, std::span(values).first(count), to);
    }
  }
}

}  // namespace ksan::runtime
