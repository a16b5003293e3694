// An operator folder, built as far as it is needed.
#pragma once

#include "sdk/opcheck/layout.h"
#include "sdk/opcheck/own_options.h"
#include "sdk/operator/operator.h"

namespace ksan::opcheck {

class Project {
 public:
  // Builds the host code under `work`, unless it is there already, and loads it.
  Project(const Request& request, fs::path work, const std::string& chip);

  // Compiles the kernel for one tiling key, unless that has been done.
  const KsanKernel& LoadKernel(size_t combination, uint64_t key) const;

  const op::Operator& op() const { return op_; }
  const Layout& layout() const { return layout_; }
  const fs::path& work() const { return work_; }
  const fs::path& kernel_file() const { return kernel_file_; }
  // With what the request adds.
  const OwnOptions& options() const { return options_; }

 private:
  fs::path BuildHost() const;

  Layout layout_;
  fs::path work_;
  Words shared_flags_;
  op::Operator op_;
  OwnOptions options_;
  fs::path kernel_file_;
};

}  // namespace ksan::opcheck
