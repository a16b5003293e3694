#include "cli/installation.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "cli/program.h"
#include "report/files.h"

namespace ksan::cli {

std::filesystem::path Prefix() {
  return std::filesystem::canonical("/proc/self/exe").parent_path().parent_path();
}

void Execute(std::vector<std::string> command) {
  execvp(command[0].c_str(), Pointers(command).data());
  throw report::InputError(fmt::format("cannot run '{}': {}", command[0], std::strerror(errno)));
}

}  // namespace ksan::cli
