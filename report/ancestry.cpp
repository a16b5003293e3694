#include "report/ancestry.h"

#include <sys/mman.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace ksan::report {
namespace {

namespace fs = std::filesystem;

// The link in /proc reads "/memfd:NAME (deleted)".
constexpr std::string_view kLinkStart = "/memfd:";
constexpr std::string_view kLinkEnd = " (deleted)";
constexpr std::string_view kLabel = "ksan-socket=";

fs::path FolderOf(pid_t process) { return fs::path("/proc") / std::to_string(process); }

std::optional<std::string> PathShownBy(pid_t process) {
  const std::string start = std::string(kLinkStart).append(kLabel);
  std::error_code error;
  for (fs::directory_iterator file(FolderOf(process) / "fd", error), end; file != end;
       file.increment(error)) {
    const std::string link = fs::read_symlink(*file, error);
    if (link.starts_with(start) && link.ends_with(kLinkEnd)) {
      return link.substr(start.size(), link.size() - start.size() - kLinkEnd.size());
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<pid_t> ParentOf(pid_t process) {
  std::string status;  // "PID (NAME) STATE PARENT ...", where NAME may hold anything.
  std::getline(std::ifstream(FolderOf(process) / "stat"), status, '\0');
  char state = 0;
  pid_t parent = 0;
  if (std::istringstream(status.substr(status.rfind(')') + 1)) >> state >> parent) {
    return parent;
  }
  return std::nullopt;
}

Signpost::Signpost(const std::string& socket_path)
    : descriptor_(memfd_create(std::string(kLabel).append(socket_path).c_str(), MFD_CLOEXEC)) {}

Signpost::~Signpost() { close(descriptor_); }

std::optional<std::string> Signpost::Find() {
  for (pid_t ancestor = getppid(); ancestor != 0; ancestor = ParentOf(ancestor).value_or(0)) {
    if (std::optional<std::string> path = PathShownBy(ancestor)) {
      return path;
    }
  }
  return std::nullopt;
}

}  // namespace ksan::report
