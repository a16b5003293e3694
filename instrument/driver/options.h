// ksan-cc's command line, sorted into what ksan acts on and what goes to clang.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ksan::driver {

using Arguments = std::vector<std::string>;

// In order of precedence.
enum class Goal {
  kProgram,
  kArchive,
  kObject,
  kAssembly,
  kSyntax,
  kPreprocessed,
  kDeviceCommand,
  kVendorFolders,
  kVersion,
  kHelp
};

enum class Sides { kBoth, kHost, kDevice };

// Those that a kernel may get without declaring them.
enum class CoreTypes { kBoth, kVector, kCube };

// Inputs and linker flags keep their order.
struct Input {
  enum class Kind { kAscendSource, kHostSource, kLinkerInput, kLinkerFlag };
  Kind kind;
  std::string text;
  std::string language;  // From -x, or from an extension that leaves no doubt.
};

struct Dependencies {
  std::string flag;  // -MD, -MMD or nothing.
  std::string file;
  bool has_target = false;
  Arguments flags;
};

struct VendorHeaders {
  Arguments include_folders;
  Arguments roots;             // Every file under these is the vendor's.
  std::string library_folder;  // Gives -ltiling_api its meaning.
  bool has_ascend_c = false;   // Otherwise those are the bundled ones.
};

struct Options {
  Goal goal = Goal::kProgram;
  Sides sides = Sides::kBoth;
  CoreTypes core_types = CoreTypes::kBoth;
  std::string output;
  std::vector<Input> inputs;
  Arguments common_flags;
  Arguments host_flags;
  Arguments device_flags;
  Dependencies dependencies;
  VendorHeaders vendor;
  std::string launch_headers;
  uint32_t arch = 2201;
  bool sanitize = false;
  bool auto_sync = true;
  bool cpu_debug = false;
  bool relocatable = false;
  bool has_debug_info = false;
  bool verbose = false;
};

// Throws std::runtime_error with a message for the user.
Options ParseOptions(const Arguments& arguments);

extern const char* const kUsage;

}  // namespace ksan::driver
