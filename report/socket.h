// A Unix stream socket that carries packets, each preceded by its length.
#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace ksan::report {

class Socket {
 public:
  // Both give null and leave errno set when they fail.
  static std::unique_ptr<Socket> Connect(const std::string& path);
  static std::unique_ptr<Socket> Listen(const std::string& path);

  // Takes the descriptor over.
  explicit Socket(int descriptor);
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket();

  int descriptor() const { return descriptor_; }

  // False once the program has closed the descriptor behind our back, as daemons do.
  bool IsIntact() const;

  // False when the peer is gone. Never raises SIGPIPE.
  bool Write(std::string_view packet) const;

  // Waits for more bytes. False at the end of the stream.
  bool Receive();

  // The next packet among the bytes received, if it is whole.
  std::optional<std::string> TakePacket();

  // Writes a packet and waits for the answer. None when the peer is gone.
  std::optional<std::string> Ask(std::string_view packet);

 private:
  int descriptor_;
  ino_t inode_;
  std::string received_;
};

}  // namespace ksan::report
