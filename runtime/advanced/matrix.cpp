#include "runtime/advanced/matrix.h"

#include <algorithm>
#include <cstring>

#include "runtime/numeric/conversion.h"
#include "runtime/numeric/types.h"

namespace ksan::runtime::advanced {
namespace {

void Convert(Loop loop, void* to, const void* from, uint64_t count) {
  if (loop == nullptr) {
    std::memcpy(to, from, count * sizeof(float));
    return;
  }
  loop({.to = static_cast<std::byte*>(to),
        .first = static_cast<const std::byte*>(from),
        .count = count,
        .rounding = Rounding::kNearestEven});
}

Loop LoopToFloat(KsanType from) {
  if (from == KSAN_I32) {
    return FindFromWideInteger(KSAN_F32, from, Rounding::kNearestEven, true);
  }
  return from == KSAN_F32 ? nullptr : FindToFloat(from);
}

}  // namespace

Grid Operands::Load(const Matrix& from) const {
  Grid values(from.rows, from.columns);
  const Loop loop = LoopToFloat(from.type);
  for (uint64_t row = 0; row < from.rows; ++row) {
    from.ForEachRun([&](uint64_t column, uint64_t count) {
      Convert(loop, &values[row][column], At(from, from.IndexOf(row, column)), count);
    });
  }
  return values;
}

std::vector<float> Operands::LoadColumn(const Matrix& from) const {
  const Grid values = Load(from.First(1));
  return {values.all().begin(), values.all().end()};
}

void Operands::Store(const Matrix& to, const Grid& values) const {
  const Loop clamp = saturates_ ? FindClamp(to.type) : nullptr;
  const Loop loop =
      to.type == KSAN_F32 ? nullptr : FindFromFloat(to.type, Rounding::kNearestEven, true);
  std::vector<float> clamped(clamp != nullptr ? to.columns : 0);
  for (uint64_t row = 0; row < to.rows; ++row) {
    const float* from = values[row].data();
    if (clamp != nullptr) {
      Convert(clamp, clamped.data(), from, to.columns);
      from = clamped.data();
    }
    to.ForEachRun([&](uint64_t column, uint64_t count) {
      Convert(loop, At(to, to.IndexOf(row, column)), from + column, count);
    });
  }
}

void Operands::StoreColumn(const Matrix& to, std::span<const float> values) const {
  Grid copies(to.rows, to.columns);
  for (uint64_t row = 0; row < to.rows; ++row) {
    std::ranges::fill(copies[row], values[row]);
  }
  Store(to, copies);
}

uint64_t Operands::Bits(const Matrix& from, uint64_t row, uint64_t column) const {
  const uint64_t index = from.IndexOf(row, column);
  uint64_t bits = 0;
  std::memcpy(&bits, At(from, index), CeilDiv(from.bits, 8));
  return from.bits >= 8 ? bits : bits >> index * from.bits % 8 & ((1U << from.bits) - 1);
}

void Operands::SetBits(const Matrix& to, uint64_t row, uint64_t column, uint64_t bits) const {
  std::memcpy(At(to, to.IndexOf(row, column)), &bits, to.bits / 8);
}

float Rounded(KsanType type, float value) {
  return type == KSAN_F16 ? Half::FromFloat(value).ToFloat() : value;
}

}  // namespace ksan::runtime::advanced
