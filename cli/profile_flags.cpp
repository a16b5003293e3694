#include "cli/profile_flags.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

#include <algorithm>
#include <filesystem>

#include "cli/log.h"
#include "cli/parser.h"
#include "report/files.h"
#include "report/time_limit.h"

namespace ksan::cli {
namespace {

using report::InputError;

constexpr const char* kIntroduction =
    R"(ksan runs a program built with ksan-cc, and estimates where the time of its kernels goes.
It counts bytes and operations exactly. It measures no NPU.

Usage: {} [FLAG...] [--] PROGRAM [ARGUMENT...]

Exit status: the program's own. If that is 0, it is 3 when the profile is incomplete. 2 is for bad
usage.)";

constexpr uint32_t kUsualLaunchCount = 100;
constexpr uint32_t kHighestCoreId = 49;
constexpr uint32_t kMostMinutes = 2880;

const char* CommandOf(Profiler profiler) {
  return profiler == Profiler::kKsan      ? "ksan profile"
         : profiler == Profiler::kOnBoard ? "msprof op"
                                          : "msprof op simulator";
}

// What follows the program's name is the program's, with or without `--`.
void SeparateProgram(std::vector<std::string>& arguments) {
  const std::set<std::string> alone = {"-h", "--help", "-v", "-V", "--version"};
  for (size_t i = 0; i < arguments.size() && arguments[i] != "--"; ++i) {
    const std::string& word = arguments[i];
    if (!word.starts_with('-')) {
      arguments.insert(arguments.begin() + i, "--");
      return;
    }
    const bool has_value_next = word.find('=') == std::string::npos && !alone.contains(word) &&
                                i + 1 < arguments.size() && !arguments[i + 1].starts_with('-');
    i += has_value_next ? 1 : 0;
  }
}

std::vector<std::string> ParsePatterns(const std::string& value) {
  std::vector<std::string> patterns;
  for (const llvm::StringRef name : llvm::split(value, '|')) {
    if (name.empty() ||
        !llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_' || c == '*'; })) {
      Parser::Refuse("--kernel-name",
                     "It takes names of letters, digits, '_' and '*', with '|' between them.");
    }
    patterns.push_back(name.str() + '*');
  }
  return patterns;
}

std::set<uint32_t> ParseCoreIds(const std::string& value) {
  std::set<uint32_t> ids;
  for (const llvm::StringRef text : llvm::split(value, '|')) {
    uint32_t id = 0;
    if (text.getAsInteger(10, id) || id > kHighestCoreId) {
      Parser::Refuse(
          "--core-id",
          fmt::format("It takes numbers from 0 to {}, with '|' between them.", kHighestCoreId));
    }
    ids.insert(id);
  }
  return ids;
}

void CheckMetrics(const std::string& value) {
  const std::set<std::string> covered = {"basicinfo",     "default",         "memoryub",
                                         "pipetimeline",  "pipeutilization", "source",
                                         "timelinedetail"};
  const std::set<std::string> absent = {"arithmeticutilization",
                                        "l2cache",
                                        "memory",
                                        "memorydetail",
                                        "memoryl0",
                                        "occupancy",
                                        "pcsampling",
                                        "pmsampling",
                                        "resourceconflictratio",
                                        "roofline"};
  for (const llvm::StringRef metric : llvm::split(value, ',')) {
    const std::string name = metric.lower();
    if (name == "kernelscale") {
      throw InputError("--aic-metrics=KernelScale is not supported: ksan profiles whole kernels");
    }
    if (absent.contains(name)) {
      LogNotice(fmt::format("--aic-metrics={} is not modelled, and gets no file.", metric.str()));
    } else if (!covered.contains(name)) {
      Parser::Refuse("--aic-metrics", fmt::format("'{}' is no metric.", metric.str()));
    }
  }
}

std::vector<std::string> Words(const std::string& line) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(line, saver, words);
  return {words.begin(), words.end()};
}

void AddVendorFlags(Parser& parser, std::vector<std::string>& application) {
  const auto idle = [](const char* flag, const char* why) {
    return [=](const auto&) { LogNotice(fmt::format("{} has no effect: {}.", flag, why)); };
  };
  const auto refuse = [](const char* flag, const char* why) {
    return
        [=](const auto&) { throw InputError(fmt::format("{} is not supported: {}", flag, why)); };
  };
  const auto if_on = [](auto act) {
    return [=](size_t position) {
      if (position == 0) {
        act(position);
      }
    };
  };
  constexpr const char* kOnce = "the model runs each launch once";
  constexpr const char* kToItsEnd = "the program runs to its end";
  constexpr const char* kByName = "choose launches by --kernel-name and --launch-skip-before-match";
  parser.Group("Taken for msOpProf's sake");
  parser.Text("--application", "COMMAND", "The program and its arguments",
              [&](const std::string& line) { application = Words(line); });
  parser.Text("--aic-metrics", "NAME,...", "The same files are always written", CheckMetrics);
  parser.Choice("--replay-mode", {"kernel", "application", "range"}, "No effect",
                idle("--replay-mode", kOnce));
  parser.Number("--warm-up", 0, 500, "No effect", idle("--warm-up", kOnce));
  parser.Choice("--kill", {"on", "off"}, "No effect", if_on(idle("--kill=on", kToItsEnd)));
  parser.Choice("--dump", {"on", "off"}, "No effect",
                if_on(idle("--dump=on", "the model has no simulator's dump")));
  parser.Choice("--mstx", {"on", "off"}, "Not supported", if_on(refuse("--mstx=on", kByName)));
  parser.Text("--mstx-include", "NAMES", "Not supported", refuse("--mstx-include", kByName));
  parser.Text(
      "--config", "FILE", "Not supported",
      refuse("--config", "ksan runs no NPU binary; name a program that launches the kernel"));
  parser.Text("--export", "DIR", "Not supported",
              refuse("--export", "ksan reads no simulator's dump; name a program to run"));
}

}  // namespace

std::optional<ProfileFlags> ParseProfileFlags(std::vector<std::string> arguments,
                                              Profiler profiler) {
  const bool is_own = profiler == Profiler::kKsan;
  ProfileFlags flags{.profiler = profiler, .launch_count = is_own ? kUsualLaunchCount : 1};
  const std::string see_help = fmt::format("See `{} --help`.", CommandOf(profiler));
  Parser parser(fmt::format(kIntroduction, CommandOf(profiler)), see_help);
  parser.Group("Profile");
  parser.Text("--output", "DIR",
              is_own ? "New, empty, or an earlier profile [a new OPPROF_* folder]"
                     : "Where a new OPPROF_* folder is made [.]",
              [&](const std::string& value) { flags.output = value; });
  parser.Text("--kernel-name", "A|B*C", "Only kernels whose names begin so",
              [&](const std::string& value) { flags.kernel_patterns = ParsePatterns(value); });
  parser.Number("--launch-count", 1, 5000,
                fmt::format("Write files for so many launches [{}]", flags.launch_count),
                [&](uint32_t count) { flags.launch_count = count; });
  parser.Number("--launch-skip-before-match", 0, 1000, "Pass over so many launches first [0]",
                [&](uint32_t count) { flags.launches_to_skip = count; });
  parser.Text("--core-id", "0|1", "Trace these cores alone",
              [&](const std::string& value) { flags.core_ids = ParseCoreIds(value); });
  parser.Text("--soc-version", "NAME", "The chip to model [" + flags.soc_version + "]",
              [&](const std::string& value) { flags.soc_version = value; });
  if (is_own) {
    parser.Number("--timeout", 1, report::kLongestTimeout,
                  "End a launch after so many seconds [no limit]",
                  [&](uint32_t seconds) { flags.timeout = seconds; });
  } else {
    parser.Number("--timeout", 1, kMostMinutes, "End a launch after so many minutes [no limit]",
                  [&](uint32_t minutes) { flags.timeout = minutes * 60; });
  }
  AddVendorFlags(parser, flags.command);

  SetLogLevel(LogLevel::kWarn);
  SeparateProgram(arguments);
  const auto rest = parser.Parse(arguments);
  if (!rest) {
    return std::nullopt;
  }
  if (!rest->empty() && !flags.command.empty()) {
    throw InputError("name the program either by --application or after the flags, not both");
  }
  flags.command.insert(flags.command.end(), rest->begin(), rest->end());
  if (flags.command.empty()) {
    throw InputError("no program specified. " + see_help);
  }
  // msOpProf looks in the working directory.
  std::string& program = flags.command.front();
  if (std::error_code ignored; !is_own && program.find('/') == std::string::npos &&
                               std::filesystem::is_regular_file(program, ignored)) {
    program = "./" + program;
  }
  return flags;
}

}  // namespace ksan::cli
