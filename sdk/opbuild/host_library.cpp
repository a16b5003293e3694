#include "sdk/opbuild/host_library.h"

#include <dlfcn.h>

#include "sdk/operator/error.h"

namespace ksan::op {

namespace fs = std::filesystem;

void BuildHostLibrary(const Command& arguments, const fs::path& library) {
  fs::create_directories(fs::absolute(library).parent_path());
  Command command = {Installed("bin/ksan-cc"), "-shared", "-o", library, "-std=gnu++17",
                     // The vendor builds host code with g++, which accepts these.
                     "-Wno-error=c++11-narrowing", "-Wno-vla-cxx-extension", "-x", "c++"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  RunTool(command, "compile the operator's host code");
}

void* LoadSymbol(const fs::path& library, const char* symbol) {
  void* handle = dlopen(fs::absolute(library).c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (handle == nullptr) {
    throw Error(ACLNN_ERR_INNER, "could not load {}", dlerror());
  }
  return dlsym(handle, symbol);
}

const Registry& LoadHostLibrary(const fs::path& library) {
  void* getter = LoadSymbol(library, "ksan_operator_registry");
  const auto* registry =
      getter != nullptr ? static_cast<Registry*>(reinterpret_cast<void* (*)()>(getter)()) : nullptr;
  if (registry == nullptr || registry->definitions.empty()) {
    throw Error(ACLNN_ERR_INNER, "the host code registers no operator with OP_ADD");
  }
  return *registry;
}

}  // namespace ksan::op
