// A finding as data. Checkers fill it in; the formats decide how it reads.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ksan::report {

// The comments say what Finding::subject holds, and what the sites are if not one access.
enum class Kind {
  kIllegalAccess,
  kWrongSide,  // A site with a block touched host memory; one without, device memory.
  kMisaligned,
  kCoreOverlap,
  kIllegalFree,
  kLeak,    // One per allocation.
  kUnused,  // One per allocation.
  kBufferOverflow,
  kTensorOverrun,
  kFreedTensor,
  kTileOverlap,
  kInvalidParameter,
  kTruncatedParameter,
  kStateResidue,     // "counter mask mode" or "atomic mode".
  kRegisterResidue,  // The register. `size` is its default, and the site's address its value.
  kRace,             // "RAW", "WAR" or "WAW". Two sites, the earlier first.
  kMissingDcci,      // Two sites, the writer first.
  kLostUpdate,       // Two sites.
  kUninitialized,
  kUnpairedFlag,   // The destination pipe. The site is the set.
  kRedundantFlag,  // The destination pipe. The site's operation is SET_FLAG or WAIT_FLAG.
  kInvalidEvent,
  kDeadlock,  // A site for each stuck pipe.
  kFlagOverflow,
  kQueueMisuse,
  kUnboundTensor,
  kKernelCrash,  // What happened, such as "segmentation fault".
  kKernelTrap,   // A failed assertion or a Trap.
  kUnsupported,  // The name of what is not modelled.
};

enum class Level { kWarning, kError, kUnsupported };
enum class Direction { kNone, kRead, kWrite };
enum class CoreType { kVector, kCube };

struct Block {
  CoreType type = CoreType::kVector;
  uint32_t index = 0;

  auto operator<=>(const Block&) const = default;
};

// What `ksan` learns of a frame from its module. Checked processes leave it empty.
struct Source {
  std::string function;
  std::string file;
  std::string repository_file;  // `file` within its repository; empty if it lies outside.
  uint32_t line = 0;            // Zero where there are no line tables.
  uint32_t column = 0;
  std::string text;          // The line itself, if the file could be read.
  bool is_internal = false;  // In ksan's headers, generated code or the C library.

  auto operator<=>(const Source&) const = default;
};

// An address inside an instruction, as the module's own symbol table counts it.
struct Frame {
  std::string module;
  uint64_t offset = 0;
  Source source;

  auto operator<=>(const Frame&) const = default;
};

using Stack = std::vector<Frame>;  // Innermost first.

// One instruction or host call.
struct Site {
  std::optional<Block> block;  // None on the host.
  int device = 0;
  std::string pipe;       // "PIPE_V". For a host call, "HOST" or "STREAM".
  std::string operation;  // "DataCopy", "aclrtMemcpy", "WAIT_FLAG".
  Direction direction = Direction::kNone;
  uint64_t address = 0;
  uint64_t serial = 0;
  Stack stack;
  std::string kernel;  // Its kernel's symbol. Needed only when that launch is not the running one.
};

// A line that helps to mend the fault, and the place that it speaks of, if any.
struct Note {
  std::string text;
  Stack stack;
};

struct Finding {
  Kind kind = Kind::kUnsupported;
  Level level = Level::kError;
  std::string subject;
  std::string space;  // "GM", "UB"; empty where no memory is concerned.
  uint64_t size = 0;
  std::vector<Site> sites;
  std::vector<Note> notes;
  std::string hint;
};

// The stable name of a kind, such as "illegal-access".
std::string_view Id(Kind kind);

// The finding's first line, without "====== " and without the kernel's name.
std::string Heading(const Finding& finding);

}  // namespace ksan::report
