// What is known to have finished on one core.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace ksan::shadow {

enum class Pipe : uint8_t { kS, kV, kM, kMte1, kMte2, kMte3, kFix };
inline constexpr size_t kPipeCount = 7;

constexpr size_t Index(Pipe pipe) { return static_cast<size_t>(pipe); }

inline std::string_view Name(Pipe pipe) {
  constexpr std::array<std::string_view, kPipeCount> kNames = {
      "PIPE_S", "PIPE_V", "PIPE_M", "PIPE_MTE1", "PIPE_MTE2", "PIPE_MTE3", "PIPE_FIX"};
  return kNames[Index(pipe)];
}

// An instruction's time is its number on its pipe, from 1. Flags and barriers publish all of a
// pipe's earlier instructions at once, so one time per pipe says all that can be known.
struct Clock {
  std::array<uint32_t, kPipeCount> finished{};
  // The scalar accesses up to this time came earlier in the program, finished or not.
  uint32_t issued = 0;
  // Which of its core's snapshots of the other cores applies. Later snapshots know more.
  uint32_t snapshot = 0;

  // How far another core can tell that the pipe has come.
  uint32_t Reached(Pipe pipe) const { return pipe == Pipe::kS ? issued : finished[Index(pipe)]; }

  void Join(const Clock& other) {
    // `finished` and `issued` fill two vector registers, which the compiler does not see by itself.
    using Times = uint32_t __attribute__((vector_size(sizeof finished + sizeof issued)));
    Times own;
    Times others;
    std::memcpy(&own, this, sizeof own);
    std::memcpy(&others, &other, sizeof others);
    own = own > others ? own : others;
    std::memcpy(static_cast<void*>(this), &own, sizeof own);
    snapshot = std::max(snapshot, other.snapshot);
  }

  bool operator==(const Clock&) const = default;
};

}  // namespace ksan::shadow
