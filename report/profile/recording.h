// All that a profiled process tells `ksan` of one launch. Times are estimated cycles.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "report/finding.h"

namespace ksan::profile {

enum Pipe : uint8_t { kS, kV, kM, kMte1, kMte2, kMte3, kFix };
inline constexpr size_t kPipeCount = 7;
inline constexpr std::array<const char*, kPipeCount> kPipeNames = {
    "PIPE-S", "PIPE-V", "PIPE-M", "PIPE-MTE1", "PIPE-MTE2", "PIPE-MTE3", "PIPE-FIX"};

// An instruction, a flag or a wait at one place in the program. Number 0 stands for none.
struct Operation {
  enum class Role : uint8_t { kMove, kArithmetic, kSeries, kSet, kWait };

  std::string name;
  std::string flag;  // Of a set or a wait that has an id: what the id numbers.
  uint32_t place = 0;
  Pipe pipe = kS;
  Role role = Role::kMove;
  bool on_cube = false;
  bool is_assumed = false;  // No figure is published for its cost.

  bool is_instruction() const { return role < Role::kSet; }
};

// All runs of one operation on one of the chip's cores.
struct Tally {
  uint32_t core = 0;
  uint32_t operation = 0;
  uint64_t count = 0;
  uint64_t cycles = 0;
  uint64_t amount = 0;  // Bytes of a move, or elements of arithmetic.
};

// All the times that one operation has held up its pipe because of one instruction.
struct Stall {
  uint32_t operation = 0;
  uint32_t cause = 0;
  uint64_t count = 0;
  uint64_t cycles = 0;
  uint64_t longest = 0;
};

// What one core does for one block.
struct CoreRun {
  uint32_t block = 0;
  uint32_t subblock = 0;
  bool on_cube = false;
  uint32_t core = 0;
  uint64_t start = 0;
  uint64_t cycles = 0;
  uint64_t scalar_waits = 0;                // For its own pipes.
  std::array<uint64_t, kPipeCount> busy{};  // Flags and waits aside.
  std::array<uint64_t, kPipeCount> moved{};
  std::array<uint64_t, kPipeCount> ub_read{};
  std::array<uint64_t, kPipeCount> ub_written{};
};

// One run of an operation, or a row of the scalar unit's accesses.
struct Span {
  uint32_t core = 0;
  uint32_t operation = 0;
  uint64_t start = 0;
  uint64_t cycles = 0;
  uint64_t amount = 0;  // As in Tally, or a flag's id.
  uint32_t count = 1;
  uint32_t cause = 0;  // The instruction that a wait has stalled for.
  uint32_t set = 0;    // One more than the position of a wait's set, or 0.
};

struct ChipCore {
  std::string name;  // "core0.veccore1".
  bool is_cube = false;
  uint64_t traced_until = 0;  // These two are 0 unless its trace is cut.
  uint64_t untraced = 0;
};

struct Launch {
  std::string chip;
  uint32_t arch = 0;
  uint32_t megahertz = 0;
  int32_t device = 0;
  uint32_t blocks = 0;
  uint32_t cube_cores = 0;  // Of each block.
  uint32_t vector_cores = 0;
  uint32_t process = 0;
  bool is_sanitized = false;
  bool ran_to_end = false;
  uint64_t cycles = 0;
  uint64_t shared_gm_cycles = 0;  // What all copies together lose to each other.
};

struct Recording {
  Launch launch;
  std::vector<report::Note> places;  // The call's name, and its stack.
  std::vector<Operation> operations;
  std::vector<ChipCore> cores;
  std::vector<CoreRun> runs;
  std::vector<Tally> tallies;
  std::vector<Stall> stalls;
  std::vector<Span> spans;
};

}  // namespace ksan::profile
