// Reads the commands of a CMake file without running it: an operator's CMakeLists.txt calls
// functions that only its repository defines, with CANN installed.
#pragma once

#include <map>

#include "sdk/opcheck/text.h"

namespace ksan::opcheck {

struct CmakeCall {
  std::string name;  // In lower case.
  Words arguments;   // An unknown variable stays as ${NAME}.
  int line = 0;
  bool is_certain = true;  // False under a condition that the known variables do not settle.
};

using CmakeVariables = std::map<std::string, std::string>;

// Follows set(), list(APPEND) and if(), and leaves out the branches that cannot be taken.
std::vector<CmakeCall> ReadCmakeCalls(const fs::path& file, CmakeVariables& variables);

// None if the answer depends on something unknown.
std::optional<bool> EvaluateCmakeCondition(const Words& words, const CmakeVariables& variables);

}  // namespace ksan::opcheck
