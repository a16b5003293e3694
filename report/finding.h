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
  kCountMismatch,    // "never read" or "left unchanged".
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

// A row of a timeline: one of a core's pipes, a stream, or the host.
struct Lane {
  std::optional<Block> block;
  std::string name;
};

enum class StepKind {
  kWork,
  kSet,
  kWait,
  kBarrier,
  kFullBarrier,  // Of all its core's pipes.
  kGap,          // Steps of any of its core's pipes that are left out; a count of 0 is unknown.
};

struct Step {
  uint32_t lane = 0;
  StepKind kind = StepKind::kWork;
  std::string name;
  uint64_t count = 1;  // Of like steps in a row.
  Stack stack;         // Once it is symbolised, only the user's frame.
};

// Orders one step after another. Steps are given by their positions.
struct Arrow {
  uint32_t from = 0;
  uint32_t to = 0;
  std::string name;
};

// What ran around the two sites of a conflict.
struct Timeline {
  std::vector<Lane> lanes;
  std::vector<Step> steps;  // In an order in which they can have begun.
  std::vector<Arrow> arrows;
  uint32_t first = 0;  // The steps of the two sites.
  uint32_t second = 0;
};

struct Bytes {
  uint64_t begin = 0;
  uint64_t end = 0;
};

enum class AreaKind {
  kOwner,  // What the operand came from.
  kOther,
  kPadding,
  kFreed,
};

// An allocation, a tensor, a buffer or a tile. Areas may overlap.
struct Area {
  Bytes bytes;
  AreaKind kind = AreaKind::kOther;
  std::string name;
  Stack stack;  // Where it was set up. As for a step.
};

// A memory fault among what lies around it. The lists hold what is nearest to the fault.
struct MemoryMap {
  Bytes memory;  // A GM allocation with its padding, or an on-chip memory.
  std::vector<Area> areas;
  uint64_t area_count = 0;
  Bytes hull;  // Of the whole access.
  std::vector<Bytes> ranges;
  uint64_t range_count = 0;
  std::vector<Bytes> faulty;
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
  std::optional<uint32_t> schedule;  // The seed of the run, if it had one.
  // These two come only if CheckOptions::illustrates is set.
  std::optional<Timeline> timeline;
  std::optional<MemoryMap> map;
};

// The stable name of a kind, such as "illegal-access".
std::string_view Id(Kind kind);

// The finding's first line, without "====== " and without the kernel's name.
std::string Heading(const Finding& finding);

}  // namespace ksan::report
