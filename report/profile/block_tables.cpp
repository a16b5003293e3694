#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "report/names.h"
#include "report/profile/views.h"

namespace ksan::profile {
namespace {

constexpr uint32_t kDav3510 = 3510;

// Without the aic_ or aiv_ that says which type of core each is for.
using Headings = std::vector<std::string>;

struct Unit {
  const char* name;
  Pipe pipe;
};

constexpr Unit kUnits[] = {{"scalar", kS},  {"vec", kV},     {"cube", kM},     {"mte1", kMte1},
                           {"mte2", kMte2}, {"mte3", kMte3}, {"fixpipe", kFix}};

// None where there is no figure.
using Column = std::function<std::optional<Cell>(const CoreRun&)>;

Cell Decimal(double value) { return {fmt::format("{:.6f}", value)}; }

std::optional<Cell> Bandwidth(const KernelProfile& profile, uint64_t bytes, uint64_t cycles) {
  if (cycles == 0) {
    return std::nullopt;
  }
  return Decimal(bytes / kBytesPerGigabyte / profile.Microseconds(cycles) * 1e6);
}

Column ColumnOfUnit(const KernelProfile& profile, std::string_view figure, Pipe pipe) {
  if (figure == "_time(us)") {
    return [&profile, pipe](const CoreRun& run) {
      return Decimal(profile.Microseconds(run.busy[pipe]));
    };
  }
  if (figure == "_ratio") {
    return [pipe](const CoreRun& run) {
      return Decimal(1.0 * run.busy[pipe] / std::max<uint64_t>(run.cycles, 1));
    };
  }
  if (figure == "_active_bw(GB/s)") {
    return [&profile, pipe](const CoreRun& run) {
      return Bandwidth(profile, run.moved[pipe], run.busy[pipe]);
    };
  }
  return nullptr;
}

// `name` lacks its aic_ or aiv_. Null for what is not modelled.
Column ColumnNamed(const KernelProfile& profile, std::string_view name) {
  if (name == "time(us)") {
    return [&](const CoreRun& run) { return Decimal(profile.Microseconds(run.cycles)); };
  }
  if (name == "total_cycles") {
    return [](const CoreRun& run) { return CountCell(run.cycles); };
  }
  if (name == "scalar_wait_time(us)") {
    return [&](const CoreRun& run) { return Decimal(profile.Microseconds(run.scalar_waits)); };
  }
  if (name.starts_with("ub_")) {
    const bool is_read = name.starts_with("ub_read");
    const Pipe pipe = name.ends_with("vector(GB/s)")   ? kV
                      : name.ends_with("scalar(GB/s)") ? kS
                      : is_read                        ? kMte3
                                                       : kMte2;
    return [&profile, is_read, pipe](const CoreRun& run) {
      return Bandwidth(profile, (is_read ? run.ub_read : run.ub_written)[pipe], run.cycles);
    };
  }
  for (const auto& [unit, pipe] : kUnits) {
    if (name.starts_with(unit)) {
      return ColumnOfUnit(profile, name.substr(std::string_view(unit).size()), pipe);
    }
  }
  return nullptr;
}

Table ByBlock(const KernelProfile& profile, const Headings& for_cube, const Headings& for_vector) {
  Table table{{{"block_id"}, {"sub_block_id"}}};
  std::vector<std::pair<bool, Column>> columns;
  for (const bool on_cube : {true, false}) {
    Headings names = on_cube ? for_cube : for_vector;
    names.insert(names.begin(), {"time(us)", "total_cycles"});
    for (const std::string& name : names) {
      table[0].push_back({(on_cube ? "aic_" : "aiv_") + name});
      columns.emplace_back(on_cube, ColumnNamed(profile, name));
    }
  }
  for (const CoreRun& run : profile.runs) {
    Row& row = table.emplace_back(
        Row{CountCell(run.block),
            {fmt::format("{}{}", run.on_cube ? "cube" : "vector", run.subblock)}});
    for (const auto& [on_cube, column] : columns) {
      const std::optional<Cell> cell =
          column && on_cube == run.on_cube ? column(run) : std::nullopt;
      row.push_back(cell.value_or(Cell{"NA"}));
    }
  }
  return WithNote(std::move(table), profile);
}

}  // namespace

Table PipeUtilization(const KernelProfile& profile) {
  // clang-format off
  if (profile.launch.arch == kDav3510) {
    return ByBlock(profile,
        {"cube_time(us)", "cube_ratio", "scalar_time(us)", "scalar_ratio",
         "mte1_time(us)", "mte1_ratio", "mte1_active_bw(GB/s)",
         "mte2_time(us)", "mte2_ratio", "mte2_active_bw(GB/s)",
         "mte3_time(us)", "mte3_ratio", "mte3_active_bw(GB/s)",
         "fixpipe_time(us)", "fixpipe_ratio", "fixpipe_active_bw(GB/s)", "icache_miss_rate"},
        {"vec_time(us)", "vec_ratio", "scalar_time(us)", "scalar_ratio",
         "mte2_time(us)", "mte2_ratio", "mte2_active_bw(GB/s)",
         "mte3_time(us)", "mte3_ratio", "mte3_active_bw(GB/s)", "icache_miss_rate"});
  }
  return ByBlock(profile,
      {"cube_time(us)", "cube_ratio", "mte1_time(us)", "mte1_ratio", "mte2_time(us)", "mte2_ratio",
       "mte3_time(us)", "mte3_ratio", "mte3_active_bw(GB/s)",
       "fixpipe_time(us)", "fixpipe_ratio", "fixpipe_active_bw(GB/s)", "icache_miss_rate",
       "scalar_time(us)", "scalar_ratio", "scalar_single_time(us)", "scalar_dual_time(us)",
       "scalar_mte1_stall_time(us)", "scalar_mte2_stall_time(us)", "scalar_mte3_stall_time(us)",
       "scalar_cube_stall_time(us)", "scalar_wait_ib_time(us)", "scalar_wait_time(us)"},
      {"vec_time(us)", "vec_ratio", "mte2_time(us)", "mte2_ratio", "mte2_active_bw(GB/s)",
       "mte3_time(us)", "mte3_ratio", "mte3_active_bw(GB/s)", "icache_miss_rate",
       "scalar_time(us)", "scalar_ratio", "scalar_single_time(us)", "scalar_dual_time(us)",
       "scalar_mte2_stall_time(us)", "scalar_mte3_stall_time(us)", "scalar_stall_by_ub_time(us)",
       "scalar_vector_stall_time(us)", "scalar_wait_ib_time(us)", "scalar_wait_time(us)"});
  // clang-format on
}

Table MemoryUb(const KernelProfile& profile) {
  const std::string other = profile.launch.arch == kDav3510 ? "gm(GB/s)" : "scalar(GB/s)";
  return ByBlock(profile, {},
                 {"ub_read_bw_vector(GB/s)", "ub_write_bw_vector(GB/s)", "ub_read_bw_" + other,
                  "ub_write_bw_" + other});
}

Table BasicInformation(const KernelProfile& profile) {
  const Launch& launch = profile.launch;
  const bool is_mixed = launch.cube_cores != 0 && launch.vector_cores != 0;
  const char* type = is_mixed ? "mix" : launch.cube_cores != 0 ? "cube" : "vector";
  const std::pair<const char*, Cell> columns[] = {
      {"Op Name", NameCell(report::Printable(profile.symbol))},
      {"Op Type", {type}},
      {"Task Duration(us)", Decimal(profile.Microseconds(launch.cycles))},
      {"Block Dim", CountCell(launch.blocks)},
      {"Mix Block Dim", is_mixed ? CountCell(launch.blocks * launch.vector_cores) : Cell{"NA"}},
      {"Device Id", CountCell(launch.device)},
      {"Pid", CountCell(launch.process)},
      {"Current Freq", CountCell(launch.megahertz)},
      {"Rated Freq", CountCell(launch.megahertz)}};
  Table table(2);
  for (const auto& [heading, cell] : columns) {
    table[0].push_back({heading});
    table[1].push_back(cell);
  }
  return WithNote(std::move(table), profile);
}

}  // namespace ksan::profile
