#include "instrument/driver/build.h"

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <list>

#include "instrument/driver/commands.h"
#include "instrument/driver/missing_names.h"
#include "instrument/driver/process.h"
#include "instrument/driver/tiling_library.h"

namespace ksan::driver {
namespace {

namespace fs = std::filesystem;

bool IsSource(const Input& input) {
  return input.kind == Input::Kind::kAscendSource || input.kind == Input::Kind::kHostSource;
}

Pass FirstDevicePass(const Options& options) {
  return options.core_types == CoreTypes::kCube ? Pass::kCube : Pass::kVector;
}

class Builder {
 public:
  explicit Builder(const Options& options)
      : options_(options), links_(options.goal <= Goal::kArchive) {}

  bool Build() {
    Arguments linker_inputs;
    bool succeeded = true;
    for (const Input& input : options_.inputs) {
      if (IsSource(input)) {
        linker_inputs.push_back(OutputOf(input));
        succeeded &= Compile(input, linker_inputs.back());
      } else if (input.kind == Input::Kind::kLinkerInput || options_.goal == Goal::kProgram) {
        linker_inputs.push_back(input.text);
      }
    }
    if (!succeeded || !links_) {
      return succeeded;
    }
    const std::string output = options_.output.empty() ? "a.out" : options_.output;
    if (options_.goal == Goal::kProgram) {
      const bool linked = Run(LinkCommand(options_, linker_inputs, output));
      RefuseMixedTiling(options_, output);
      return linked;
    }
    if (fs::is_regular_file(output)) {
      fs::remove(output);
    }
    return Run(ArchiveCommand(linker_inputs, output));
  }

 private:
  bool Run(const Arguments& command) const { return Process(command, options_.verbose).Wait(); }

  static std::string Renamed(const Input& source, const char* extension) {
    return fs::path(source.text).filename().replace_extension(extension);
  }

  std::string OutputOf(const Input& source) {
    if (links_) {
      return folder_.NewFile(Renamed(source, ".o"));
    }
    if (!options_.output.empty()) {
      return options_.output;
    }
    return options_.goal == Goal::kPreprocessed
               ? "-"
               : Renamed(source, options_.goal == Goal::kAssembly ? ".s" : ".o");
  }

  // Text shows one side only.
  bool MakesText() const {
    return options_.goal == Goal::kAssembly || options_.goal == Goal::kPreprocessed;
  }

  std::vector<Arguments> PassesOver(const Input& source, const fs::path& plan_file) const {
    if (source.kind == Input::Kind::kHostSource) {
      return {HostSourceCommand(options_, source)};
    }
    std::vector<Arguments> passes;
    if (options_.sides != Sides::kHost) {
      passes.push_back(AscendCommand(options_, FirstDevicePass(options_), source, plan_file));
    }
    if (options_.sides == Sides::kHost || (options_.sides == Sides::kBoth && !MakesText())) {
      passes.push_back(AscendCommand(options_, Pass::kHost, source, plan_file));
    }
    return passes;
  }

  const char* GoalFlag() const {
    switch (options_.goal) {
      case Goal::kPreprocessed:
        return "-E";
      case Goal::kSyntax:
        return "-fsyntax-only";
      case Goal::kAssembly:
        return "-S";
      default:
        return "-c";
    }
  }

  Arguments DependencyFlags(const Input& source, std::vector<fs::path>& lists) {
    const Dependencies& dependencies = options_.dependencies;
    Arguments flags = dependencies.flags;
    if (!dependencies.flag.empty() || !dependencies.file.empty()) {
      lists.push_back(folder_.NewFile("list.d"));
      Append(flags, {"-MF", lists.back()});
    }
    if (!dependencies.flag.empty()) {
      flags.push_back(dependencies.flag);
      if (!dependencies.has_target) {
        Append(flags, {"-MQ", options_.output.empty() ? Renamed(source, ".o") : options_.output});
      }
    }
    return flags;
  }

  // make and ninja both join rules for the same target.
  void WriteDependencies(const Input& source, const std::vector<fs::path>& lists) const {
    fs::path path = options_.dependencies.file;
    if (path.empty()) {
      path = options_.output.empty() ? Renamed(source, ".o") : options_.output;
      path.replace_extension(".d");
    }
    std::ofstream file(path);
    for (const fs::path& list : lists) {
      file << ReadFile(list);
    }
    if (!file.flush()) {
      throw std::runtime_error("cannot write '" + path.string() + "'");
    }
  }

  // The passes read the same text, so the first one's errors stand for those of the rest.
  bool RunPasses(const std::vector<Arguments>& passes) {
    std::list<Process> processes;
    std::vector<fs::path> logs;
    for (const Arguments& pass : passes) {
      logs.push_back(folder_.NewFile("log"));
      processes.emplace_back(pass, options_.verbose, logs.back());
    }
    auto log = logs.begin();
    for (Process& process : processes) {
      const bool succeeded = process.Wait();
      const std::string diagnostics = ReadFile(*log++);
      std::fputs((diagnostics + ExplainMissingNames(diagnostics)).c_str(), stderr);
      if (!succeeded) {
        return false;
      }
    }
    return true;
  }

  bool Compile(const Input& source, const std::string& output) {
    const bool joins = source.kind == Input::Kind::kAscendSource && options_.goal <= Goal::kObject;
    const fs::path plan_file = joins ? folder_.NewFile("plan") : "";
    std::vector<Arguments> passes = PassesOver(source, plan_file);
    std::vector<fs::path> lists;
    Arguments parts;
    for (Arguments& pass : passes) {
      parts.push_back(joins ? folder_.NewFile("side.o").string() : output);
      Append(pass, {GoalFlag(), "-o", parts.back()});
      Append(pass, DependencyFlags(source, lists));
    }
    if (!RunPasses(passes)) {
      return false;
    }
    if (fs::exists(plan_file)) {
      Arguments cube = AscendCommand(options_, Pass::kCube, source, plan_file);
      parts.push_back(folder_.NewFile("cube.o"));
      Append(cube, {"-c", "-o", parts.back()});
      Append(cube, DependencyFlags(source, lists));
      if (!RunPasses({cube})) {
        return false;
      }
    }
    if (!lists.empty()) {
      WriteDependencies(source, lists);
    }
    return !joins || Run(JoinCommand(parts, output));
  }

  const Options& options_;
  const bool links_;
  TemporaryFolder folder_;
};

void CheckInputs(const Options& options) {
  const auto sources = std::ranges::count_if(options.inputs, IsSource);
  const bool links = options.goal <= Goal::kArchive;
  bool has_files = false;
  for (const Input& input : options.inputs) {
    has_files |= input.kind != Input::Kind::kLinkerFlag;
    if (std::error_code error; fs::equivalent(input.text, options.output, error)) {
      throw std::runtime_error("the output would overwrite the input '" + input.text + "'");
    }
  }
  if (!has_files) {
    throw std::runtime_error("no input files; see ksan-cc --help");
  }
  if (!links && sources == 0) {
    throw std::runtime_error("no input is a source file; name the language with -x asc");
  }
  if (!links && sources > 1 && !options.output.empty()) {
    throw std::runtime_error("-o names one file, but each source has an output of its own");
  }
}

// gcov keeps its files beside each pass's object, which is temporary.
void WarnOfGcov(const Options& options) {
  const auto is_ascend = [](const Input& input) {
    return input.kind == Input::Kind::kAscendSource;
  };
  const auto asks_for_gcov = [](const std::string& flag) {
    return flag == "--coverage" || flag == "-coverage" || flag == "-fprofile-arcs";
  };
  if (std::ranges::any_of(options.inputs, is_ascend) &&
      std::ranges::any_of(options.common_flags, asks_for_gcov)) {
    std::fputs(
        "ksan-cc: warning: gcov gets no counts for Ascend C sources; use "
        "-fprofile-instr-generate -fcoverage-mapping\n",
        stderr);
  }
}

void PrintDeviceCommand(const Options& options) {
  const Input& source = *std::ranges::find_if(options.inputs, IsSource);
  if (std::ranges::count_if(options.inputs, IsSource) != 1 ||
      source.kind != Input::Kind::kAscendSource) {
    throw std::runtime_error("--print-device-command takes one Ascend C source");
  }
  for (const std::string& word : AscendCommand(options, FirstDevicePass(options), source, {})) {
    std::puts(word.c_str());
  }
}

}  // namespace

bool Build(const Options& options) {
  CheckInputs(options);
  if (options.goal == Goal::kDeviceCommand) {
    PrintDeviceCommand(options);
    return true;
  }
  WarnOfGcov(options);
  if (!options.launch_headers.empty()) {
    fs::create_directories(options.launch_headers);
  }
  return Builder(options).Build();
}

}  // namespace ksan::driver
