// Child processes. An operator's code runs in them, since it may crash or never end.
#pragma once

#include <functional>

#include "sdk/opcheck/text.h"

namespace ksan::opcheck {

inline constexpr int kBadUsageStatus = 2;
inline constexpr int kSignalStatusBase = 128;

// Thrown once a child has ended after a signal that asks this process to end.
struct Interrupted {
  int signal;
};

// Lets SIGINT, SIGTERM and SIGHUP unwind the stack, which removes the temporary folder.
void CatchInterruptions();
void ThrowIfInterrupted();

// Both return the child's status as a shell gives it.
int RunForked(const std::function<int()>& work);
int RunProgram(const Words& command);

// Sends stdout and stderr to a file for as long as it lives.
class Redirection {
 public:
  explicit Redirection(const fs::path& file);
  Redirection(const Redirection&) = delete;
  ~Redirection();

 private:
  int stdout_;
  int stderr_;
};

}  // namespace ksan::opcheck
