// The geometry that the cube core's instructions share.
#pragma once

#include <cstdint>

#include "runtime/abi/cube.h"
#include "runtime/core/core.h"

namespace ksan::runtime {

inline constexpr uint32_t kBlockBytes = 32;
inline constexpr uint32_t kFractalRows = 16;
inline constexpr uint32_t kFractalBytes = kFractalRows * kBlockBytes;
// L0C holds columns of 16 sums of 32 bits, row after row.
inline constexpr uint32_t kSumBytes = 4;
inline constexpr uint32_t kSumRowBytes = kFractalRows * kSumBytes;
inline constexpr uint32_t kSumFractalBytes = kFractalRows * kSumRowBytes;

constexpr uint64_t DivideUp(uint64_t value, uint64_t unit) { return (value + unit - 1) / unit; }
constexpr uint64_t RoundUp(uint64_t value, uint64_t unit) { return DivideUp(value, unit) * unit; }
constexpr uint64_t Field(uint64_t word, uint32_t first, uint32_t bits) {
  return word >> first & ((uint64_t{1} << bits) - 1);
}

constexpr shadow::Space SpaceOf(KsanSpace space) { return static_cast<shadow::Space>(space); }

// That chip's cube core has other paths and modes, and holds A in L0A column by column.
inline bool Is3510(const Core& core) { return core.rules().joins_ub_and_cube; }

// What an operand's address must be a multiple of.
uint32_t AlignmentIn(shadow::Space space);

struct Step {
  uint64_t count = 1;
  uint64_t stride = 0;
};

// `length` bytes at each point that the steps reach. Pieces that touch are joined.
shadow::Footprint Grid(uint64_t address, uint64_t length, Step first, Step second = {});
shadow::Footprint Grid(Execution& execution, uint64_t address, uint64_t length, Step first,
                       Step second, Step third);

// Reports a destination that is too small for `bytes`: the order of its writes is not specified.
void CheckNoOverlap(Execution& execution, const shadow::Footprint& destination, uint64_t bytes);

void CheckRange(const char* parameter, int64_t value, int64_t min, int64_t max);
// A stride that is never taken may be 0.
inline void CheckStride(const char* parameter, int64_t stride, uint64_t steps, int64_t max) {
  CheckRange(parameter, stride, steps > 1 ? 1 : 0, max);
}
void CheckMultiple(Core& core, const char* parameter, uint64_t value, uint64_t unit);
void CheckUnitFlag(Core& core, uint32_t unit_flag);

// The bytes that hold the indices of sparse fractals.
std::shared_ptr<std::vector<uint8_t>> SparseIndicesOf(Core& core);
inline constexpr uint32_t kSparseIndicesPerByte = 4;

}  // namespace ksan::runtime
