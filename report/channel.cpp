#include "report/channel.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "report/ancestry.h"
#include "report/socket.h"
#include "report/wire.h"

namespace ksan::report {
namespace {

class SocketChannel final : public Channel {
 public:
  SocketChannel(std::string path, std::string printed_to)
      : path_(std::move(path)), printed_to_(std::move(printed_to)) {}

  bool Open() {
    owner_ = getpid();
    // The inherited connection closes only now, since it is what keeps `ksan` waiting for us.
    socket_ = Socket::Connect(path_);
    if (!socket_) {
      return GiveUp(std::string("cannot reach ksan at ") + path_ + ": " + std::strerror(errno));
    }
    const auto answer = socket_->Ask(Encode(Greeting{.printed_to = printed_to_}));
    const auto welcome = answer ? Decode<Welcome>(*answer) : std::nullopt;
    if (!welcome) {
      return GiveUp("ksan at " + path_ + " refused the connection");
    }
    options_ = welcome->options;
    return true;
  }

  const CheckOptions& options() const override { return options_; }

  void Send(const Message& message) override {
    const int program_errno = errno;
    must_stop_ = false;
    if (socket_ && (getpid() != owner_ || !socket_->IsIntact())) {
      Open();
    }
    if (socket_) {
      std::fflush(stdout);
      const std::optional<std::string> answer = socket_->Ask(Encode(message));
      must_stop_ = answer == kStopAnswer;
      if (!answer) {
        GiveUp("lost the connection to ksan");
      }
    }
    errno = program_errno;
  }

  bool must_stop() const override { return must_stop_; }

 private:
  bool GiveUp(const std::string& reason) {
    socket_.reset();
    std::fprintf(stderr, "[ksan] %s; this process's findings go unreported.\n", reason.c_str());
    return false;
  }

  std::string path_;
  std::string printed_to_;
  pid_t owner_ = 0;
  std::unique_ptr<Socket> socket_;
  CheckOptions options_;
  bool must_stop_ = false;
};

}  // namespace

std::unique_ptr<Channel> Channel::Connect(const std::string& printed_to) {
  const char* named = std::getenv(kSocketVariable);
  const std::string path = named != nullptr ? named : Signpost::Find().value_or("");
  if (path.empty()) {
    return nullptr;
  }
  auto channel = std::make_unique<SocketChannel>(path, printed_to);
  return channel->Open() ? std::move(channel) : nullptr;
}

}  // namespace ksan::report
