#include "cli/server.h"

#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "cli/progress.h"
#include "report/wire.h"

namespace ksan::cli {

namespace fs = std::filesystem;

Listener::Listener() {
  // A socket's path is short, and TMPDIR may be too deep for it.
  const char* preferred = std::getenv("TMPDIR");
  if (!(preferred != nullptr && *preferred != '\0' && ListenUnder(fs::absolute(preferred))) &&
      !ListenUnder("/tmp")) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot make a socket in $TMPDIR or /tmp");
  }
}

Listener::~Listener() {
  unlink(path().c_str());
  rmdir(folder_.c_str());
}

bool Listener::ListenUnder(const fs::path& parent) {
  std::string name = parent / "ksan-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    return false;
  }
  folder_ = name;
  socket_ = report::Socket::Listen(path());
  if (!socket_) {
    std::error_code ignored;
    const int error = errno;
    fs::remove_all(folder_, ignored);
    errno = error;
  }
  return socket_ != nullptr;
}

std::optional<Listener::Peer> Listener::Accept() const {
  const int accepted = accept4(descriptor(), nullptr, nullptr, SOCK_CLOEXEC);
  if (accepted < 0) {
    if (errno == ECONNABORTED || errno == EINTR) {
      return std::nullopt;
    }
    throw std::system_error(errno, std::generic_category(), "cannot accept a checked process");
  }
  auto socket = std::make_unique<report::Socket>(accepted);
  ucred owner{};
  socklen_t size = sizeof owner;
  // Root passes the folder's permissions, and can act as this user anyway.
  if (getsockopt(accepted, SOL_SOCKET, SO_PEERCRED, &owner, &size) != 0 ||
      (owner.uid != geteuid() && owner.uid != 0)) {
    LogNotice("refused a connection from another user's process.");
    return std::nullopt;
  }
  return Peer{std::move(socket), owner.pid};
}

void Widen(report::CheckOptions& checks, const report::CheckOptions& outer) {
  checks.check_dcci =
      (checks.tools.racecheck && checks.check_dcci) || (outer.tools.racecheck && outer.check_dcci);
  for (const auto& [name, flag] : report::kToolNames) {
    checks.tools.*flag |= outer.tools.*flag;
  }
  checks.jobs = checks.jobs != 0 ? checks.jobs : outer.jobs;
  checks.schedule = checks.schedule ? checks.schedule : outer.schedule;
  checks.illustrates |= outer.illustrates;
  checks.profiles |= outer.profiles;
  checks.strict |= outer.strict;
  checks.check_leaks |= outer.check_leaks;
  checks.check_unused_memory |= outer.check_unused_memory;
  checks.check_counts |= outer.check_counts;
  if (checks.soc_version == report::CheckOptions().soc_version) {
    checks.soc_version = outer.soc_version;
  }
}

Connection::Connection(Listener::Peer peer, const Service& service)
    : peer_(std::move(peer)), service_(service) {}

bool Connection::IgnoresInterruption() {
  // One request may come twice: `timeout` signals its child, and then the whole group.
  constexpr std::chrono::milliseconds kSameRequest{500};
  const uint64_t launch = collector_ && !is_ksan_ ? collector_->running_launch() : 0;
  const auto now = std::chrono::steady_clock::now();
  if (std::exchange(interrupted_launch_, launch) != launch) {
    interrupted_at_ = now;
  }
  return launch != 0 && now - interrupted_at_ > kSameRequest;
}

bool Connection::Serve() {
  if (!peer_.socket->Receive()) {
    return false;
  }
  while (const std::optional<std::string> packet = peer_.socket->TakePacket()) {
    if (!(collector_ ? Handle(*packet) : Greet(*packet))) {
      return false;
    }
  }
  return true;
}

void Connection::Close() {
  HideProgress();
  if (collector_) {
    collector_->Close();
  }
  LogInfo(fmt::format("process {} has disconnected", pid()));
}

bool Connection::Greet(const std::string& packet) {
  const auto greeting = report::Decode<report::Greeting>(packet);
  if (!greeting || greeting->version != report::kWireVersion) {
    return Lose("runs with another version of ksan's runtime");
  }
  LogInfo(fmt::format("process {} has connected", pid()));
  is_ksan_ = !greeting->printed_to.empty();
  Outputs& outputs = service_.outputs;
  const bool prints = !service_.take_profile && greeting->printed_to != outputs.TextIdentity();
  collector_.emplace(service_.collection, [&outputs, prints](std::string_view text) {
    if (prints) {
      outputs.Print(text);
    }
  });
  if (service_.is_nested) {
    outer_ = report::Channel::Connect(outputs.TextIdentity());
  }
  return peer_.socket->Write(report::Encode(report::Welcome{service_.checks}));
}

bool Connection::Handle(const std::string& packet) {
  std::optional<report::Message> message = report::Decode<report::Message>(packet);
  if (!message) {
    return Lose("sent a message that ksan cannot read");
  }
  HideProgress();
  if (const auto* progress = std::get_if<report::Progressed>(&*message)) {
    ShowProgress(collector_->kernel_name(), *progress);
    return peer_.socket->Write("");
  }
  if (const auto* profiled = std::get_if<report::Profiled>(&*message);
      profiled != nullptr && service_.take_profile && !service_.take_profile(*profiled)) {
    return Lose("sent a profile that ksan cannot read");
  }
  collector_->Receive(*message);
  if (outer_) {
    outer_->Send(*message);
  }
  return must_halt() || peer_.socket->Write(collector_->must_stop() ? report::kStopAnswer : "");
}

bool Connection::Lose(const std::string& reason) {
  LogError(fmt::format("process {} {}", pid(), reason));
  ++service_.collection.report.runs.back().lost_processes;
  return false;
}

}  // namespace ksan::cli
