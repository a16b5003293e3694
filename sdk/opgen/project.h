// Writes a new operator project, or adds operators to one.
#pragma once

#include "sdk/opgen/prototype.h"

namespace ksan::opgen {

struct ProjectRequest {
  std::vector<Prototype> operators;
  std::vector<std::string> families;  // Of chips, as FamilyOf names them.
  std::filesystem::path folder;
  bool extends = false;
};

// Throws before it writes anything if one of its files exists.
void WriteProject(const ProjectRequest& request);

}  // namespace ksan::opgen
