#include "instrument/driver/options.h"

#include <strings.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string_view>

#include "instrument/driver/vendor_headers.h"
#include "instrument/driver/vendor_options.h"

namespace ksan::driver {

const char* const kUsage = R"(Usage: ksan-cc [OPTION]... FILE...
Compiles Ascend C programs to run on ksan's model of the AI Core.

  -sanitizer                Instrument kernels for all of ksan's checks
  --npu-arch=dav-2201       The chip: dav-2201, which is the default, or dav-3510
  --cce-auto-sync=on|off    Whether the compiler is trusted to insert synchronisation (on)
  --vendor-headers=DIR      Use the headers of a CANN install, asc-devkit or pto-isa; repeatable
  --vendor-tiling=FILE      The tiling library of those headers, which -ltiling_api then means
  -c                        Compile to an object file
  -dc                       The same, with device code that links across files
  -shared, -lib             Make a shared or a static library
  -o FILE                   Name the output
  -x asc|c++|c              Read the next files as Ascend C, or as host code alone
  -Xhost-start ... -Xhost-end, -Xaicore-start ... -Xaicore-end
                            Give flags to one side only
  --cce-host-only           Compile the host side alone; -E and -S show the device side otherwise
  --cce-aicore-only         Compile the device side alone
  --cpu-debug               Build a tikicpulib unit test, or a kernel that one calls
  --launch-headers=DIR      Give each kernel a function aclrtlaunch_NAME, with its header in DIR
  --print-device-command    Print clang's command for the device side, one word a line
  --print-vendor-folders    Print the -isystem and -L folders that another compiler needs
  -v                        Show the commands that are run
  --help, --version

Other flags go to clang. Check the program with: ksan --tool=memcheck -- ./program
)";

namespace {

using Names = std::initializer_list<std::string_view>;

bool IsOneOf(std::string_view text, Names names) { return std::ranges::count(names, text) != 0; }

// Windows keeps no case in names. Only .C and .S mean something else than their lower case.
std::string ExtensionOf(const std::filesystem::path& path) {
  std::string extension = path.extension();
  if (!IsOneOf(extension, {".C", ".S"})) {
    std::ranges::transform(extension, extension.begin(),
                           [](unsigned char c) { return std::tolower(c); });
  }
  return extension;
}

bool StartsWithOneOf(std::string_view text, Names prefixes) {
  return std::ranges::any_of(prefixes, [text](auto prefix) { return text.starts_with(prefix); });
}

bool TakesSeparateValue(std::string_view flag) {
  return IsOneOf(flag, {"-D", "-U", "-I", "-B", "-include", "-imacros", "-isystem", "-iquote",
                        "-idirafter", "-isysroot", "--sysroot", "-target", "-Xclang", "-mllvm",
                        "-Xpreprocessor", "-Xassembler", "--param"});
}

// Reports need the symbols and line tables of the final program.
bool StripsSymbols(std::string_view flag) {
  return IsOneOf(flag, {"-s", "-S", "--strip-all", "--strip-debug", "-strip-all"});
}

std::string WithoutStripping(std::string_view linker_flags) {
  std::string kept;
  while (!linker_flags.empty()) {
    const std::string_view flag = linker_flags.substr(0, linker_flags.find(','));
    linker_flags.remove_prefix(std::min(flag.size() + 1, linker_flags.size()));
    if (!StripsSymbols(flag)) {
      kept.append(",").append(flag);
    }
  }
  return kept;
}

std::optional<Goal> GoalOf(std::string_view flag) {
  static constexpr std::pair<std::string_view, Goal> kGoals[] = {
      {"-lib", Goal::kArchive},
      {"--cce-build-static-lib", Goal::kArchive},
      {"-c", Goal::kObject},
      {"-dc", Goal::kObject},
      {"-S", Goal::kAssembly},
      {"-fsyntax-only", Goal::kSyntax},
      {"-E", Goal::kPreprocessed},
      {"--version", Goal::kVersion},
      {"-h", Goal::kHelp},
      {"-help", Goal::kHelp},
      {"--help", Goal::kHelp},
      {"--print-device-command", Goal::kDeviceCommand},
      {"--print-vendor-folders", Goal::kVendorFolders}};
  for (const auto& [name, goal] : kGoals) {
    if (name == flag) {
      return goal;
    }
  }
  return std::nullopt;
}

class Parser {
 public:
  explicit Parser(const Arguments& arguments) : arguments_(arguments) {}

  Options Parse() {
    while (next_ < arguments_.size()) {
      const std::string& argument = arguments_[next_++];
      if (!argument.starts_with('-') || argument == "-") {
        AddFile(argument);
      } else if (!ParseOwn(argument) && !ParseVendorOption(argument, options_) &&
                 !ParseDependencies(argument) && !ParseLinker(argument)) {
        Forward(argument);
      }
    }
    if (flags_ != &options_.common_flags) {
      throw std::runtime_error("-Xhost-start or -Xaicore-start has no matching end");
    }
    if (options_.goal < Goal::kVersion) {
      options_.sanitize |= IsSwitchedOn("KSAN_SANITIZER");
      ReadVendorDefaults();
      if (options_.arch == 2201) {
        AdoptTileFolders(options_.common_flags, vendor_folders_);
      }
      options_.vendor = FindVendorHeaders(vendor_folders_, vendor_tiling_);
    }
    if (options_.arch != 2201 && !options_.vendor.roots.empty()) {
      throw std::runtime_error(
          "ksan does not model the register-level instructions that the "
          "vendor's headers use on dav-" +
          std::to_string(options_.arch));
    }
    return options_;
  }

 private:
  // As CMake reads it.
  static bool IsSwitchedOn(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr &&
           std::ranges::any_of(std::array{"1", "ON", "YES", "TRUE", "Y"},
                               [value](const char* word) { return strcasecmp(value, word) == 0; });
  }

  // For builds whose commands cannot be edited.
  void ReadVendorDefaults() {
    const char* folders = std::getenv("KSAN_VENDOR_HEADERS");
    const char* tiling = std::getenv("KSAN_VENDOR_TILING");
    if (vendor_folders_.empty() && folders != nullptr) {
      std::istringstream list(folders);
      for (std::string folder; std::getline(list, folder, ':');) {
        if (!folder.empty()) {
          vendor_folders_.push_back(folder);
        }
      }
    }
    if (vendor_tiling_.empty() && tiling != nullptr && !vendor_folders_.empty()) {
      vendor_tiling_ = tiling;
    }
  }

  static std::string AfterEquals(const std::string& argument) {
    std::string value = argument.substr(argument.find('=') + 1);
    if (value.empty()) {
      throw std::runtime_error("'" + argument + "' needs a value");
    }
    return value;
  }

  // The rest of `argument` after `flag`, or else the next argument.
  std::string Value(const std::string& argument, std::string_view flag) {
    if (argument.size() > flag.size()) {
      return argument.substr(flag.size());
    }
    if (next_ == arguments_.size()) {
      throw std::runtime_error("'" + argument + "' needs a value");
    }
    return arguments_[next_++];
  }

  void AddFile(const std::string& path) {
    const std::string extension = ExtensionOf(path);
    const bool names_language = IsOneOf(extension, {".asc", ".cce", ".aicpu", ".c"});
    const std::string language =
        language_.empty() && names_language ? extension.substr(1) : language_;
    Input::Kind kind = Input::Kind::kLinkerInput;
    if (IsOneOf(language, {"asc", "cce"}) ||
        (language.empty() && IsOneOf(extension, {".cpp", ".cc", ".cxx", ".C"}))) {
      kind = Input::Kind::kAscendSource;
    } else if (!language.empty() || IsOneOf(extension, {".s", ".S"})) {
      kind = Input::Kind::kHostSource;
    }
    if (language == "aicpu") {
      throw std::runtime_error("ksan does not model AI CPU kernels: " + path);
    }
    if (path == "-") {
      throw std::runtime_error("a source is read twice, so it cannot come from standard input");
    }
    if (!std::filesystem::exists(path)) {
      throw std::runtime_error("no such file: '" + path + "'");
    }
    options_.inputs.push_back({kind, path, language});
  }

  bool ParseOwn(const std::string& argument) {
    if (const std::optional<Goal> goal = GoalOf(argument)) {
      options_.goal = std::max(options_.goal, *goal);
      options_.relocatable |= argument == "-dc";
    } else if (argument == "-Xhost-start" || argument == "-Xaicore-start") {
      flags_ = argument == "-Xhost-start" ? &options_.host_flags : &options_.device_flags;
    } else if (argument == "-Xhost-end" || argument == "-Xaicore-end") {
      flags_ = &options_.common_flags;
    } else if (argument == "--cpu-debug") {
      options_.cpu_debug = true;
    } else if (argument.starts_with("--launch-headers=")) {
      options_.launch_headers = AfterEquals(argument);
    } else if (argument.starts_with("--vendor-headers=")) {
      vendor_folders_.push_back(AfterEquals(argument));
    } else if (argument.starts_with("--vendor-tiling=")) {
      vendor_tiling_ = AfterEquals(argument);
    } else if (argument == "-v") {
      options_.verbose = true;
    } else if (argument.starts_with("-o")) {
      options_.output = Value(argument, "-o");
    } else if (argument.starts_with("-x")) {
      language_ = Value(argument, "-x");
      language_ = language_ == "none" ? "" : language_;
    } else {
      return false;
    }
    return true;
  }

  bool ParseDependencies(const std::string& argument) {
    Dependencies& dependencies = options_.dependencies;
    const std::string flag = argument.substr(0, 3);
    if (argument == "-MD" || argument == "-MMD") {
      dependencies.flag = argument;
    } else if (argument == "-M" || argument == "-MM") {
      options_.goal = std::max(options_.goal, Goal::kPreprocessed);
      dependencies.flags.push_back(argument);
    } else if (argument == "-MP") {
      dependencies.flags.push_back(argument);
    } else if (flag == "-MF") {
      dependencies.file = Value(argument, flag);
    } else if (flag == "-MT" || flag == "-MQ") {
      dependencies.has_target = true;
      dependencies.flags.insert(dependencies.flags.end(), {flag, Value(argument, flag)});
    } else {
      return false;
    }
    return true;
  }

  bool ParseLinker(const std::string& argument) {
    const auto add = [this](const std::string& flag) {
      options_.inputs.push_back({Input::Kind::kLinkerFlag, flag});
    };
    if (StartsWithOneOf(argument, {"-l", "-L"})) {
      add(argument.substr(0, 2) + Value(argument, argument.substr(0, 2)));
    } else if (IsOneOf(argument, {"-Xlinker", "-z", "-u", "-T", "-rpath"})) {
      if (const std::string value = Value(argument, argument); !StripsSymbols(value)) {
        add(argument);
        add(value);
      }
    } else if (argument.starts_with("-Wl,")) {
      if (const std::string kept = WithoutStripping(argument.substr(4)); !kept.empty()) {
        add("-Wl" + kept);
      }
    } else if (IsOneOf(argument, {"-shared", "--shared", "-rdynamic", "-pie", "-no-pie"}) ||
               StartsWithOneOf(argument, {"-fuse-ld=", "--ld-path="})) {
      add(argument);
    } else {
      return StripsSymbols(argument);
    }
    return true;
  }

  void Forward(const std::string& argument) {
    if (TakesSeparateValue(argument)) {
      const std::string value = Value(argument, argument);
      if (argument != "-mllvm" || !value.starts_with("-cce-")) {
        flags_->insert(flags_->end(), {argument, value});
      }
      return;
    }
    if (IsOneOf(argument, {"-g", "-g0", "-g1", "-g2", "-g3"}) ||
        StartsWithOneOf(argument, {"-ggdb", "-gdwarf"})) {
      options_.has_debug_info = flags_ == &options_.common_flags && !argument.ends_with('0');
    }
    // The two sides are joined as machine code, with their line tables inside.
    if (!StartsWithOneOf(argument, {"-flto", "-gsplit-dwarf"})) {
      flags_->push_back(argument);
    }
  }

  const Arguments& arguments_;
  size_t next_ = 0;
  Options options_;
  Arguments* flags_ = &options_.common_flags;
  std::string language_;
  Arguments vendor_folders_;
  std::string vendor_tiling_;
};

}  // namespace

Options ParseOptions(const Arguments& arguments) { return Parser(arguments).Parse(); }

}  // namespace ksan::driver
