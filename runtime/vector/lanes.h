// Which lanes a vector instruction works on, and where each operand keeps them.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "runtime/abi/common.h"
#include "runtime/core/modes.h"
#include "shadow/flow.h"
#include "shadow/footprint.h"

namespace ksan::runtime {

inline constexpr uint32_t kBlockBytes = 32;
inline constexpr uint32_t kBlockBits = kBlockBytes * 8;
inline constexpr uint32_t kRepeatBlocks = 8;
inline constexpr uint32_t kRepeatBits = kRepeatBlocks * kBlockBits;

struct VectorLanes {
  uint32_t per_repeat;
  uint64_t repeats;
  shadow::LaneMask enabled;
  shadow::LaneMask last_enabled;

  // For instructions that ignore the mask, and whose lanes are whole blocks.
  static VectorLanes Blocks(uint32_t repeats) {
    const auto all = shadow::LaneMask::First(kRepeatBlocks);
    return {kRepeatBlocks, repeats, all, all};
  }

  // `widest_bits` is the width of the instruction's widest element: a power of two, at least 16.
  static VectorLanes From(const VectorMask& mask, uint32_t repeats, uint32_t widest_bits) {
    const uint32_t per_repeat = kRepeatBits >> std::countr_zero(widest_bits);
    const auto all = shadow::LaneMask::First(per_repeat);
    if (!mask.counter) {
      return {per_repeat, repeats, mask.bits & all, mask.bits & all};
    }
    const auto count = static_cast<uint32_t>(mask.bits.low);
    const uint32_t tail = count & (per_repeat - 1);
    return {per_repeat, (count >> std::countr_zero(per_repeat)) + (tail != 0 ? 1 : 0), all,
            tail != 0 ? shadow::LaneMask::First(tail) : all};
  }

  shadow::LaneMask Of(uint64_t repeat) const {
    return repeat + 1 == repeats ? last_enabled : enabled;
  }

  VectorLanes Only(uint64_t repeat) const { return {per_repeat, 1, Of(repeat), Of(repeat)}; }

  // Whether the enabled lanes are the first count() of the repeats laid end to end.
  bool is_prefix() const {
    return (repeats <= 1 || enabled == shadow::LaneMask::First(per_repeat)) &&
           last_enabled == shadow::LaneMask::First(last_enabled.count());
  }

  // n, if every repeat has just its first n lanes enabled. Otherwise 0.
  uint32_t common_prefix() const {
    const uint32_t lanes = last_enabled.count();
    const bool is_common = repeats <= 1 || enabled == last_enabled;
    return is_common && last_enabled == shadow::LaneMask::First(lanes) ? lanes : 0;
  }

  uint64_t count() const {
    return repeats == 0 ? 0 : (repeats - 1) * enabled.count() + last_enabled.count();
  }
};

struct VectorOperand {
  uint64_t address;
  uint64_t block_stride;  // In bytes, as is the next.
  uint64_t repeat_stride;
  uint32_t lane_bits;

  VectorOperand(const KsanVectorOperand& operand, uint32_t lane_bits)
      : address(operand.address),
        block_stride(uint64_t{operand.block_stride} * kBlockBytes),
        repeat_stride(uint64_t{operand.repeat_stride} * kBlockBytes),
        lane_bits(lane_bits) {}

  // From `address`, in bits.
  uint64_t BitOffset(uint64_t repeat, uint64_t lane) const {
    const uint64_t bit = lane * lane_bits;
    return (repeat * repeat_stride + bit / kBlockBits * block_stride) * 8 + bit % kBlockBits;
  }
  uint64_t Offset(uint64_t repeat, uint64_t lane) const { return BitOffset(repeat, lane) / 8; }

  // `count` lanes that lie side by side.
  shadow::Bits BitsOf(uint64_t repeat, uint64_t lane, uint64_t count) const {
    return {shadow::Space::kUb, address * 8 + BitOffset(repeat, lane), count * lane_bits};
  }

  // Whether any of `enabled` lies beyond a repeat's first block.
  bool SpansBlocks(shadow::LaneMask enabled) const {
    return (enabled & shadow::LaneMask::First(kBlockBits / lane_bits)) != enabled;
  }

  // Whether the repeats, laid end to end, are one array.
  bool IsPacked(const VectorLanes& lanes) const {
    return block_stride == kBlockBytes &&
           (lanes.repeats <= 1 || repeat_stride * 8 == uint64_t{lanes.per_repeat} * lane_bits);
  }

  // Of a packed operand's first `count` lanes.
  shadow::Footprint ArrayOf(uint64_t count) const {
    return shadow::Footprint::Dense(address, (count * lane_bits + 7) / 8);
  }

  shadow::Footprint FootprintOf(const VectorLanes& lanes) const {
    if (lanes.repeats == 0 || (IsPacked(lanes) && lanes.is_prefix())) {
      return ArrayOf(lanes.count());
    }
    // Footprints without a mask are much cheaper to check.
    if (const uint64_t bytes = (uint64_t{lanes.common_prefix()} * lane_bits + 7) / 8; bytes != 0) {
      if (block_stride <= kBlockBytes || bytes <= kBlockBytes) {
        const uint64_t length = block_stride == 0 ? std::min<uint64_t>(bytes, kBlockBytes) : bytes;
        return shadow::Footprint::Strided(address, length, repeat_stride == 0 ? 1 : lanes.repeats,
                                          repeat_stride);
      }
      if (bytes % kBlockBytes == 0) {
        return {address,      kBlockBytes,   bytes / kBlockBytes,
                block_stride, lanes.repeats, repeat_stride};
      }
    }
    return {.address = address,
            .length = kBlockBytes,
            .bursts = std::max(1U, lanes.per_repeat * lane_bits / kBlockBits),
            .burst_stride = block_stride,
            .repeats = lanes.repeats,
            .repeat_stride = repeat_stride,
            .lane_bits = lane_bits,
            .lanes = lanes.enabled,
            .last_lanes = lanes.last_enabled};
  }
};

// Calls visit(repeat, lane, count), in the order of execution, for runs of enabled lanes that lie
// side by side in every operand. Where all are packed, one run spans the repeats.
template <typename Visit, typename... Operands>
void ForEachRun(const VectorLanes& lanes, Visit&& visit, const Operands&... operands) {
  if (lanes.is_prefix() && (operands.IsPacked(lanes) && ...)) {
    if (lanes.count() != 0) {
      visit(uint64_t{0}, uint64_t{0}, lanes.count());
    }
    return;
  }
  const uint64_t step =  // A power of two.
      std::min({(operands.block_stride == kBlockBytes ? lanes.per_repeat
                                                      : kBlockBits / operands.lane_bits)...});
  for (uint64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
    lanes.Of(repeat).ForEachRun([&](uint64_t lane, uint64_t end) {
      while (lane < end) {
        const uint64_t count = std::min(end - lane, step - (lane & (step - 1)));
        visit(repeat, lane, count);
        lane += count;
      }
    });
  }
}

}  // namespace ksan::runtime
