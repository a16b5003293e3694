// The Ascend 950.
#include "runtime/costs/table.h"

namespace ksan::runtime::costs {
namespace {

using enum shadow::Space;
using enum Source;

// clang-format off
std::vector<Path> Paths() {
  const Curve gm_to_ub = {{1, 1, {7.26, 14.5}}, {4, 2, {28.93, 43.25, 57.54}}, {12, 4, {85.59,
      93.65, 73.11, 87.88, 92.87, 93.62}}};
  const Curve ub_to_gm = {{1, 1, {5.67, 11.26}}, {4, 2, {21.12, 30.44, 39.47}}, {12, 4, {57.4,
      72.79, 48.58, 58.37, 65.27, 72.87}}};
  const Curve gm_to_l1 = {{1, 1, {11.34, 22.52}}, {4, 2, {44.34, 65.48, 86.04}}, {12, 4, {125.23,
      162.33, 142.45, 170.94, 185.6, 186.44}}};
  const Curve l0c_to_gm = {{1, 1, {11.58, 23.05}}, {4, 2, {44.83, 63.5, 84.66}}, {12, 4, {117.57,
      144.34, 98.74, 116.68, 135.29, 143.46}}};
  const Curve l1_and_ub = {{1, 1, {193.79, 195.23}}, {4, 2, {195.96, 196.2, 196.32}}, {12, 4,
      {196.4, 196.51, 196.53, 196.57, 196.6, 196.64}}};

  // The latencies on the chip are from asc-devkit's tests/perf, but those of UB are assumed.
  return {
    {kGm, kUb, kMskpp, kGmLatency, 0, gm_to_ub},
    {kUb, kGm, kMskpp, kGmLatency, 0, ub_to_gm},
    {kGm, kL1, kMskpp, kGmLatency, 0, gm_to_l1},
    {kL0C, kGm, kMskpp, kGmLatency, 0, l0c_to_gm},
    {kL1, kUb, kMskpp, 30, 0, l1_and_ub},
    {kUb, kL1, kMskpp, 30, 0, l1_and_ub},
    {kUb, kUb, kAssumed, 35, 256},
    {kL1, kL0A, kDevkit, 30, 256},
    {kL1, kL0B, kDevkit, 30, 256},
    {kL1, kBt, kDevkit, 20, 32},
    {kL1, kFb, kDevkit, 26, 32},
    {kL0C, kL1, kDevkit, 26, 256},
    {kL0C, kUb, kDevkit, 26, 256},
  };
}
// clang-format on

// A vector call is a loop over registers, whose loads and stores are taken to hide behind its
// arithmetic. So the rates are asc-devkit's for the instructions on registers.
std::vector<VectorRate> VectorRates() {
  std::vector<VectorRate> rates;
  const auto add = [&](std::initializer_list<std::string_view> names,
                       std::initializer_list<KsanType> types, double bytes_per_cycle,
                       Source source = kDevkit) {
    for (const std::string_view name : names) {
      for (const KsanType type : types) {
        rates.push_back({name, type, type, bytes_per_cycle, 1, 0, 0, source});
      }
    }
  };
  const std::initializer_list<KsanType> floats = {KSAN_F16, KSAN_F32};
  add({"vabs", "vadd", "vsub", "vmul"}, floats, 256);
  add({"vabs", "vadd", "vsub", "vmul"}, {KSAN_I32}, 128);
  add({"vrelu", "vlrelu", "vmax",  "vmin",  "vnot",   "vand",   "vor",        "vshl",  "vshr",
       "vaxpy", "vmla",   "vmadd", "vcmp",  "vsel",   "vcopy",  "vector_dup", "vdup",  "vci",
       "vsts",  "vcadd",  "vcmax", "vcmin", "vcgadd", "vcgmax", "vcgmin",     "vcpadd"},
      floats, 256);
  add({"vexp", "vln", "vsqrt", "vdiv"}, {KSAN_F16}, 32);
  add({"vexp", "vln", "vsqrt", "vdiv"}, {KSAN_F32}, 64);
  add({"vgather", "vscatter"}, floats, 128);
  add({"vreduce"}, floats, 51.2);
  add({"vconv"}, {KSAN_F16, KSAN_F32, KSAN_I8, KSAN_I32}, 128);
  for (const KsanType narrow : {KSAN_F16, KSAN_BF16}) {
    rates.push_back({"vconv", KSAN_F32, narrow, 256, 1, 0, 0, kDevkit});
    rates.push_back({"vconv", narrow, KSAN_F32, 256, 1, 0, 0, kDevkit});
  }
  // As a division, as two instructions, and as on the 910B.
  add({"vrec", "vrsqrt"}, {KSAN_F16}, 32, kAssumed);
  add({"vrec", "vrsqrt"}, {KSAN_F32}, 64, kAssumed);
  add({"vaddrelu", "vsubrelu", "vmaddrelu", "vmulconv", "vadddeqrelu"}, floats, 128, kAssumed);
  add({"vbitsort", "vmrgsort"}, floats, 16, kAssumed);
  return rates;
}

}  // namespace

Table MakeTable3510() {
  return {
      .megahertz = 1650,                  // msKPP and asc-devkit.
      .l2_bytes_per_second = 5e12,        // asc-devkit's MX matmul examples, for the 950PR.
      .memory_bytes_per_second = 1.6e12,  // The same pages.
      .paths = Paths(),
      .vector_rates = VectorRates(),
      .vector_latency = 35,  // pto-isa: a vector function's start and drain.
      // asc-devkit.
      .cube_rates = {{KSAN_I8, 32}, {KSAN_F16, 16}, {KSAN_BF16, 16}, {KSAN_F32, 1}},
      .hf32_depth = 8,
      .product = {0, 21, kMskpp},  // The latency is taken from the 910B.
      .issue = {1, 0, kAssumed},
      .sync = {1, 0, kAssumed},
      .cross_core_sync = {1, kGmLatency, kAssumed},
      .scalar_on_chip = {10, 0, kAssumed},
      .scalar_in_gm = {50, 0, kAssumed},
  };
}

}  // namespace ksan::runtime::costs
