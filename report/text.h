// The report that people read: msSanitizer's lines, then ksan's own.
#pragma once

#include <string>
#include <string_view>

#include "report/names.h"
#include "report/report.h"

namespace ksan::report {

struct TextStyle {
  Demangle demangle = Demangle::kFull;
  bool full_backtrace = false;
  bool show_warnings = true;
  bool colour = false;
};

bool IsShown(const Entry& entry, const TextStyle& style);

// The entries that are shown, with the leaks and the unused memory grouped at the end.
std::string FormatText(const Entries& entries, const TextStyle& style);

// One entry, shown or not.
std::string FormatText(const Entry& entry, const TextStyle& style);

// Empty for a finding that does not depend on the order in which things run.
std::string HowToReplay(const Finding& finding);

// The lines that close a run: what was checked, and the findings by kind.
std::string FormatSummary(const Report& report);

// "[ksan] TEXT" and a newline.
std::string StatusLine(std::string_view text);

}  // namespace ksan::report
