// The socket that checked processes connect to, and the connection of each.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "cli/outputs.h"
#include "report/channel.h"
#include "report/collector.h"
#include "report/socket.h"

namespace ksan::cli {

// Listens in a temporary folder that only this user can enter.
class Listener {
 public:
  // Throws std::system_error.
  Listener();
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  std::string path() const { return folder_ / "socket"; }
  int descriptor() const { return socket_->descriptor(); }

  struct Peer {
    std::unique_ptr<report::Socket> socket;
    pid_t pid = 0;
  };

  // None if the process is gone or belongs to another user. Throws std::system_error.
  std::optional<Peer> Accept() const;

 private:
  bool ListenUnder(const std::filesystem::path& parent);

  std::filesystem::path folder_;
  std::unique_ptr<report::Socket> socket_;
};

// The outer `ksan` vouches for its own checks, so they must run too.
void Widen(report::CheckOptions& checks, const report::CheckOptions& outer);

// What the connections of one run share.
struct Service {
  const report::Collection& collection;
  const report::CheckOptions& checks;
  Outputs& outputs;
  bool halt_on_error = false;
  bool is_nested = false;
  // For `ksan profile`, which prints no findings as they come. False if it cannot read the message.
  std::function<bool(const report::Profiled&)> take_profile;
};

class Connection {
 public:
  Connection(Listener::Peer peer, const Service& service);

  int descriptor() const { return peer_.socket->descriptor(); }
  pid_t pid() const { return peer_.pid; }
  bool is_ksan() const { return is_ksan_; }

  // The process has been left waiting, since --halt-on-error applies.
  bool must_halt() const { return service_.halt_on_error && collector_ && collector_->has_error(); }

  // Call at each request to stop. True if the launch that runs has outlasted an earlier request.
  bool IgnoresInterruption();

  // Reads what has arrived and answers it. False when the connection is over.
  bool Serve();

  // Prints what was held back.
  void Close();

 private:
  bool Greet(const std::string& packet);
  bool Handle(const std::string& packet);
  bool Lose(const std::string& reason);

  Listener::Peer peer_;
  const Service& service_;
  bool is_ksan_ = false;
  uint64_t interrupted_launch_ = 0;
  std::chrono::steady_clock::time_point interrupted_at_;
  std::optional<report::Collector> collector_;
  std::unique_ptr<report::Channel> outer_;
};

}  // namespace ksan::cli
