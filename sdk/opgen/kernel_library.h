// Compiles every kernel of a project into one object, for npu_op_kernel_library.
#pragma once

#include <filesystem>
#include <string>

namespace ksan::opgen {

struct KernelLibraryRequest {
  std::filesystem::path host_library;
  std::filesystem::path source_base;
  // One rule a line, in fields parted by tabs: `option`, an operator or ALL, chips, the option; or
  // `source`, an operator or ALL, chips, a folder, a file. No chips means all.
  std::filesystem::path rules;
  std::string soc;
  std::string linker;
  bool needs_config = false;  // Leave out operators that have no AddConfig for a modelled chip.
  // Gets kernels.o, kernels.d for make, and in objects/ each variant by itself.
  std::filesystem::path folder;
};

void BuildKernelLibrary(const KernelLibraryRequest& request);

}  // namespace ksan::opgen
