#include "cli/flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <set>
#include <utility>

#include "cli/installation.h"
#include "cli/parser.h"
#include "report/files.h"
#include "report/time_limit.h"

namespace ksan::cli {
namespace {

using report::InputError;

constexpr const char* kRunIntroduction =
    R"(ksan runs a program built with ksan-cc and reports the faults of its Ascend kernels.

Usage: ksan [FLAG...] [--] PROGRAM [ARGUMENT...]
       ksan report [FLAG...] REPORT.json...
       ksan debug [FLAG...] [--] PROGRAM [ARGUMENT...]
       ksan profile [FLAG...] [--] PROGRAM [ARGUMENT...]
       ksan env --dir DIR{}

Exit status: 66 if an error was found, 3 if the check is incomplete, 2 for bad usage, and
otherwise the program's own.)";

constexpr const char* kDebugIntroduction =
    R"(Runs a program in gdb under ksan's checks, and stops at each finding. Build it with -g -O0.

Usage: ksan debug [FLAG...] [--] PROGRAM [ARGUMENT...]

Beside gdb's commands there are `var`, `block`, `$block()` and `$values(TENSOR)`.)";

constexpr const char* kReportIntroduction =
    R"(Merges reports written by `ksan --json`, prints them, and exits as one run of them all would.

Usage: ksan report [FLAG...] REPORT.json...)";

constexpr size_t kMaxKernelName = 2047;

std::string RunIntroduction() {
  const bool has_op = std::filesystem::exists(Prefix() / kOpProgram);
  return fmt::format(kRunIntroduction, has_op ? "\n       ksan op FOLDER [FLAG...]" : "");
}

template <typename T>
auto Into(T& target) {
  return [&target](const auto& value) { target = static_cast<T>(value); };
}

void AddTextFlags(Parser& parser, OutputFlags& flags) {
  parser.Group("Report");
  parser.Text("--log-file", "FILE", "Print the report here [stdout]", Into(flags.log_file));
  parser.Choice("--log-level", {"info", "warn", "error"}, "The least that is printed [warn]",
                Into(flags.log_level));
  parser.Choice("--demangle", {"full", "simple", "no"}, "How kernels are named [full]",
                Into(flags.style.demangle));
  parser.YesNo("--full-backtrace", "Show the frames of ksan's headers and of libc [no]",
               Into(flags.style.full_backtrace));
  parser.Text("--suppressions", "FILE", "Pass over the findings listed here; repeatable",
              [&](const std::string& path) { flags.suppression_files.push_back(path); });
}

void AddOutputFlags(Parser& parser, OutputFlags& flags) {
  AddTextFlags(parser, flags);
  parser.Text("--html", "FILE", "Write the report as one page, with drawings", Into(flags.html));
  parser.Group("CI");
  parser.Text("--json", "FILE", "Write the report as JSON", Into(flags.json));
  parser.Text("--sarif", "FILE", "Write the report as SARIF 2.1.0", Into(flags.sarif));
  parser.Text("--junit", "FILE", "Write the report as JUnit XML", Into(flags.junit));
  parser.Text("--gen-suppressions", "FILE", "Write a suppression for each finding [stdout]",
              [&](const std::string& path) {
                flags.generated_suppressions = path == "yes" ? "-" : path == "no" ? "" : path;
              });
  parser.MayStandAlone("-");
  parser.Number("--error-exitcode", 0, 255, "The status when an error is found [66]",
                Into(flags.error_exitcode));
  parser.Choice("--fail-on", {"error", "warning"}, "The least that earns that status [error]",
                [&](size_t position) { flags.fail_on_warning = position == 1; });
}

void ApplyLogLevel(OutputFlags& flags) {
  SetLogLevel(flags.log_level);
  flags.style.show_warnings = flags.log_level != LogLevel::kError;
}

// The flags of `ksan PROGRAM`, and the rules between them.
class RunParser {
 public:
  RunParser()
      : parser_(RunIntroduction(),
                "Put `--` before the program if it is the program's, or see `ksan --help`.") {
    AddCheckFlags();
    parser_.YesNo("--halt-on-error", "Stop the program at the first error",
                  Into(flags_.halt_on_error));
    parser_.MayStandAlone("yes");
    parser_.Number("--timeout", 1, report::kLongestTimeout,
                   "End a launch after so many seconds [no limit]", Into(flags_.timeout));
    AddOutputFlags(parser_, flags_.output);
    parser_.Text("--source-root", "DIR", "What SARIF paths are relative to [the Git checkout]",
                 Into(flags_.output.source_root));
    AddIdleFlags();
  }

  explicit RunParser(DebuggerFlags defaults)
      : parser_(kDebugIntroduction,
                "Put `--` before the program if it is the program's, or see `ksan debug --help`.") {
    DebuggerFlags& debugger = flags_.debugger.emplace(std::move(defaults));
    parser_.Group("Debugger");
    parser_.Text("--ex", "COMMAND", "Start with this gdb command; repeatable",
                 [&debugger](const std::string& command) { debugger.commands.push_back(command); });
    parser_.YesNo("--batch", "Quit after those commands", Into(debugger.is_batch));
    parser_.MayStandAlone("yes");
    AddCheckFlags();
    AddTextFlags(parser_, flags_.output);
  }

  std::optional<RunFlags> Parse(const std::vector<std::string>& arguments) {
    auto command = parser_.Parse(arguments);
    if (!command) {
      return std::nullopt;
    }
    flags_.command = std::move(*command);
    ApplyLogLevel(flags_.output);
    Validate();
    Reconcile();
    return flags_;
  }

 private:
  void AddCheckFlags() {
    report::CheckOptions& checks = flags_.checks;
    parser_.Group("Checks");
    std::vector<std::string> tools;
    for (const report::ToolName& tool : report::kToolNames) {
      tools.emplace_back(tool.name);
    }
    tools.emplace_back("all");
    parser_.Choice("-t,--tool", tools, "Repeatable [memcheck]", [&checks, tools](size_t position) {
      for (const auto& [name, flag] : report::kToolNames) {
        checks.tools.*flag |= tools[position] == name || tools[position] == "all";
      }
    });
    parser_.YesNo("--leak-check", "Report device memory that is never freed [no]",
                  Into(checks.check_leaks));
    parser_.YesNo("--check-unused-memory", "Report device memory that is never used [no]",
                  Into(checks.check_unused_memory));
    parser_.YesNo("--check-counts", "Report calls on one tensor whose counts disagree [no]",
                  Into(checks.check_counts));
    parser_.YesNo("--check-dcci", "Report missing cache maintenance [yes]", Into(check_dcci_));
    parser_.YesNo("--strict", "Also report what is usually harmless", Into(checks.strict));
    parser_.MayStandAlone("yes");
    parser_.Text("--kernel-name", "TEXT", "Check only kernels whose symbol holds this",
                 Into(checks.kernel_name));
    parser_.Number("--block-id", 0, 200, "Report on this block alone", Into(checks.block_id));
    parser_.Text("--soc-version", "NAME", "The chip to model [" + checks.soc_version + "]",
                 Into(checks.soc_version));
    parser_.Number("-j,--jobs", 1, report::kMostJobs, "Threads for each launch [all cores]",
                   Into(checks.jobs));
    parser_.Number("--schedule", 1, report::kLastSeed,
                   "Run in the legal order that this seed picks", Into(checks.schedule));
  }

  void AddIdleFlags() {
    const auto idle = [this](const char* flag) {
      return [this, flag](auto) { idle_flags_.insert(flag); };
    };
    parser_.Group("Taken for msSanitizer's sake");
    parser_.Number("--cache-size", 1, 8192, "No effect", idle("--cache-size"));
    parser_.Number("--padding", 32, 1024, "No effect", idle("--padding"));
    parser_.Number("--max-debuglog-size", 1, 10240, "No effect", idle("--max-debuglog-size"));
    parser_.Choice("--trace-non-default-spr-reg", {"vector"}, "No effect",
                   idle("--trace-non-default-spr-reg"));
    parser_.YesNo("--check-device-heap", "Same as --leak-check", Into(check_device_heap_));
    parser_.YesNo("--check-cann-heap", "Same as --leak-check", Into(check_cann_heap_));
    parser_.YesNo("--check-cross-npu-races", "Not supported", Into(check_cross_npu_races_));
  }

  void Validate() const {
    const std::string& kernel = flags_.checks.kernel_name;
    if (kernel.size() > kMaxKernelName) {
      Parser::Refuse("--kernel-name", fmt::format("require length <= {}", kMaxKernelName));
    }
    if (!std::all_of(kernel.begin(), kernel.end(), [](unsigned char c) {
          return std::isalnum(c) != 0 || c == '_' || c == '-';
        })) {
      Parser::Refuse("--kernel-name", "It may hold only letters, digits, '_' and '-'.");
    }
    const std::string& root = flags_.output.source_root;
    if (std::error_code ignored; !root.empty() && !std::filesystem::is_directory(root, ignored)) {
      Parser::Refuse("--source-root", root + " is not a directory.");
    }
    if (check_device_heap_ && check_cann_heap_) {
      throw InputError("CANNOT enable both --check-cann-heap and --check-device-heap");
    }
    if (check_cross_npu_races_) {
      throw InputError(
          "--check-cross-npu-races=yes is not supported: ksan does not model communication "
          "between NPUs");
    }
    if (flags_.command.empty()) {
      throw InputError("no program specified. See `ksan --help`.");
    }
  }

  void Reconcile() {
    report::CheckOptions& checks = flags_.checks;
    checks.tools.memcheck = checks.tools.memcheck || !checks.tools.any();
    checks.illustrates = !flags_.output.html.empty() || !flags_.output.json.empty();
    if (checks.jobs == 0) {
      const std::optional<uint32_t> jobs = report::JobsOfEnvironment();
      checks.jobs = jobs ? *jobs : throw InputError(report::kBadJobsVariable);
    }
    if (!checks.schedule) {
      const std::optional<uint32_t> seed = report::ScheduleOfEnvironment();
      if (!seed) {
        throw InputError(report::kBadScheduleVariable);
      }
      checks.schedule = seed != 0 ? seed : std::nullopt;
    }
    for (const std::string& flag : idle_flags_) {
      LogNotice(flag + " has no effect on a CPU model.");
    }
    if (check_device_heap_ || check_cann_heap_) {
      LogNotice(fmt::format("--check-{}-heap only turns on --leak-check: a CPU model has one heap.",
                            check_cann_heap_ ? "cann" : "device"));
      checks.check_leaks = true;
    }
    if (!checks.tools.memcheck && std::exchange(checks.check_leaks, false)) {
      LogNotice("--leak-check has no effect without --tool=memcheck.");
    }
    if (!checks.tools.memcheck && std::exchange(checks.check_unused_memory, false)) {
      LogNotice("--check-unused-memory has no effect without --tool=memcheck.");
    }
    if (!checks.tools.memcheck && std::exchange(checks.check_counts, false)) {
      LogNotice("--check-counts has no effect without --tool=memcheck.");
    }
    if (!checks.tools.racecheck && check_dcci_.value_or(false)) {
      LogNotice("--check-dcci has no effect without --tool=racecheck.");
    }
    checks.check_dcci = check_dcci_.value_or(checks.check_dcci);
  }

  Parser parser_;
  RunFlags flags_;
  std::set<std::string> idle_flags_;
  std::optional<bool> check_dcci_;
  bool check_device_heap_ = false;
  bool check_cann_heap_ = false;
  bool check_cross_npu_races_ = false;
};

}  // namespace

std::optional<RunFlags> ParseRunFlags(const std::vector<std::string>& arguments) {
  return RunParser().Parse(arguments);
}

std::optional<RunFlags> ParseDebugFlags(const std::vector<std::string>& arguments) {
  return RunParser(DebuggerFlags{}).Parse(arguments);
}

std::optional<ReportFlags> ParseReportFlags(const std::vector<std::string>& arguments) {
  ReportFlags flags;
  Parser parser(kReportIntroduction, "See `ksan report --help`.");
  AddOutputFlags(parser, flags.output);
  auto files = parser.Parse(arguments);
  if (!files) {
    return std::nullopt;
  }
  if (files->empty()) {
    throw InputError("no report specified. See `ksan report --help`.");
  }
  flags.files = std::move(*files);
  ApplyLogLevel(flags.output);
  return flags;
}

}  // namespace ksan::cli
