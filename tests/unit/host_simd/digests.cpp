// Prints the path that is in use, and then a digest of the results of every loop.
#include <fmt/core.h>

#include <cmath>
#include <random>
#include <span>
#include <vector>

#include "runtime/numeric/folds.h"
#include "runtime/numeric/host_simd.h"
#include "runtime/numeric/lane_function.h"
#include "runtime/numeric/panel.h"
#include "runtime/numeric/types.h"

namespace ksan::runtime {
namespace {

using Bytes = std::vector<std::byte>;

constexpr std::array kTypes{KSAN_I4,  KSAN_I8,  KSAN_U8,  KSAN_I16,  KSAN_U16, KSAN_I32,
                            KSAN_U32, KSAN_I64, KSAN_F16, KSAN_BF16, KSAN_F32};
// Several chunks of a lane function, and a tail for every width of vector.
constexpr size_t kLanes = 1024 + 64 + 32 + 16 + 8 + 4 + 2;
constexpr size_t kEveryHalf = 1 << 16;

// Edge cases, values of everyday size and random bits, by turns.
Bytes Inputs(KsanType type, size_t lanes, uint32_t seed) {
  constexpr std::array kEdges{0.0F,     -0.0F,     INFINITY, -INFINITY, NAN,
                              0.5F,     -1.5F,     2.5F,     65504.F,   65520.0F,
                              0x1p-24F, 0x1p-149F, 88.75F,   0x1p31F,   -0x1p63F};
  std::mt19937_64 random(seed);
  Bytes bytes(lanes * sizeof(uint64_t));
  VisitType(type, [&]<typename T>(T) {
    for (size_t i = 0; i < lanes; ++i) {
      const uint64_t bits = random();
      std::byte* lane = &bytes[i * sizeof(T)];
      std::memcpy(lane, &bits, sizeof(T));
      const uint64_t kind = random() % 3;
      const auto everyday = static_cast<int16_t>(bits);
      if constexpr (std::is_integral_v<T>) {
        if (kind == 0) {
          Store(lane, static_cast<T>(everyday % 40));
        }
      } else if (kind != 0) {
        Store(lane, Narrow<T>(kind == 1 ? kEdges[bits % kEdges.size()] : everyday / 1024.0F));
      }
    }
  });
  return bytes;
}

// Which of several NaNs an operation hands on is left to the host.
void UnifyNans(std::span<std::byte> bytes, KsanType type) {
  VisitType(type, [&]<typename T>(T) {
    if constexpr (!std::is_integral_v<T>) {
      for (size_t at = 0; at < bytes.size(); at += sizeof(T)) {
        if (std::isnan(Widen(Load<T>(&bytes[at])))) {
          Store(&bytes[at], Narrow<T>(NAN));
        }
      }
    }
  });
}

void Print(const std::string& name, std::span<const std::byte> bytes) {
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  fmt::print("{}: {:x}\n", name, std::hash<std::string_view>{}(text));
}

void PrintCall(const KsanElementwise& call, bool saturates, const std::array<Bytes, 3>& inputs,
               size_t lanes) {
  const LaneFunction function(call, {saturates, saturates});
  if (!function.exists()) {
    return;
  }
  // Off any alignment.
  Bytes room(lanes * sizeof(uint64_t) + 1);
  const std::span results = std::span(room).subspan(1);
  function(results.data(), inputs[0].data(), inputs[1].data(), inputs[2].data(), lanes);
  if (call.op != KSAN_LANE_CONVERT && call.op < KSAN_LANE_LT) {
    UnifyNans(results, KsanType(call.result_type));
  }
  Print(fmt::format("op {}, type {} to {}, {} source(s), rounding {}, saturates {}, {} lanes",
                    call.op, call.source_type, call.result_type, call.source_count, call.rounding,
                    saturates, lanes),
        results);
}

void PrintArithmetic(KsanType type, const std::array<Bytes, 3>& inputs) {
  for (uint8_t op = 0; op <= KSAN_LANE_NE; ++op) {
    const bool is_shift = op >= KSAN_LANE_SHIFT_LEFT && op <= KSAN_LANE_SHIFT_RIGHT_ROUNDING;
    const bool dequantizes = op == KSAN_LANE_DEQ || op == KSAN_LANE_ADD_DEQ_RELU;
    for (uint8_t sources = 1; sources <= 2 && op != KSAN_LANE_CONVERT; ++sources) {
      const KsanElementwise call{.op = op,
                                 .result_type = static_cast<uint8_t>(dequantizes ? KSAN_F16 : type),
                                 .source_type = static_cast<uint8_t>(type),
                                 .source_count = sources,
                                 .scalar = is_shift ? 5U : 0x3fc03e00U};
      PrintCall(call, sources == 1, inputs, kLanes);
    }
  }
}

void PrintConversions(KsanType from, const std::array<Bytes, 3>& inputs, size_t lanes) {
  for (const KsanType to : kTypes) {
    for (uint8_t rounding = 0; rounding <= KSAN_ROUND_ODD; ++rounding) {
      const KsanElementwise call{.op = KSAN_LANE_CONVERT,
                                 .result_type = static_cast<uint8_t>(to),
                                 .source_type = static_cast<uint8_t>(from),
                                 .source_count = 1,
                                 .rounding = rounding};
      PrintCall(call, false, inputs, lanes);
      PrintCall(call, true, inputs, lanes);
    }
  }
}

void PrintEveryHalf() {
  Bytes halves(kEveryHalf * sizeof(Half));
  for (size_t i = 0; i < kEveryHalf; ++i) {
    Store(&halves[i * sizeof(Half)], static_cast<uint16_t>(i));
  }
  PrintCall({.op = KSAN_LANE_CONVERT,
             .result_type = KSAN_F32,
             .source_type = KSAN_F16,
             .source_count = 1},
            false, {halves, halves, halves}, kEveryHalf);
}

void PrintFolds() {
  const Bytes inputs = Inputs(KSAN_F32, kLanes, 1);
  std::vector<float> values(kLanes);
  std::memcpy(values.data(), inputs.data(), kLanes * sizeof(float));
  std::vector<float> sums(kLanes / 2);
  AddPairs(sums.data(), values.data(), sums.size());
  UnifyNans(std::as_writable_bytes(std::span(sums)), KSAN_F32);
  Print("pairs", std::as_bytes(std::span(sums)));
  for (const bool larger_is_better : {false, true}) {
    std::vector<int32_t> ranks(kLanes);
    Rank(ranks.data(), values.data(), kLanes, larger_is_better);
    Print("ranks", std::as_bytes(std::span(ranks)));
    for (const size_t width : {8, 16, 64, 128}) {
      std::vector<uint32_t> places(kLanes / width);
      FindBest(places.data(), ranks.data(), places.size(), width);
      Print(fmt::format("best of {}", width), std::as_bytes(std::span(places)));
    }
  }
}

void PrintPanels() {
  constexpr size_t kDepth = 67;
  constexpr size_t kMostRows = 33;
  std::mt19937_64 random(1);
  for (const bool of_integers : {false, true}) {
    std::vector<float> factors(kDepth * (kMostRows + Panel::kWidth));
    for (float& factor : factors) {
      factor = static_cast<int8_t>(random()) / (of_integers ? 1.0F : 37.0F);
    }
    for (size_t rows = 1; rows <= kMostRows; ++rows) {
      Bytes sums = Inputs(of_integers ? KSAN_I32 : KSAN_F32, rows * Panel::kWidth, rows);
      AddPanel({factors.data(), kDepth, &factors[kDepth * kMostRows], kDepth, rows, sums.data(),
                of_integers});
      UnifyNans(sums, of_integers ? KSAN_I32 : KSAN_F32);
      Print(fmt::format("panel of {} rows", rows), sums);
    }
  }
}

}  // namespace
}  // namespace ksan::runtime

int main() {
  using namespace ksan::runtime;
  fmt::print("{}\n", Name(kHostSimd));
  for (const KsanType type : kTypes) {
    const std::array inputs{Inputs(type, kLanes, 1), Inputs(type, kLanes, 2),
                            Inputs(type, kLanes, 3)};
    PrintArithmetic(type, inputs);
    PrintConversions(type, inputs, kLanes);
  }
  PrintEveryHalf();
  PrintFolds();
  PrintPanels();
}
