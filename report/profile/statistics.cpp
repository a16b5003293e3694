#include "report/profile/statistics.h"

#include <algorithm>

namespace ksan::profile {
namespace {

constexpr int kDecimals = 4;

template <typename T>
T& Named(std::vector<std::pair<std::string, T>>& items, const std::string& name) {
  const auto found = std::find_if(items.begin(), items.end(),
                                  [&](const auto& item) { return item.first == name; });
  return found != items.end() ? found->second : items.emplace_back(name, T{}).second;
}

void Increase(std::optional<uint64_t>& sum, std::optional<uint64_t> more) {
  if (more) {
    sum = sum.value_or(0) + *more;
  }
}

Row Heading(const char* title) {
  return {{title}, {"Duration(us)"}, {"Cycle"}, {"Size(B)"}, {"Ops"}};
}

Row RowOf(const std::string& name, double microseconds, const Work& work) {
  const auto count = [](std::optional<uint64_t> value) {
    return value ? CountCell(*value) : Cell{"-"};
  };
  return {NameCell(name), RoundedCell(microseconds, kDecimals), CountCell(work.cycles),
          count(work.bytes), count(work.operations)};
}

}  // namespace

Work& Work::operator+=(const Work& other) {
  cycles += other.cycles;
  Increase(bytes, other.bytes);
  Increase(operations, other.operations);
  return *this;
}

void Statistics::Add(const std::string& pipe, const std::string& instruction, const Work& work) {
  Named(Named(pipes_, pipe), instruction) += work;
}

Table Statistics::ByInstruction(double megahertz) const {
  Rows sums;
  for (const auto& [pipe, instructions] : pipes_) {
    for (const auto& [name, work] : instructions) {
      Named(sums, name) += work;
    }
  }
  Table table{Heading("Instruction")};
  for (const auto& [name, work] : sums) {
    table.push_back(RowOf(name, work.cycles / megahertz, work));
  }
  return table;
}

Table Statistics::ByPipe(double megahertz, uint64_t elapsed_cycles) const {
  Table table{Heading("Pipe"), {}};
  Work total{0, 0, 0};
  for (const auto& [pipe, instructions] : pipes_) {
    Work sum;
    for (const auto& [name, work] : instructions) {
      sum += work;
    }
    table.push_back(RowOf(pipe, sum.cycles / megahertz, sum));
    total += sum;
  }
  table[1] = RowOf("Total", elapsed_cycles / megahertz, total);
  return table;
}

}  // namespace ksan::profile
