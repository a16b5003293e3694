// The formats that other programs read.
#pragma once

#include <string>
#include <string_view>

#include "report/report.h"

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

}  // namespace ksan::report
