// How kernels, blocks, tools and users' text are spelled in every format.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "report/check_options.h"
#include "report/finding.h"

namespace ksan::report {

enum class Demangle { kFull, kSimple, kNo };

// kFull gives the signature, and kSimple the qualified name without template arguments.
std::string KernelName(std::string_view symbol, Demangle demangle);

// The same, with a signature in double quotes.
std::string QuotedKernelName(std::string_view symbol, Demangle demangle);

// "aiv" or "aic".
std::string_view Name(CoreType type);

struct BlockRun {
  CoreType type;
  uint32_t first;
  uint32_t last;
};

// The runs of consecutive blocks.
std::vector<BlockRun> BlockRuns(const std::set<Block>& blocks);

// "aiv(0-2,4),aic(1)".
std::string BlockList(const std::set<Block>& blocks);

// "memcheck, racecheck and initcheck".
std::string ToolList(const Tools& tools);

// Valid UTF-8 that is safe on a terminal and in XML. Each other byte becomes one '?', so columns
// stay where they were. Tabs and newlines are kept.
std::string Printable(std::string_view text);

// Without the white space at its ends.
std::string_view Trimmed(std::string_view text);

}  // namespace ksan::report
