// What a block has done to GM while it runs ahead of its turn, on another thread.
//
// Only the block whose turn it is may use the state that blocks share. One that runs ahead lists
// its accesses here, and they are checked when its turn comes, as if it had made them then. It is
// admitted only to those whose outcome cannot depend on the earlier blocks, unless they race.
#pragma once

#include <unordered_map>

#include "shadow/event.h"

namespace ksan::shadow {

// The undefined bits of each allocation that has any, at some moment of the launch. None if they
// are in too many pieces to copy.
using UndefinedGm = std::unordered_map<const Region*, std::optional<RangeMap<Taint>>>;

class alignas(kCacheLine) Backlog {
 public:
  struct Access {
    Stamp stamp;
    Clock known;  // To its pipe.
    bool may_overtake;
    Mode mode;
    uint32_t ranges;  // If not 0, the next so many of ranges() stand in for the strides.
    CoreShadow* core;
    Region* region;
    uint64_t address, length, bursts, stride;
  };

  // A small write may be a flag that an earlier block polls, so it stays out of memory for now.
  struct HeldWrite {
    Stamp stamp;
    Range bytes;
    std::byte* memory;
    bool is_whole;  // It is all that its instruction wrote.
  };

  // The block's dealings with one allocation. The ranges are hulls.
  struct Use {
    Region* region;
    const RangeMap<Taint>* undefined_before;
    RangeMap<Taint> undefined;
    Range written, held, loaded;
  };

  // `undefined` must last until the block's turn. About `room` bytes are kept at most.
  void Begin(const UndefinedGm& undefined, size_t room);

  // For a legal operand in GM. If false, the block must wait for its turn.
  bool Admit(const Stamp& by, const Operand& operand);
  // `value` stands for the footprint's address, as `memory` does.
  void Hold(const Stamp& by, const Operand& operand, const std::byte* value, std::byte* memory);
  void Add(const Event& event, const Operand& operand, const Clock& known);
  void Exempt(Range workspace) { exempted_.push_back(workspace); }
  // Of an allocation that the block has been admitted to.
  RangeMap<Taint>& UndefinedIn(const Region& region) { return Find(region)->undefined; }

  std::span<const Access> accesses() const { return accesses_; }
  std::span<const Range> ranges() const { return ranges_; }
  std::span<const HeldWrite> held_writes() const { return held_writes_; }
  const std::byte* held_values() const { return held_values_.data(); }
  std::span<const Range> exempted() const { return exempted_; }
  std::span<const Use> uses() const { return uses_; }

 private:
  Use* Find(const Region& region) {
    const auto use = std::ranges::find(uses_, &region, &Use::region);
    return use != uses_.end() ? &*use : nullptr;
  }
  Use* Open(Region& region);
  bool IsFull() const;

  const UndefinedGm* undefined_ = nullptr;
  size_t room_ = 0;
  std::vector<Use> uses_;
  std::vector<Access> accesses_;
  std::vector<Range> ranges_;
  std::vector<Range> exempted_;
  std::vector<HeldWrite> held_writes_;
  std::vector<std::byte> held_values_;
};

}  // namespace ksan::shadow
