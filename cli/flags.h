// The command line. docs/command-line.md is its manual.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/log.h"
#include "report/check_options.h"
#include "report/report.h"
#include "report/text.h"

namespace ksan::cli {

// What both commands take. An empty path asks for no file, and "-" for stdout.
struct OutputFlags {
  std::string log_file;
  std::string json;
  std::string sarif;
  std::string junit;
  std::string html;
  std::string source_root;
  std::string generated_suppressions;
  std::vector<std::string> suppression_files;
  LogLevel log_level = LogLevel::kWarn;
  report::TextStyle style;
  std::optional<int> error_exitcode;
  std::optional<bool> fail_on_warning;

  // `policy`, with what the flags change in it.
  report::Policy Applied(const report::Policy& policy) const {
    return {error_exitcode.value_or(policy.error_exitcode),
            fail_on_warning.value_or(policy.fail_on_warning)};
  }
};

struct DebuggerFlags {
  std::vector<std::string> commands;
  bool is_batch = false;
};

struct RunFlags {
  OutputFlags output;
  report::CheckOptions checks;
  bool halt_on_error = false;
  uint32_t timeout = 0;  // In seconds. 0 leaves it to the environment.
  std::vector<std::string> command;
  std::optional<DebuggerFlags> debugger;  // For `ksan debug`.
};

struct ReportFlags {
  OutputFlags output;
  std::vector<std::string> files;
};

// These set the log level and throw report::InputError. None after --help or --version.
std::optional<RunFlags> ParseRunFlags(const std::vector<std::string>& arguments);
std::optional<RunFlags> ParseDebugFlags(const std::vector<std::string>& arguments);
std::optional<ReportFlags> ParseReportFlags(const std::vector<std::string>& arguments);

}  // namespace ksan::cli
