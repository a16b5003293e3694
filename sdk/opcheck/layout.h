// Where an operator folder, and the repository around it, keep things.
#pragma once

#include "sdk/opcheck/request.h"

namespace ksan::opcheck {

struct Layout {
  // Throws unless the request's folder and files exist.
  explicit Layout(const Request& request);

  // The first of `names` that is in op_kernel/, or else in a folder under it.
  fs::path FindKernel(const Words& names) const;

  fs::path folder;
  std::vector<fs::path> host_sources;
  std::vector<fs::path> include_folders;
  std::vector<fs::path> option_files;
};

}  // namespace ksan::opcheck
