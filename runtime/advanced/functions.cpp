// The math functions and activations, which work element by element. The count is in `columns`.
#include "runtime/numeric/functions.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "runtime/advanced/plan.h"
#include "runtime/numeric/map.h"

namespace ksan::runtime::advanced {
namespace {

enum { kDst, kSrc, kOther };

// How the series goes for one type. Its scratch holds so many copies of the data, and it takes at
// least `unit` bytes of the data at a time.
struct Way {
  uint32_t copies = 0;
  Order order{Set(kSrc, kScratch)};
  uint32_t apart = 0;  // The sources that it reads after it has written dst.
  uint32_t unit = kRepeat;
  uint32_t extra = 0;
  bool is_scratch_used = true;
};

constexpr Order kFenced{};
constexpr Order kInDst{Set(kSrc, kDst)};
constexpr Order kOpenEnded{Set(kSrc, kScratch), Set(kDst, kScratch)};
constexpr Order kTwoSteps{Set(kSrc, kDst), Set(kDst)};
constexpr Order kFromScratch{Set(kScratch)};
constexpr uint32_t kBoth = Set(kSrc, kOther);
constexpr Way kSingle{0, kOneInstruction};
constexpr Way kRounding{.copies = 1, .order = kInDst, .is_scratch_used = false};

// What becomes of the loop's value.
enum class Then { kNothing, kGates, kAccumulates };

struct Function {
  std::string_view name;
  Loop loop;
  Way half;
  Way single;
  bool can_reuse_source = false;  // For float, which then takes one copy less.
  Then then = Then::kNothing;
};

template <auto kFunction>
constexpr Loop kEach = MapLoop<float, kFunction, void>;
template <auto kFunction>
constexpr Loop kWithScalar = MapLoop<float, kFunction, float>;

float Swish(float x, float beta) { return x / (1 + std::exp(-beta * x)); }

float Lgamma(float x) {
  int sign = 0;
  return lgammaf_r(x, &sign);
}

// By reflection and recurrence to where the asymptotic series is exact to float.
float Digamma(float argument) {
  double x = argument;
  if (x <= 0 && x == std::floor(x)) {
    return x == 0 ? std::copysign(INFINITY, -argument) : NAN;
  }
  double sum = 0;
  if (x < 0) {
    sum = -std::numbers::pi / std::tan(std::numbers::pi * x);
    x = 1 - x;
  }
  while (x < 10) {
    sum -= 1 / x++;
  }
  const double square = 1 / (x * x);
  return sum + std::log(x) - 0.5 / x - square * (1.0 / 12 - square * (1.0 / 120 - square / 252));
}

void NeedScratch(Plan& plan, const Way& way, uint64_t copies) {
  const uint64_t bytes = plan.call.columns * plan.BitsOf(kDst) / 8;
  plan.NeedScratch(copies * way.unit + way.extra,
                   copies * std::max<uint64_t>(bytes, way.unit) + way.extra);
  // Data that is shorter than a repeat does with less than the host's calls ask for.
  plan.scratch.used = copies * AlignUp(bytes, kBlock) + way.extra;
  plan.scratch.enough = std::min(plan.scratch.enough, plan.scratch.used);
  if (!way.is_scratch_used) {
    plan.LeaveScratchAlone();
  }
}

struct Elements {
  Matrix dst;
  Matrix src;
  std::optional<Matrix> other;
};

Elements Declare(Plan& plan, const Way& way, bool reuses_source = false) {
  NeedScratch(plan, way, way.copies - (reuses_source ? 1 : 0));
  plan.order = way.order;
  plan.KeepApart(kDst, way.apart);
  const Extent all{1, plan.call.columns};
  const Elements elements{plan.Result(kDst, all), plan.Source(kSrc, all),
                          plan.SourceIfGiven(kOther, all)};
  plan.Feeds(By::kElement, {elements.dst}, {elements.src, elements.other});
  if (reuses_source) {
    plan.Spoil(elements.src);
  }
  return elements;
}

void Apply(Plan& plan, const Function& function) {
  const bool is_float = plan.IsFloat(kDst);
  const Elements elements =
      Declare(plan, is_float ? function.single : function.half,
              is_float && function.can_reuse_source && plan.Has(KSAN_SERIES_REUSES_SOURCE));
  std::optional<Matrix> second = elements.other;
  if (function.then == Then::kAccumulates) {
    second = plan.Source(kDst, elements.dst);
    plan.Feeds(By::kElement, {elements.dst}, {second});
  }
  plan.compute = [elements, second, loop = function.loop, then = function.then,
                  scalar = std::bit_cast<uint32_t>(plan.call.scalars[0])](const Operands& memory) {
    Grid values = memory.Load(elements.src);
    Grid others = second ? memory.Load(*second) : Grid();
    if (then == Then::kGates) {
      std::swap(values, others);
    }
    const std::span<float> x = values.all();
    auto* bytes = reinterpret_cast<std::byte*>(x.data());
    loop({.to = bytes,
          .first = bytes,
          .second = reinterpret_cast<const std::byte*>(others.all().data()),
          .count = x.size(),
          .scalar = scalar});
    for (size_t i = 0; i < x.size() && then != Then::kNothing; ++i) {
      x[i] = then == Then::kGates ? x[i] * others.all()[i] : x[i] + others.all()[i];
    }
    memory.Store(elements.dst, values);
  };
}

void ApplyToIntegers(Plan& plan, const Way& way, uint32_t (*function)(uint32_t, uint32_t)) {
  plan.compute = [elements = Declare(plan, way), function, scalar = plan.call.element,
                  is_swapped = plan.Has(KSAN_SERIES_SWAPPED)](const Operands& memory) {
    for (uint64_t i = 0; i < elements.dst.columns; ++i) {
      const uint32_t a = memory.Bits(elements.src, 0, i);
      const uint32_t b = elements.other ? memory.Bits(*elements.other, 0, i) : scalar;
      memory.SetBits(elements.dst, 0, i, is_swapped ? function(b, a) : function(a, b));
    }
  };
}

// Of int32_t. It wraps around, and a negative power is rounded towards zero.
uint32_t IntegerPower(uint32_t base, uint32_t exponent) {
  if (static_cast<int32_t>(exponent) < 0 && base != 1 && base != UINT32_MAX) {
    return 0;
  }
  uint32_t power = 1;
  for (; exponent != 0; exponent /= 2, base *= base) {
    power *= exponent % 2 != 0 ? base : 1;
  }
  return power;
}

void Power(Plan& plan) {
  const bool has_scalar = !plan.IsGiven(kOther);
  const bool is_swapped = plan.Has(KSAN_SERIES_SWAPPED);
  const uint32_t more = has_scalar ? 1 : 0;
  if (plan.TypeOf(kDst) == KSAN_I32) {
    const Order order{.scalar_waits = true, .vector_waits = true, .output_waits = true};
    ApplyToIntegers(plan, {6 + more, order}, IntegerPower);
    return;
  }
  Apply(plan, {"Power",
               FindFunction(is_swapped ? KSAN_LANE_POWER_OF_SCALAR : KSAN_LANE_POWER, has_scalar),
               {14, {Set(kScratch) | (is_swapped ? 0 : kBoth)}, 0, kRepeat / 2, kRepeat},
               {4 + more, kFromScratch, kBoth, kRepeat, kRepeat}});
}

void Xor(Plan& plan) {
  ApplyToIntegers(plan, {1, {Set(kDst, kScratch) | kBoth}, kBoth},
                  [](uint32_t a, uint32_t b) { return a ^ b; });
}

std::vector<Function> Functions() {
  const auto lane = [](KsanLaneOp op) { return FindFunction(op, false); };
  constexpr Order kGateFirst{Set(kOther, kScratch)};
  constexpr Order kGateInDst{Set(kOther, kDst)};
  constexpr Way kGeluHalf{.copies = 6, .unit = kRepeat / 2};
  constexpr Way kNoScratch{0, kInDst, kBoth};
#define KSAN_EACH(expression) kEach<[](float x) -> float { return expression; }>
#define KSAN_SCALED(expression) kWithScalar<[](float x, float s) -> float { return expression; }>
  return {
      {"Acos",
       KSAN_EACH(std::acos(x)),
       {6, kOpenEnded, kBoth},
       {2, {Set(kSrc, kScratch), Set(kDst)}, kBoth}},
      {"Acosh", KSAN_EACH(std::acosh(x)), {2}, {1}},
      {"Asin",
       KSAN_EACH(std::asin(x)),
       {.copies = 6, .apart = kBoth},
       {.copies = 2, .apart = kBoth}},
      {"Asinh", KSAN_EACH(std::asinh(x)), {3}, {3}},
      {"Atan", lane(KSAN_LANE_ATAN), {12}, {5}},
      {"Atanh", KSAN_EACH(std::atanh(x)), {4, kOpenEnded}, {1}},
      {"Axpy", KSAN_SCALED(x * s), {4}, kSingle, false, Then::kAccumulates},
      {"Ceil", lane(KSAN_LANE_CEIL), {2}, kRounding},
      {"ClampMax", KSAN_SCALED(std::min(x, s)), kSingle, kSingle},
      {"ClampMin", KSAN_SCALED(std::max(x, s)), kSingle, kSingle},
      {"Cos", lane(KSAN_LANE_COS), {8}, {3}, true},
      {"Cosh", KSAN_EACH(std::cosh(x)), {6}, {2}},
      {"Digamma", kEach<Digamma>, {16}, {7, {Set(kDst, kScratch)}, kBoth}, true},
      {"Erf", lane(KSAN_LANE_ERF), {8}, {3}},
      {"Erfc", KSAN_EACH(std::erfc(x)), {16}, {7, kInDst}},
      {"Exp", KSAN_EACH(std::exp(x)), {.copies = 8, .unit = kRepeat / 2}, {3}, true},
      {"ExpAtOnce", KSAN_EACH(std::exp(x)), kSingle, kSingle},
      {"FasterGelu", KSAN_EACH(Swish(x, 1.702F)), kGeluHalf, {3}},
      {"FasterGeluV2", lane(KSAN_LANE_FASTER_GELU_V2), kGeluHalf, {3}},
      {"Floor", lane(KSAN_LANE_FLOOR), {2}, kSingle},
      {"Fmod",
       kEach<[](float a, float b) { return std::fmod(a, b); }>,
       {8, kFenced},
       {.copies = 1, .order = kFenced, .apart = kBoth, .is_scratch_used = false}},
      {"Frac", KSAN_EACH(x - std::trunc(x)), {4}, kNoScratch},
      {"GeGLU", lane(KSAN_LANE_GELU), {4, kGateFirst}, {0, kGateInDst, kBoth}, false, Then::kGates},
      {"Gelu", lane(KSAN_LANE_GELU), kGeluHalf, {3}},
      {"Lgamma",
       kEach<Lgamma>,
       {26, {Set(kScratch), Set(kDst, kScratch)}},
       {8, kFromScratch},
       true},
      {"Log", KSAN_EACH(std::log(x)), kSingle, kSingle},
      {"Log10", KSAN_EACH(std::log10(x)), {0, kTwoSteps}, {0, kTwoSteps}},
      {"Log2", KSAN_EACH(std::log2(x)), {.copies = 2, .unit = kRepeat / 2}, {0, kTwoSteps}},
      {"ReGlu",
       KSAN_EACH(std::max(x, 0.0F)),
       {6, {Set(kScratch) | kBoth}},
       {.order = kGateInDst, .apart = Set(kSrc), .extra = kRepeat, .is_scratch_used = false},
       false,
       Then::kGates},
      {"Round", KSAN_EACH(std::nearbyint(x)), {1}, kSingle},
      {"Sigmoid", lane(KSAN_LANE_SIGMOID), {1, kFenced}, {1, kFenced}},
      {"Sign", KSAN_EACH((x > 0) - (x < 0)), {3, {Set(kDst)}, kBoth}, {3, {Set(kDst)}, kBoth}},
      {"Silu", lane(KSAN_LANE_SILU), kNoScratch, kNoScratch},
      {"Sin", lane(KSAN_LANE_SIN), {8}, {3}, true},
      {"Sinh", KSAN_EACH(std::sinh(x)), {4}, {1}},
      {"SwiGLU", kWithScalar<Swish>, {6, kGateFirst}, {0, kGateInDst, kBoth}, false, Then::kGates},
      {"Swish", kWithScalar<Swish>, kNoScratch, kNoScratch},
      {"Tan", KSAN_EACH(std::tan(x)), {10}, {4}},
      {"Tanh", lane(KSAN_LANE_TANH), {4}, {1}},
      {"Trunc", lane(KSAN_LANE_TRUNC), {2}, kRounding},
  };
#undef KSAN_SCALED
#undef KSAN_EACH
}

}  // namespace

std::vector<NamedRecipe> FunctionRecipes() {
  std::vector<NamedRecipe> recipes = {{"Power", Power}, {"Xor", Xor}};
  for (const Function& function : Functions()) {
    recipes.push_back({function.name, [function](Plan& plan) { Apply(plan, function); }});
  }
  return recipes;
}

}  // namespace ksan::runtime::advanced
