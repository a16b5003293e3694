#include "shadow/tiles/tile_call.h"

#include <fmt/format.h>

namespace ksan::shadow {
namespace {

constexpr const char* kFaultyElement = "the first faulty element is at ";

std::string Name(Position at) { return fmt::format("row {}, column {}", at.row, at.column); }

// A copy goes through a tensor in the order of the valid region that it moves.
std::optional<Position> PositionInGm(const TileCall& call, const Footprint& footprint,
                                     uint64_t faulty) {
  const Position valid = call.uses.front().valid;
  uint64_t total = 0;
  std::optional<uint64_t> before;
  footprint.ForEachRange([&](Range range) {
    if (!before && range.end > faulty) {
      before = total + (std::max(faulty, range.begin) - range.begin);
    }
    total += range.size();
  });
  const uint64_t elements = valid.row * valid.column;
  if (!before || elements == 0 || call.order_in_gm == TileCall::Order::kOther) {
    return std::nullopt;
  }
  // A store from L0C may convert. The other copies may move more rows than are valid.
  const Tile& tile = *call.uses.front().tile;
  const bool converts = tile.space == Space::kL0C;
  if (converts && total % elements != 0) {
    return std::nullopt;
  }
  const uint64_t index = *before / (converts ? total / elements : tile.layout.element_bytes);
  return call.order_in_gm == TileCall::Order::kByRows
             ? Position{index / valid.column, index % valid.column}
             : Position{index % valid.row, index / valid.row};
}

}  // namespace

bool TileUse::Starts(const Operand& operand) const {
  const uint64_t address = operand.footprint.address;
  return operand.space == tile->space && address >= tile->address() &&
         (address < tile->buffer.bytes.end || address < ValidBytes().Hull().end);
}

report::Note TileUse::Describe(const Findings& findings, std::string_view lead) const {
  const bool is_placed = tile->buffer.created != 0;
  return findings.NoteAt(
      fmt::format("{} {} ({} [{}, {}], valid [{}, {}]){}", lead,
                  tile->name.empty() ? "a tile" : "tile '" + tile->name + "'", tile->element,
                  tile->layout.rows, tile->layout.columns, valid.row, valid.column,
                  is_placed
                      ? fmt::format(", placed at {:#x} in {}", tile->address(), Name(tile->space))
                      : ", which has had no TASSIGN"),
      tile->buffer.created);
}

std::string TileUse::NameElementAt(uint64_t address) const {
  return Name(layout.At(address - tile->address()));
}

const TileUse* TileCall::UseOf(const Operand& operand, bool is_scalar) const {
  // An element's index can lead anywhere. Scratch serves operands of another kind, as ConvTile.
  if (is_scalar && uses.size() == 1 && uses.front().tile->space == operand.space &&
      uses.front().role != TileRole::kScratch) {
    return uses.data();
  }
  const bool is_read = operand.mode == Mode::kRead;
  const auto fitness = [&](const TileUse& use) {
    return std::tuple(is_read ? use.is_read() || use.role == TileRole::kScratch : use.is_written(),
                      use.tile->buffer.bytes.Contains(operand.hull), use.tile->address(),
                      use.role != TileRole::kScratch);
  };
  const TileUse* best = nullptr;
  for (const TileUse& use : uses) {
    if (use.Starts(operand) && (best == nullptr || fitness(use) > fitness(*best))) {
      best = &use;
    }
  }
  return best;
}

const Buffer* TileCall::BoundOf(const Operand& operand, bool is_scalar) const {
  const TileUse* use = UseOf(operand, is_scalar);
  return use != nullptr && use->role != TileRole::kCompared && use->tile->buffer.created != 0
             ? &use->tile->buffer
             : nullptr;
}

Footprint TileCall::PartThatMatters(const Operand& operand) const {
  const bool may_be_cut = operand.mode == Mode::kRead && operand.footprint.is_dense();
  const TileUse* use = may_be_cut ? UseOf(operand, false) : nullptr;
  if (use == nullptr || use->role != TileRole::kCompared) {
    return operand.footprint;
  }
  const uint64_t end = std::max(use->tile->buffer.bytes.end, use->ValidBytes().Hull().end);
  return Footprint::Dense(operand.hull.begin, std::min(operand.hull.end, end) - operand.hull.begin);
}

void TileCall::ExplainExcess(const Findings& findings, const Operand& operand, bool is_scalar,
                             Range range, report::Finding& finding) const {
  const bool in_gm = operand.space == Space::kGm;
  const TileUse* use = in_gm ? uses.data() : UseOf(operand, is_scalar);
  if (use == nullptr) {
    return;
  }
  finding.notes.push_back(use->Describe(findings, in_gm ? "the copy moves" : "the operand is"));
  if (finding.kind == report::Kind::kUnboundTensor) {
    finding.hint = "give the tile an address with TASSIGN before it is used";
    return;
  }
  if (operand.region == nullptr || range.empty()) {
    return;
  }
  const Range memory = operand.region->bytes;
  uint64_t faulty = range.begin < memory.begin ? range.begin : range.end - finding.size;
  if (!in_gm) {
    if (faulty >= use->tile->address()) {
      finding.notes.push_back({kFaultyElement + use->NameElementAt(faulty)});
    }
    return;
  }
  // An allocation's padding is no part of the tensor.
  faulty = std::min(faulty, memory.begin + operand.region->requested);
  if (const auto at = PositionInGm(*this, operand.footprint, faulty)) {
    finding.notes.push_back({kFaultyElement + Name(*at)});
  }
}

void TileCall::ExplainRead(const Findings& findings, Space space, uint64_t address,
                           report::Finding& finding) const {
  const Operand read{
      .footprint = Footprint::Dense(address, 1), .hull = {address, address + 1}, .space = space};
  if (const TileUse* use = UseOf(read, false)) {
    finding.notes.push_back(use->Describe(findings, "the operand is"));
    finding.notes.push_back({kFaultyElement + use->NameElementAt(address)});
  }
}

}  // namespace ksan::shadow
