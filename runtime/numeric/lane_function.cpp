#include "runtime/numeric/lane_function.h"

#include <algorithm>
#include <array>
#include <bit>

#include "runtime/numeric/arithmetic.h"
#include "runtime/numeric/conversion.h"
#include "runtime/numeric/types.h"

namespace ksan::runtime {
namespace {

constexpr size_t kChunkLanes = 512;

uint32_t HalfBitsToFloatBits(uint32_t bits) {
  return std::bit_cast<uint32_t>(Half{static_cast<uint16_t>(bits)}.ToFloat());
}

}  // namespace

LaneFunction::LaneFunction(const KsanElementwise& call, Saturation saturation)
    : scalar_(call.scalar),
      source_bits_(SizeInBits(KsanType(call.source_type))),
      result_bits_(SizeInBits(KsanType(call.result_type))),
      source_count_(call.source_count),
      rounding_(static_cast<Rounding>(call.rounding)) {
  if (call.op == KSAN_LANE_CONVERT) {
    PlanConversion(KsanType(call.result_type), KsanType(call.source_type), saturation);
  } else {
    PlanArithmetic(call, saturation);
  }
}

void LaneFunction::PlanConversion(KsanType to, KsanType from, Saturation saturation) {
  if (from == KSAN_I32 || from == KSAN_I64) {
    compute_ = FindFromWideInteger(to, from, rounding_, saturation.integer_conversion);
    exists_ = compute_ != nullptr;
    return;
  }
  load_ = FindToFloat(from);
  PlanStore(to, saturation);
  exists_ = (load_ != nullptr || from == KSAN_F32) && (store_ != nullptr || to == KSAN_F32);
  const bool to_integer = to != KSAN_F16 && to != KSAN_BF16 && to != KSAN_F32;
  if (from == to || (to_integer && rounding_ != Rounding::kNearestEven)) {
    compute_ = FindRoundToIntegral(rounding_);
    exists_ = exists_ && compute_ != nullptr;
  }
}

void LaneFunction::PlanArithmetic(const KsanElementwise& call, Saturation saturation) {
  const auto op = KsanLaneOp(call.op);
  const auto to = KsanType(call.result_type);
  auto working = KsanType(call.source_type);
  if (op == KSAN_LANE_DUPLICATE) {
    working = result_bits_ == 8 ? KSAN_U8 : result_bits_ == 16 ? KSAN_U16 : KSAN_U32;
  } else if (op == KSAN_LANE_DEQ || op == KSAN_LANE_ADD_DEQ_RELU) {
    scalar_ = HalfBitsToFloatBits(scalar_);
    PlanStore(to, saturation);
  } else if (working == KSAN_F16 || working == KSAN_BF16 || (working != to && op < KSAN_LANE_LT)) {
    scalar_ = working == KSAN_F16    ? HalfBitsToFloatBits(scalar_)
              : working == KSAN_BF16 ? scalar_ << 16
                                     : scalar_;
    load_ = FindToFloat(working);
    load_old_ = Accumulates(op) ? FindToFloat(to) : nullptr;
    working = KSAN_F32;
    if (op < KSAN_LANE_LT) {
      PlanStore(to, saturation);
    }
  }
  const bool is_half_axpy = op == KSAN_LANE_MLA && source_count_ < 2 && to == KSAN_F16;
  compute_ = is_half_axpy ? HalfAxpy() : FindArithmetic(op, working, source_count_ < 2);
  exists_ = compute_ != nullptr;
}

void LaneFunction::PlanStore(KsanType to, Saturation saturation) {
  clamp_ = saturation.float16 ? FindClamp(to) : nullptr;
  store_ = FindFromFloat(to, rounding_, saturation.integer_conversion);
}

void LaneFunction::ApplyInChunks(const Run& run) const {
  alignas(64) std::array<std::array<std::byte, kChunkLanes * sizeof(float)>, 3> floats;
  const Loop last = store_ != nullptr ? store_ : compute_ != nullptr ? compute_ : load_;
  for (size_t done = 0; done < run.count; done += kChunkLanes) {
    Run chunk = run;
    chunk.count = std::min(kChunkLanes, run.count - done);
    // Applies `loop`, if there is one, and returns where the values then are.
    const auto step = [&](Loop loop, const std::byte* from, size_t buffer) -> const std::byte* {
      if (loop == nullptr) {
        return from;
      }
      chunk.to = loop == last ? run.to + done * result_bits_ / 8 : floats[buffer].data();
      chunk.first = from;
      loop(chunk);
      return chunk.to;
    };
    if (source_count_ == 2) {
      chunk.second = step(load_, run.second + done * source_bits_ / 8, 1);
    }
    chunk.old = step(load_old_, run.old + done * result_bits_ / 8, 2);
    const std::byte* values = step(load_, run.first + done * source_bits_ / 8, 0);
    for (const Loop loop : {compute_, clamp_, store_}) {
      values = step(loop, values, 0);
    }
  }
}

}  // namespace ksan::runtime
