// A checked process's line to the `ksan` that started it or one of its ancestors.
#pragma once

#include <memory>
#include <string>

#include "report/check_options.h"
#include "report/message.h"

namespace ksan::report {

// Not thread-safe. After a fork, the child's first Send makes a connection of its own.
class Channel {
 public:
  // Null when the process does not run under `ksan`, or cannot reach it, which it says on stderr.
  // `printed_to` is for a nested `ksan`; see Greeting.
  static std::unique_ptr<Channel> Connect(const std::string& printed_to = "");

  virtual ~Channel() = default;

  virtual const CheckOptions& options() const = 0;

  // Returns once `ksan` has printed what it will, which keeps its lines in step with the program's.
  // Flushes stdout to the same end.
  virtual void Send(const Message& message) = 0;

  // Whether `ksan` has answered the last message with a request to stop in the debugger.
  virtual bool must_stop() const = 0;
};

}  // namespace ksan::report
