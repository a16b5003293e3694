#pragma once

#include <vector>

#include "runtime/device/global_memory.h"

namespace ksan::runtime {

// While it lives, the tensors that the calling thread has declared bound a kernel's accesses.
class DeclaredTensors {
 public:
  explicit DeclaredTensors(GlobalMemory& memory);
  ~DeclaredTensors();
  DeclaredTensors(const DeclaredTensors&) = delete;
  DeclaredTensors& operator=(const DeclaredTensors&) = delete;

 private:
  std::vector<shadow::Partition*> partitions_;
};

}  // namespace ksan::runtime
