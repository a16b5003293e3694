#include "report/profile/table.h"

#include <fmt/format.h>

#include <string_view>

namespace ksan::profile {
namespace {

bool MayBeFormula(std::string_view text) {
  const size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

void Append(std::string& csv, const Cell& cell, Quoting quoting) {
  // Some spreadsheets split at semicolons and tabs too.
  const bool is_quoted =
      quoting == Quoting::kAll || cell.text.find_first_of(",;\t\"\r\n") != std::string::npos;
  csv += is_quoted ? "\"" : "";
  csv += cell.is_name && MayBeFormula(cell.text) ? "'" : "";
  for (const char c : cell.text) {
    csv.append(c == '"' ? 2 : 1, c);
  }
  csv += is_quoted ? "\"" : "";
}

}  // namespace

Cell RoundedCell(double value, int decimals) {
  std::string text = fmt::format("{:.{}f}", value, decimals);
  while (decimals > 0 && text.ends_with('0') && !text.ends_with(".0")) {
    text.pop_back();
  }
  return {text};
}

std::string FormatCsv(const Table& table, Quoting quoting) {
  std::string csv;
  for (const Row& row : table) {
    for (const Cell& cell : row) {
      csv += &cell == row.data() ? "" : ",";
      Append(csv, cell, quoting);
    }
    csv += '\n';
  }
  return csv;
}

}  // namespace ksan::profile
