#include <fstream>
#include <mutex>
#include <nlohmann/json.hpp>

#include "sdk/acl/call.h"

namespace ksan::acl {
namespace {

struct Library {
  std::mutex mutex;
  uint64_t users = 0;
  bool finalized = false;
};

// Most settings steer dumps and profilers, which have no bearing on what a program computes.
void CheckConfiguration(const std::string& path) {
  std::ifstream file(path);
  const bool empty = (file >> std::ws).eof();
  Require(file.is_open() && !file.bad(), ACL_ERROR_INVALID_FILE, "cannot read " + path);
  if (empty) {
    return;
  }
  const auto settings = nlohmann::json::parse(file, nullptr, /*allow_exceptions=*/false);
  Require(!settings.is_discarded(), ACL_ERROR_PARSE_FILE, path + " is not JSON");
  if (settings.contains("defaultDevice")) {
    Refuse("defaultDevice in aclInit's configuration");
  }
}

}  // namespace

ACL_API aclError aclInit(const char* configPath) {
  return Call(__func__, [&] {
    auto& library = Lasting<Library>();
    const std::lock_guard lock(library.mutex);
    if (library.users == 0 && configPath != nullptr && *configPath != '\0') {
      CheckConfiguration(configPath);
    }
    library.finalized = false;
    Require(++library.users == 1, ACL_ERROR_REPEAT_INITIALIZE, "ACL is already initialised");
  });
}

// Many programs call this without aclInit, and that succeeds.
ACL_API aclError aclFinalize() {
  return Call(__func__, [] {
    auto& library = Lasting<Library>();
    const std::lock_guard lock(library.mutex);
    Require(!library.finalized, ACL_ERROR_REPEAT_FINALIZE, "ACL is already finalised");
    library.users = 0;
    library.finalized = true;
  });
}

ACL_API aclError aclFinalizeReference(uint64_t* refCount) {
  return Call(__func__, [&] {
    auto& library = Lasting<Library>();
    const std::lock_guard lock(library.mutex);
    Require(library.users > 0, ACL_ERROR_REPEAT_FINALIZE, "no aclInit is left to match");
    library.finalized = --library.users == 0;
    if (refCount != nullptr) {
      *refCount = library.users;
    }
  });
}

}  // namespace ksan::acl
