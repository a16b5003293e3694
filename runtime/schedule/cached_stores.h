// The scalar stores to GM that a launch's cores have made and not yet written back.
//
// A core writes back whole lines. That is shown only where two cores hold one line, which is what
// racecheck reports; elsewhere the bytes that were not stored are left alone.
#pragma once

#include <array>
#include <bitset>
#include <map>
#include <set>
#include <vector>

#include "shadow/footprint.h"

namespace ksan::runtime {

class CachedStores {
 public:
  // `memory` is where the bytes are in GM. Both results last until the next call of their kind.
  const std::byte* Load(uint32_t core, shadow::Range bytes, const std::byte* memory);
  std::byte* Store(uint32_t core, shadow::Range bytes, std::byte* memory);

  size_t DirtyLines(uint32_t core);
  bool IsDirty(uint32_t core, uint64_t address);
  // These return whether there was anything to write.
  bool WriteBack(uint32_t core, uint64_t address);
  bool WriteBack(uint32_t core);
  bool WriteBackEnded();
  void WriteBackAll();

  // Its lines stay on their way, since nothing in the launch is ordered after a core's end.
  void EndCore(uint32_t core);

 private:
  static constexpr uint64_t kLineBytes = 64;

  struct Line {
    std::byte* memory;
    std::array<std::byte, kLineBytes> bytes{};
    std::bitset<kLineBytes> stored;
    // Another core has written these back, and `bytes` has what they were before.
    std::bitset<kLineBytes> stale;
  };
  using Key = std::pair<uint64_t, uint32_t>;  // The line's number, and its core.

  void Overlay(uint32_t core, shadow::Range bytes, std::byte* copy) const;
  void TakeLastStore();
  void WriteBack(Key key);

  std::map<Key, Line> lines_;
  std::map<uint32_t, std::set<uint64_t>> dirty_;  // By core, and never empty.
  std::vector<uint32_t> ended_;

  // The kernel makes a store after the runtime has returned.
  struct {
    uint32_t core = 0;
    shadow::Range bytes;
    std::byte* memory = nullptr;
    std::vector<std::byte> value;
  } last_store_;
  std::vector<std::byte> loaded_;
};

}  // namespace ksan::runtime
