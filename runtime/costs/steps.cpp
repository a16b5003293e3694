#include "runtime/costs/steps.h"

#include <algorithm>
#include <vector>

namespace ksan::runtime::costs {
namespace {

struct Formula {
  std::vector<std::string_view> series;
  std::vector<Steps> steps;
};

std::vector<Formula> MakeFormulas() {
  return {
      {{"Broadcast", "Pad", "UnPad", "Transpose", "TransData"}, {{"vcopy"}}},
      {{"ClampMax", "ClampMin"}, {{"vmaxs"}}},
      {{"Ceil", "Floor", "Round", "Trunc"}, {{"vconv"}}},
      {{"Frac"}, {{"vconv"}, {"vsub"}}},
      {{"Fmod"}, {{"vdiv"}, {"vconv"}, {"vmul"}, {"vsub"}}},
      {{"Axpy"}, {{"vmuls"}, {"vadd"}}},
      {{"Xor"}, {{"vor"}, {"vand", 2}, {"vnot"}}},
      {{"Sign"}, {{"vcmpvs", 2}, {"vsel", 2}}},
      {{"Select", "DropOut"}, {{"vsel"}, {"vmuls"}}},
      {{"ExpAtOnce"}, {{"vexp"}}},
      {{"Log", "Log2", "Log10"}, {{"vln"}, {"vmuls"}}},
      {{"Power"}, {{"vln"}, {"vmul"}, {"vexp"}}},
      {{"Sinh", "Cosh"}, {{"vexp", 2}, {"vmuls", 2}, {"vadd"}}},
      {{"Sigmoid", "Silu", "Swish", "Tanh"}, {{"vmuls"}, {"vexp"}, {"vadds", 2}, {"vdiv"}}},
      {{"SwiGLU", "FasterGelu"}, {{"vmuls"}, {"vexp"}, {"vadds"}, {"vdiv"}, {"vmul"}}},
      {{"Gelu", "GeGLU", "FasterGeluV2"},
       {{"vmul", 3}, {"vmuls", 2}, {"vadd"}, {"vexp"}, {"vadds"}, {"vdiv"}}},
      {{"ReGlu"}, {{"vrelu"}, {"vmul"}}},
      {{"Sum", "Mean", "ReduceSum", "ReduceMean", "ReduceProd", "ReduceMax", "ReduceMin",
        "ReduceAny", "ReduceAll", "ReduceXorSum", "CumSum"},
       {{"vadd"}, {"vcgadd"}}},
      {{"AscendQuant", "AscendDequant", "AscendAntiQuant"}, {{"vconv", 2}, {"vmul"}, {"vadds"}}},
      {{"SimpleSoftMax"}, {{"vsub"}, {"vexp"}, {"vdiv"}}},
      {{"SoftMax", "LogSoftMax", "SoftmaxFlash", "SoftmaxFlashV2", "SoftmaxFlashV3"},
       {{"vmax"}, {"vsub"}, {"vexp"}, {"vadd"}, {"vdiv"}}},
      {{"RmsNorm", "SoftmaxGrad", "Normalize", "LayerNormGradBeta", "WelfordUpdate",
        "WelfordFinalize"},
       {{"vmul", 3}, {"vadd", 2}}},
      {{"LayerNorm", "LayerNormWithRstd", "GroupNorm", "BatchNorm", "LayerNormGrad"},
       {{"vmuls", 2}, {"vadd", 3}, {"vsub"}, {"vmul", 3}}},
      {{"TopK"}, {{"vbitsort", 2}, {"vmrgsort", 4}}},
  };
}

}  // namespace

std::string_view NameOf(KsanLaneOp op, uint32_t source_count) {
  const bool has_scalar = source_count < 2;
  // clang-format off
  switch (op) {
    case KSAN_LANE_ADD: return has_scalar ? "vadds" : "vadd";
    case KSAN_LANE_SUB: return has_scalar ? "vadds" : "vsub";
    case KSAN_LANE_MUL: return has_scalar ? "vmuls" : "vmul";
    case KSAN_LANE_DIV: return "vdiv";
    case KSAN_LANE_MAX: return has_scalar ? "vmaxs" : "vmax";
    case KSAN_LANE_MIN: return has_scalar ? "vmins" : "vmin";
    case KSAN_LANE_AND: return "vand";
    case KSAN_LANE_OR: return "vor";
    case KSAN_LANE_ADD_RELU: case KSAN_LANE_ADD_DEQ_RELU: return "vaddrelu";
    case KSAN_LANE_SUB_RELU: return "vsubrelu";
    case KSAN_LANE_MLA: return has_scalar ? "vaxpy" : "vmla";
    case KSAN_LANE_MADD: return "vmadd";
    case KSAN_LANE_MADD_RELU: return "vmaddrelu";
    case KSAN_LANE_ABS: return "vabs";
    case KSAN_LANE_EXP: return "vexp";
    case KSAN_LANE_LN: return "vln";
    case KSAN_LANE_SQRT: return "vsqrt";
    case KSAN_LANE_RSQRT: return "vrsqrt";
    case KSAN_LANE_RECIPROCAL: return "vrec";
    case KSAN_LANE_RELU: return "vrelu";
    case KSAN_LANE_NOT: return "vnot";
    case KSAN_LANE_LEAKY_RELU: return "vlrelu";
    case KSAN_LANE_CEIL: case KSAN_LANE_FLOOR: case KSAN_LANE_TRUNC: case KSAN_LANE_CONVERT:
      return "vconv";
    case KSAN_LANE_SIN: return "Sin";
    case KSAN_LANE_COS: return "Cos";
    case KSAN_LANE_ATAN: return "Atan";
    case KSAN_LANE_TANH: return "Tanh";
    case KSAN_LANE_ERF: return "Erf";
    case KSAN_LANE_SIGMOID: return "Sigmoid";
    case KSAN_LANE_SILU: return "Silu";
    case KSAN_LANE_GELU: return "Gelu";
    case KSAN_LANE_FASTER_GELU_V2: return "FasterGeluV2";
    case KSAN_LANE_POWER: case KSAN_LANE_POWER_OF_SCALAR: return "Power";
    case KSAN_LANE_SHIFT_LEFT: return "vshl";
    case KSAN_LANE_SHIFT_RIGHT: case KSAN_LANE_SHIFT_RIGHT_ROUNDING: return "vshr";
    case KSAN_LANE_DUPLICATE: return "vector_dup";
    case KSAN_LANE_DEQ: case KSAN_LANE_QUANTIZE: return "vconv_deq";
    case KSAN_LANE_LT: case KSAN_LANE_GT: case KSAN_LANE_EQ:
    case KSAN_LANE_LE: case KSAN_LANE_GE: case KSAN_LANE_NE:
      return has_scalar ? "vcmpvs" : "vcmpv";
    case KSAN_LANE_SELECT: return "vsel";
  }
  // clang-format on
  return "";
}

std::span<const Steps> StepsOf(std::string_view series) {
  static const std::vector<Formula> formulas = MakeFormulas();
  for (const Formula& formula : formulas) {
    if (std::ranges::find(formula.series, series) != formula.series.end()) {
      return formula.steps;
    }
  }
  // The rest, such as Sin and Erf, reduce their argument and evaluate a polynomial.
  static constexpr Steps kPolynomial[] = {{"vmul", 8}, {"vadds", 8}, {"vdiv"}};
  return kPolynomial;
}

}  // namespace ksan::runtime::costs
