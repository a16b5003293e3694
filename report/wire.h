// How messages travel between a checked process and `ksan`.
//
// The client opens with a Greeting and is answered with a Welcome. Each Message is answered with an
// empty packet or with kStopAnswer. Both ends run on one machine, so numbers keep its byte order.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "report/check_options.h"
#include "report/message.h"

namespace ksan::report {

// Holds the path of the socket of the nearest `ksan` among a process's ancestors.
inline constexpr const char* kSocketVariable = "KSAN_SOCKET";

// Raise it whenever a type that travels changes, but for Greeting, which must not.
inline constexpr uint32_t kWireVersion = 5;

// Asks the process to stop in its debugger.
inline constexpr const char* kStopAnswer = "stop";

struct Greeting {
  uint32_t version = kWireVersion;
  // Set by a nested `ksan`: identifies the file in which it prints these messages itself.
  std::string printed_to;
};

struct Welcome {
  CheckOptions options;
};

// For Greeting, Welcome, Message and profile::Recording.
template <typename T>
std::string Encode(const T& value);

// None when the bytes are not exactly one T.
template <typename T>
std::optional<T> Decode(std::string_view bytes);

}  // namespace ksan::report
