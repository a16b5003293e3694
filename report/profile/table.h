// Tables, and their form as CSV.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ksan::profile {

struct Cell {
  std::string text;
  bool is_name = false;  // It may come from a user, and no spreadsheet may take it for a formula.
};

inline Cell NameCell(std::string text) { return {std::move(text), true}; }
inline Cell CountCell(uint64_t count) { return {std::to_string(count)}; }
// Rounded to that many decimals, and with no needless zeros: 0.3081, 2.0.
Cell RoundedCell(double value, int decimals);

using Row = std::vector<Cell>;
using Table = std::vector<Row>;  // The heading first.

// msKPP quotes all cells, and msOpProf none that can do without.
enum class Quoting { kAll, kWhereNeeded };

std::string FormatCsv(const Table& table, Quoting quoting);

}  // namespace ksan::profile
