// Finds a tile that is read after a write through an overlapping tile has destroyed its contents.
//
// Programs alias tiles all the time: they reuse a dead tile's bytes, take a row of a tile as a tile
// of its own, and give the same bytes another type or valid region. So overlap alone is no fault,
// and a value is lost only if it is read again afterwards. If neither tile holds the other, or the
// write is an instruction's scratch, that settles it. If one holds the other, the write may be
// meant for both; it is then a fault only if the value had never been read, was more than a fill,
// and both tiles go on to be read as if they were apart.
//
// Only the newest values of each memory are kept, so a loss can be missed, but the cost is bounded.
#pragma once

#include <optional>

#include "shadow/context.h"
#include "shadow/tiles/tile_call.h"

namespace ksan::shadow {

class TileValues {
 public:
  // Call for each of a core's events, before initcheck sees it.
  void Check(Context& context, const Event& event);

 private:
  // What must still happen before a loss is reported.
  enum class Proof : uint8_t { kRead, kBothRead, kReadTogether };

  struct Reading {
    Stamp stamp;
    TileUse use;
    uint64_t address = 0;
    uint64_t size = 0;
  };

  struct Loss {
    Proof proof = Proof::kRead;
    std::optional<TileUse> rival;  // None for scratch that is no tile.
    uint64_t call = 0;
    PlaceId place = 0;
    RangeMap<std::monostate> bytes;
    bool rival_was_read = false;
    std::optional<Reading> reading;
  };

  // What one call wrote to one tile.
  struct Value {
    TileUse use;
    Range hull;
    uint64_t call = 0;
    bool was_read = false;
    bool is_intact = true;
    std::unique_ptr<Loss> loss;
  };

  static void Read(Context& context, const Event& event, const Operand& operand, Value& value);
  void Write(Context& context, const Event& event, const Operand& operand);
  // Returns whether the value lives on.
  static bool Overwrite(const Event& event, const Operand& operand, const TileUse* writer,
                        Value& value);
  static std::optional<Proof> ProofOfLoss(const TileCall& call, const TileUse* writer,
                                          const Value& value);
  static void ForgetLeftovers(const Operand& operand, const TileUse& writer, const Value& value);
  static void Report(Context& context, const Region* memory, const Loss& loss,
                     const Reading& reading);

  std::array<std::vector<Value>, kSpaceCount> values_;
};

}  // namespace ksan::shadow
