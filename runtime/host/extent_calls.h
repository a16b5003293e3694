#pragma once

#include <vector>

#include "runtime/device/global_memory.h"

namespace ksan::runtime {

// Those that the calling thread has declared since it last took them.
std::vector<shadow::Tensor> TakeDeclaredTensors();

// While it lives, the tensors bound a kernel's accesses.
class DeclaredTensors {
 public:
  DeclaredTensors(GlobalMemory& memory, std::vector<shadow::Tensor> tensors);
  ~DeclaredTensors();
  DeclaredTensors(const DeclaredTensors&) = delete;
  DeclaredTensors& operator=(const DeclaredTensors&) = delete;

 private:
  std::vector<shadow::Partition*> partitions_;
};

}  // namespace ksan::runtime
