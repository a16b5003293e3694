// An API call that works on tiles: matrices that the program places in memory by hand.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "shadow/event.h"
#include "shadow/findings.h"
#include "shadow/tiles/layout.h"

namespace ksan::shadow {

// A tile at one address, as one place in the program put it there.
struct Tile {
  std::string name;  // Empty if unknown.
  std::string element;
  Space space = Space::kUb;
  TileLayout layout;
  Buffer buffer;
  // The tiles that were derived from one another share this, and alias on purpose.
  uint64_t family = 0;

  uint64_t address() const { return buffer.bytes.begin; }
};

enum class TileRole : uint8_t {
  kSource,
  kCompared,  // A source that may be read past its end, with no effect on the result.
  kResult,
  kLoaded,
  kFilled,
  kUpdated,
  kElement,
  kScratch
};

struct TileUse {
  std::shared_ptr<const Tile> tile;
  TileLayout layout;  // Differs from the tile's if that follows the valid region.
  Position valid;
  TileRole role = TileRole::kSource;

  bool is_written() const { return role > TileRole::kCompared; }
  bool is_read() const { return role <= TileRole::kCompared || role == TileRole::kUpdated; }
  Footprint ValidBytes() const { return layout.Corner(tile->address(), valid); }
  // Whether `operand` starts in the tile, or in a valid region that runs past it.
  bool Starts(const Operand& operand) const;
  report::Note Describe(const Findings& findings, std::string_view lead) const;
  std::string NameElementAt(uint64_t address) const;
};

struct TileCall : std::enable_shared_from_this<TileCall> {
  enum class Order : uint8_t { kOther, kByRows, kByColumns };

  // The tile that the operand comes from, or null.
  const TileUse* UseOf(const Operand& operand, bool is_scalar) const;
  // What the operand must stay within, or null.
  const Buffer* BoundOf(const Operand& operand, bool is_scalar) const;
  // The operand without the lanes that a comparison reads past its tile.
  Footprint PartThatMatters(const Operand& operand) const;

  // These add the tile, and its first faulty element, to a finding. `range` is the first of the
  // operand's that leaves a bound, by the finding's size.
  void ExplainExcess(const Findings& findings, const Operand& operand, bool is_scalar, Range range,
                     report::Finding& finding) const;
  void ExplainRead(const Findings& findings, Space space, uint64_t address,
                   report::Finding& finding) const;

  uint64_t serial = 0;
  Order order_in_gm = Order::kOther;
  std::vector<TileUse> uses;
};

}  // namespace ksan::shadow
