#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "report/names.h"
#include "report/profile/views.h"

namespace ksan::profile {
namespace {

// As the simulator names them.
constexpr std::array<const char*, kPipeCount> kUnitNames = {"SCALAR", "VECTOR", "CUBE", "MTE1",
                                                            "MTE2",   "MTE3",   "FIXP"};

Statistics StatisticsOf(const KernelProfile& profile) {
  Statistics statistics;
  for (const Tally& tally : profile.tallies) {
    if (const Operation& operation = profile.operations[tally.operation];
        operation.is_instruction()) {
      statistics.Add(profile.PipeName(operation.on_cube, operation.pipe), operation.name,
                     WorkOf(operation, tally.cycles, tally.amount));
    }
  }
  return statistics;
}

// Adds count, cycles and time.
Row WithTotals(Row row, const KernelProfile& profile, const Tally& tally) {
  row.insert(row.end(), {CountCell(tally.count), CountCell(tally.cycles),
                         RoundedCell(profile.Microseconds(tally.cycles), 6)});
  return row;
}

std::vector<Tally> LongestFirst(std::vector<Tally> tallies) {
  std::sort(tallies.begin(), tallies.end(),
            [](const Tally& a, const Tally& b) { return a.cycles > b.cycles; });
  return tallies;
}

}  // namespace

Table WithNote(Table table, const KernelProfile& profile) {
  const char* note = profile.launch.ran_to_end ? "estimated times"
                                               : "estimated times of a launch that did not finish";
  for (Row& row : table) {
    row.push_back({&row == table.data() ? "Note" : note});
  }
  return table;
}

Table InstructionStatistic(const KernelProfile& profile) {
  Table table = WithNote(StatisticsOf(profile).ByInstruction(profile.launch.megahertz), profile);
  for (Row& row : table) {
    if (std::any_of(profile.operations.begin(), profile.operations.end(), [&](const auto& each) {
          return each.role == Operation::Role::kSeries && each.name == row[0].text;
        })) {
      row.back().text += " (rough: a whole call of the advanced API)";
    }
  }
  return table;
}

Table PipeStatistic(const KernelProfile& profile) {
  const Launch& launch = profile.launch;
  return WithNote(StatisticsOf(profile).ByPipe(launch.megahertz, launch.cycles), profile);
}

Table CodeTable(const KernelProfile& profile, uint32_t core) {
  std::vector<Tally> sums;
  std::map<std::string, size_t> positions;
  for (const Tally& tally : profile.tallies) {
    if (tally.core == core && profile.operations[tally.operation].is_instruction()) {
      const auto [found, is_new] =
          positions.try_emplace(profile.LineOf(tally.operation).position, sums.size());
      Tally& sum = is_new ? sums.emplace_back(Tally{core, tally.operation}) : sums[found->second];
      sum.count += tally.count;
      sum.cycles += tally.cycles;
    }
  }
  Table table{{{"code"}, {"call_count"}, {"cycles"}, {"running_time(us)"}}};
  for (const Tally& sum : LongestFirst(sums)) {
    const std::string& position = profile.LineOf(sum.operation).position;
    table.push_back(WithTotals({NameCell(report::Printable(position))}, profile, sum));
  }
  return WithNote(std::move(table), profile);
}

Table InstructionTable(const KernelProfile& profile, uint32_t core) {
  std::vector<Tally> own;
  std::copy_if(profile.tallies.begin(), profile.tallies.end(), std::back_inserter(own),
               [&](const Tally& tally) { return tally.core == core; });
  Table table{{{"instr"},
               {"addr"},
               {"pipe"},
               {"call_count"},
               {"cycles"},
               {"running_time(us)"},
               {"detail"}}};
  for (const Tally& tally : LongestFirst(own)) {
    const Operation& operation = profile.operations[tally.operation];
    const report::Stack& stack = profile.places[operation.place].stack;
    const Cell address{stack.empty() ? "NA" : fmt::format("0x{:x}", stack[0].offset)};
    Row row = WithTotals({NameCell(operation.name), address, {kUnitNames[operation.pipe]}}, profile,
                         tally);
    std::string detail = profile.LineOf(tally.operation).position;
    if (operation.is_instruction()) {
      detail += fmt::format(": {} {}", tally.amount,
                            operation.role == Operation::Role::kMove ? "bytes" : "operations");
    }
    row.push_back(NameCell(report::Printable(detail)));
    table.push_back(std::move(row));
  }
  return WithNote(std::move(table), profile);
}

}  // namespace ksan::profile
