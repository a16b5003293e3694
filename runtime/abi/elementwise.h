// Vector instructions whose every result lane depends on the same lane of their sources.
#pragma once

#include "common.h"

// Of sources a and b, and of the value r that the result lane held before.
enum KsanLaneOp {
  KSAN_LANE_ADD,
  KSAN_LANE_SUB,
  KSAN_LANE_MUL,
  KSAN_LANE_DIV,
  KSAN_LANE_MAX,
  KSAN_LANE_MIN,
  KSAN_LANE_AND,
  KSAN_LANE_OR,
  KSAN_LANE_ADD_RELU,
  KSAN_LANE_SUB_RELU,
  KSAN_LANE_MLA,        // a * b + r
  KSAN_LANE_MADD,       // a * r + b
  KSAN_LANE_MADD_RELU,  // relu(a * r + b)
  KSAN_LANE_ABS,
  KSAN_LANE_EXP,
  KSAN_LANE_LN,
  KSAN_LANE_SQRT,
  KSAN_LANE_RSQRT,
  KSAN_LANE_RECIPROCAL,
  KSAN_LANE_RELU,
  KSAN_LANE_NOT,
  KSAN_LANE_LEAKY_RELU,
  KSAN_LANE_CEIL,
  KSAN_LANE_FLOOR,
  KSAN_LANE_TRUNC,
  KSAN_LANE_SIN,
  KSAN_LANE_COS,
  KSAN_LANE_ATAN,
  KSAN_LANE_TANH,
  KSAN_LANE_ERF,
  KSAN_LANE_SIGMOID,
  KSAN_LANE_SILU,
  KSAN_LANE_GELU,
  KSAN_LANE_FASTER_GELU_V2,
  KSAN_LANE_POWER,
  KSAN_LANE_POWER_OF_SCALAR,  // b to the power of a
  KSAN_LANE_SHIFT_LEFT,
  KSAN_LANE_SHIFT_RIGHT,
  KSAN_LANE_SHIFT_RIGHT_ROUNDING,
  KSAN_LANE_DUPLICATE,
  KSAN_LANE_CONVERT,
  KSAN_LANE_DEQ,           // a * scale, with the scale of ksan_set_deq_scale
  KSAN_LANE_ADD_DEQ_RELU,  // relu((a + b) * scale)
  KSAN_LANE_LT,
  KSAN_LANE_GT,
  KSAN_LANE_EQ,
  KSAN_LANE_LE,
  KSAN_LANE_GE,
  KSAN_LANE_NE,
  KSAN_LANE_SELECT,
  KSAN_LANE_QUANTIZE
};

enum KsanRounding {
  KSAN_ROUND_NEAREST_EVEN,
  KSAN_ROUND_FLOOR,
  KSAN_ROUND_CEIL,
  KSAN_ROUND_NEAREST_AWAY,
  KSAN_ROUND_TRUNCATE,
  KSAN_ROUND_ODD
};

struct KsanElementwise {
  const char* name;  // Of the intrinsic.
  uint8_t op;        // A KsanLaneOp.
  uint8_t result_type;
  uint8_t source_type;
  uint8_t source_count;
  uint8_t repeats;
  uint8_t rounding;  // Of KSAN_LANE_CONVERT.
  // Stands for a missing source: the bits of a `source_type`, or a shift's signed distance.
  uint32_t scalar;
  struct KsanVectorOperand result;
  struct KsanVectorOperand sources[2];
};

// Every operation up to KSAN_LANE_ADD_DEQ_RELU.
KSAN_API void ksan_elementwise(const struct KsanElementwise* call);

// One bit for each lane, packed whatever the result's strides are. Ignores the vector mask.
KSAN_API void ksan_compare(const struct KsanElementwise* call);
// One repeat, into the compare-mask register. Lanes that are masked off give 0.
KSAN_API void ksan_compare_to_register(const struct KsanElementwise* call);

// What the compare-mask register holds for a selection.
enum KsanSelectMode {
  KSAN_SELECT_BITS,    // The bits, which every repeat uses.
  KSAN_SELECT_SCALAR,  // The value for a 0 bit. The second source is the bits.
  KSAN_SELECT_ADDRESS  // The address of the bits.
};
KSAN_API void ksan_select(const struct KsanElementwise* call, uint32_t mode);

KSAN_API void ksan_load_compare_mask(uint64_t address);
KSAN_API void ksan_store_compare_mask(uint64_t address);
// Loads `value` by way of the API's scratch in UB, as Select does, and so spoils those bytes.
KSAN_API void ksan_stage_compare_mask(uint32_t value);

KSAN_API void ksan_set_deq_scale(uint64_t value);
// From int16_t to bytes, into one half of each result block. With `per_lane`, the scale register
// points at a table of 16 scales.
KSAN_API void ksan_quantize(const struct KsanElementwise* call, int per_lane, int upper_half);

// The scalar unit's conversions.
KSAN_API uint16_t ksan_float_to_half(float value, uint32_t rounding);
KSAN_API int32_t ksan_float_to_int32(float value, uint32_t rounding);
