// The formats that are written to files.
#pragma once

#include <string>
#include <string_view>

#include "report/report.h"
#include "report/text.h"

namespace ksan::report {

// docs/report.schema.json describes this version. Adding a member does not raise it.
inline constexpr int kJsonFormatVersion = 1;

// Holds all that the other formats need, so that they can be made from it without the binaries.
std::string FormatJson(const Report& report);

// Throws InputError, which names `file_name` and the place in it.
Report ParseJson(std::string_view text, const std::string& file_name);

// SARIF 2.1.0.
std::string FormatSarif(const Report& report);

// JUnit XML, with a test case for each kernel and one for the host program.
std::string FormatJunit(const Report& report);

struct HtmlStyle {
  TextStyle text;
  std::string source_root;  // SourceTree's root.
};

// One page that needs no other file. It reads the sources for the lines around each finding.
std::string FormatHtml(const Report& report, const HtmlStyle& style);

}  // namespace ksan::report
