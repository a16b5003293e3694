// Instruction_statistic.csv and Pipe_statistic.csv, in msKPP's columns.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "report/profile/table.h"

namespace ksan::profile {

inline constexpr const char* kInstructionStatisticFile = "Instruction_statistic.csv";
inline constexpr const char* kPipeStatisticFile = "Pipe_statistic.csv";

// The vendor's GB/s count in these.
inline constexpr double kBytesPerGigabyte = 1 << 30;

// What one instruction or many have done.
struct Work {
  uint64_t cycles = 0;
  std::optional<uint64_t> bytes;       // Of moves.
  std::optional<uint64_t> operations;  // Of arithmetic.

  Work& operator+=(const Work& other);
};

class Statistics {
 public:
  // Rows keep the order in which their pipes came, and then that within the pipe.
  void Add(const std::string& pipe, const std::string& instruction, const Work& work);

  Table ByInstruction(double megahertz) const;
  // The first row is "Total". Its duration is the elapsed time, and its other cells are sums.
  Table ByPipe(double megahertz, uint64_t elapsed_cycles) const;

 private:
  using Rows = std::vector<std::pair<std::string, Work>>;

  std::vector<std::pair<std::string, Rows>> pipes_;
};

}  // namespace ksan::profile
