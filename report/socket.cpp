#include "report/socket.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>

namespace ksan::report {
namespace {

using Length = uint32_t;

// Zero unless the descriptor is an open socket.
ino_t InodeOf(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && S_ISSOCK(status.st_mode) ? status.st_ino : 0;
}

// In a process whose stdout is closed, a socket must not take its number and receive its text.
int AboveStandardStreams(int descriptor) {
  if (descriptor < 0 || descriptor > STDERR_FILENO) {
    return descriptor;
  }
  const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(descriptor);
  return moved;
}

std::unique_ptr<Socket> Open(const std::string& path,
                             int (*attach)(int, const sockaddr*, socklen_t)) {
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path.size() >= sizeof address.sun_path) {
    errno = ENAMETOOLONG;
    return nullptr;
  }
  path.copy(address.sun_path, path.size());
  const int descriptor = AboveStandardStreams(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (descriptor < 0) {
    return nullptr;
  }
  auto opened = std::make_unique<Socket>(descriptor);
  const auto* name = reinterpret_cast<const sockaddr*>(&address);
  if (TEMP_FAILURE_RETRY(attach(descriptor, name, sizeof address)) != 0) {
    return nullptr;
  }
  return opened;
}

}  // namespace

std::unique_ptr<Socket> Socket::Connect(const std::string& path) { return Open(path, connect); }

std::unique_ptr<Socket> Socket::Listen(const std::string& path) {
  return Open(path, [](int descriptor, const sockaddr* name, socklen_t size) {
    return bind(descriptor, name, size) == 0 ? listen(descriptor, SOMAXCONN) : -1;
  });
}

Socket::Socket(int descriptor) : descriptor_(descriptor), inode_(InodeOf(descriptor)) {}

Socket::~Socket() {
  const int error = errno;
  if (IsIntact()) {
    close(descriptor_);
  }
  errno = error;
}

bool Socket::IsIntact() const { return InodeOf(descriptor_) == inode_; }

bool Socket::Write(std::string_view packet) const {
  const auto length = static_cast<Length>(packet.size());
  std::string bytes(reinterpret_cast<const char*>(&length), sizeof length);
  bytes += packet;
  for (std::string_view rest = bytes; !rest.empty();) {
    const auto sent = TEMP_FAILURE_RETRY(send(descriptor_, rest.data(), rest.size(), MSG_NOSIGNAL));
    if (sent < 0) {
      return false;
    }
    rest.remove_prefix(sent);
  }
  return true;
}

bool Socket::Receive() {
  std::array<char, 4096> chunk;  // Small: the caller may be on a fiber's or a signal's stack.
  const auto size = TEMP_FAILURE_RETRY(recv(descriptor_, chunk.data(), chunk.size(), 0));
  if (size <= 0) {
    return false;
  }
  received_.append(chunk.data(), size);
  return true;
}

std::optional<std::string> Socket::TakePacket() {
  Length length = 0;
  if (received_.size() < sizeof length) {
    return std::nullopt;
  }
  std::memcpy(&length, received_.data(), sizeof length);
  if (received_.size() - sizeof length < length) {
    return std::nullopt;
  }
  std::string packet = received_.substr(sizeof length, length);
  received_.erase(0, sizeof length + length);
  return packet;
}

std::optional<std::string> Socket::Ask(std::string_view packet) {
  if (!Write(packet)) {
    return std::nullopt;
  }
  std::optional<std::string> answer = TakePacket();
  while (!answer && Receive()) {
    answer = TakePacket();
  }
  return answer;
}

}  // namespace ksan::report
