// How a process finds the `ksan` among its ancestors once its environment has been cleared.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

namespace ksan::report {

// None if the process is gone, or /proc does not tell.
std::optional<pid_t> ParentOf(pid_t process);

// Shows a socket's path in /proc, as the name of an open file. Only this user and root can see it.
class Signpost {
 public:
  explicit Signpost(const std::string& socket_path);
  Signpost(const Signpost&) = delete;
  Signpost& operator=(const Signpost&) = delete;
  ~Signpost();

  // The path that the nearest ancestor with a signpost shows.
  static std::optional<std::string> Find();

 private:
  int descriptor_;
};

}  // namespace ksan::report
