#include "shadow/tiles/tile_values.h"

#include <fmt/format.h>

#include "shadow/memcheck/memory_map.h"

namespace ksan::shadow {
namespace {

constexpr size_t kMostValues = 64;

bool AreNested(Range a, Range b) { return a.Contains(b) || b.Contains(a); }

// Whether the call computes the tile from the bytes that are there.
bool IsInPlace(const TileCall& call, const TileUse& writer) {
  return std::ranges::any_of(call.uses, [&](const TileUse& use) {
    return use.is_read() && use.tile->space == writer.tile->space &&
           use.tile->address() == writer.tile->address();
  });
}

// Without one, a write outside the call's tiles is no scratch, but a result of another kind.
bool HasResult(const TileCall& call) {
  return std::ranges::any_of(call.uses, [](const TileUse& use) {
    return use.is_written() && use.role != TileRole::kScratch;
  });
}

RangeMap<std::monostate> BytesOf(const Footprint& footprint) {
  RangeMap<std::monostate> bytes;
  footprint.ForEachRange([&](Range range) { bytes.Assign(range, {}); });
  return bytes;
}

}  // namespace

void TileValues::Check(Context& context, const Event& event) {
  for (const Operand& operand : event.operands) {
    if (operand.space == Space::kGm || operand.space == Space::kRegister || operand.is_unbound) {
      continue;
    }
    if (operand.mode != Mode::kRead) {
      Write(context, event, operand);
      continue;
    }
    for (Value& value : values_[Index(operand.space)]) {
      if (value.hull.Overlaps(operand.hull)) {
        Read(context, event, operand, value);
      }
    }
  }
}

void TileValues::Read(Context& context, const Event& event, const Operand& operand, Value& value) {
  const uint64_t call = event.tiles != nullptr ? event.tiles->serial : 0;
  value.was_read |= call != value.call;
  Loss* loss = value.loss.get();
  if (loss == nullptr || call == 0 || call == loss->call) {
    return;
  }
  const TileUse* victim = nullptr;
  bool reads_rival = false;
  for (const TileUse& use : event.tiles->uses) {
    if (!use.is_read() || (!use.Starts(operand) && loss->proof != Proof::kReadTogether)) {
      continue;
    }
    const bool is_alike = use.tile->space == operand.space &&
                          use.tile->buffer.bytes == value.use.tile->buffer.bytes &&
                          use.layout == value.use.layout;
    if (use.tile == value.use.tile ||
        (is_alike && loss->proof == Proof::kRead && loss->rival &&
         !AreNested(use.tile->buffer.bytes, loss->rival->tile->buffer.bytes))) {
      victim = use.Starts(operand) ? &use : nullptr;
    }
    reads_rival |= loss->rival && use.tile == loss->rival->tile;
  }
  loss->rival_was_read = reads_rival || (loss->rival_was_read && loss->proof == Proof::kBothRead);
  if (victim != nullptr && !loss->reading) {
    Reading reading{event.stamp, *victim, UINT64_MAX};
    for (const Range range : operand.footprint.Ranges()) {
      loss->bytes.ForEach(range, [&](Range lost, auto) {
        reading.address = std::min(reading.address, lost.begin);
        reading.size += lost.size();
      });
    }
    if (reading.size != 0) {
      loss->reading = std::move(reading);
    }
  }
  if (loss->reading && (loss->proof == Proof::kRead || loss->rival_was_read)) {
    Report(context, operand.region, *loss, *loss->reading);
    value.loss.reset();
  } else if (loss->proof == Proof::kReadTogether) {
    loss->reading.reset();
  }
}

void TileValues::Write(Context& context, const Event& event, const Operand& operand) {
  std::vector<Value>& values = values_[Index(operand.space)];
  const TileUse* writer =
      event.tiles != nullptr ? event.tiles->UseOf(operand, event.stamp.is_scalar()) : nullptr;
  if (writer == nullptr && (event.tiles == nullptr || !HasResult(*event.tiles))) {
    std::erase_if(values, [&](const Value& value) { return value.hull.Overlaps(operand.hull); });
    return;
  }
  bool is_new = writer != nullptr && writer->role != TileRole::kScratch;
  std::erase_if(values, [&](Value& value) {
    if (value.call == event.tiles->serial) {
      is_new = is_new && value.use.tile != writer->tile;
      return false;
    }
    if (!value.hull.Overlaps(operand.hull)) {
      return false;
    }
    if (writer != nullptr && context.options.tools.initcheck) {
      ForgetLeftovers(operand, *writer, value);
    }
    value.is_intact = false;
    return !Overwrite(event, operand, writer, value);
  });
  if (is_new) {
    if (values.size() == kMostValues) {
      values.erase(values.begin());
    }
    values.push_back({*writer, writer->ValidBytes().Hull(), event.tiles->serial});
  }
}

std::optional<TileValues::Proof> TileValues::ProofOfLoss(const TileCall& call,
                                                         const TileUse* writer,
                                                         const Value& value) {
  if (writer == nullptr) {
    return Proof::kRead;
  }
  const Tile& tile = *value.use.tile;
  if (writer->tile->family == tile.family) {
    return std::nullopt;
  }
  if (writer->role == TileRole::kScratch) {
    return Proof::kRead;
  }
  if (IsInPlace(call, *writer)) {
    return std::nullopt;
  }
  const Range hull = writer->ValidBytes().Hull();
  if (!AreNested(hull, value.hull) && !AreNested(writer->tile->buffer.bytes, tile.buffer.bytes)) {
    return Proof::kRead;
  }
  if (value.was_read || value.use.role == TileRole::kFilled ||
      value.use.role == TileRole::kElement || writer->role == TileRole::kElement) {
    return std::nullopt;
  }
  const bool is_twin = writer->tile->buffer.bytes == tile.buffer.bytes && hull.Contains(value.hull);
  return is_twin || writer->tile->element != tile.element ? Proof::kBothRead : Proof::kReadTogether;
}

bool TileValues::Overwrite(const Event& event, const Operand& operand, const TileUse* writer,
                           Value& value) {
  const TileCall& call = *event.tiles;
  const bool is_known_rival =
      value.loss && (value.loss->call == call.serial || (writer != nullptr && value.loss->rival &&
                                                         writer->tile == value.loss->rival->tile));
  if (!is_known_rival) {
    const std::optional<Proof> proof = ProofOfLoss(call, writer, value);
    if (!proof || (value.loss && proof != Proof::kRead)) {
      if (value.loss) {
        operand.footprint.ForEachRange([&](Range range) { value.loss->bytes.Erase(range); });
      }
      return writer->role == TileRole::kElement
                 ? writer->tile != value.use.tile || (value.loss && !value.loss->bytes.empty())
                 : writer->tile->address() > value.hull.begin;
    }
    if (value.loss) {
      return true;
    }
    value.loss = std::make_unique<Loss>(
        Loss{.proof = *proof, .call = call.serial, .place = event.stamp.place});
    if (writer != nullptr) {
      value.loss->rival = *writer;
    }
  }
  const RangeMap<std::monostate> own = BytesOf(value.use.ValidBytes());
  operand.footprint.ForEachRange([&](Range range) {
    own.ForEach(range, [&](Range lost, auto) { value.loss->bytes.Assign(lost, {}); });
  });
  if (value.loss->bytes.empty()) {
    value.loss.reset();
  }
  return true;
}

// A load with a smaller valid region leaves the rest of the load before it, which has been used up.
// That is as good as undefined. The cube unit is left out, as it often multiplies the rest by zero.
void TileValues::ForgetLeftovers(const Operand& operand, const TileUse& writer,
                                 const Value& value) {
  const TileUse& old = value.use;
  if (operand.space != Space::kUb || writer.role != TileRole::kLoaded ||
      old.role != TileRole::kLoaded || !value.was_read || !value.is_intact ||
      writer.tile->address() != old.tile->address() || writer.layout != old.layout ||
      (writer.valid.row >= old.valid.row && writer.valid.column >= old.valid.column)) {
    return;
  }
  old.ValidBytes().ForEachRange([&](Range range) {
    const Range bytes = range.Intersect(operand.region->bytes);
    operand.region->undefined_bits.Assign({bytes.begin * 8, bytes.end * 8}, {});
  });
}

void TileValues::Report(Context& context, const Region* memory, const Loss& loss,
                        const Reading& reading) {
  if (!context.options.tools.memcheck) {
    return;
  }
  Findings& findings = context.findings;
  const FindingKey key{report::Kind::kTileOverlap, reading.stamp.place, loss.place};
  findings.Add(key, reading.stamp, [&](report::Finding& finding) {
    finding.space = Name(reading.use.tile->space);
    finding.size = reading.size;
    finding.sites = {findings.SiteOf(reading.stamp, Mode::kRead, reading.address)};
    const std::string operation = findings.outlet().OperationOf(loss.place);
    finding.notes = {
        reading.use.Describe(findings, "the operand is"),
        {"the first faulty element is at " + reading.use.NameElementAt(reading.address)},
        findings.NoteAt(fmt::format("it was overwritten by {}{}",
                                    loss.rival ? "" : "the scratch of ", operation),
                        loss.place)};
    if (loss.rival) {
      finding.notes.push_back(loss.rival->Describe(findings, "that wrote to"));
      const Range first = reading.use.tile->buffer.bytes;
      const Range second = loss.rival->tile->buffer.bytes;
      finding.hint =
          fmt::format("place the tiles apart: they take {:#x} to {:#x}, and {:#x} to {:#x}",
                      first.begin, first.end, second.begin, second.end);
    } else {
      finding.hint = fmt::format("give {} a tmp tile, or move this tile", operation);
    }
    if (memory != nullptr) {
      finding.map = MapFault(findings, *memory, reading.use.ValidBytes(), loss.bytes,
                             reading.use.tile->buffer.bytes);
    }
  });
}

}  // namespace ksan::shadow
