// The C interface to calls that take tiles, and the checks that need no access.
#include <fmt/format.h>

#include <utility>

#include "runtime/abi/tiles.h"
#include "runtime/core/core.h"
#include "runtime/numeric/types.h"
#include "runtime/tiles/tile_table.h"
#include "runtime/tiles/tile_type.h"
#include "shadow/tiles/tile_values.h"

namespace ksan::runtime {
namespace {

using shadow::Position;
using shadow::TileCall;
using shadow::TileRole;
using shadow::TileUse;

static_assert(static_cast<int>(TileRole::kScratch) == KSAN_TILE_SCRATCH);
static_assert(static_cast<int>(TileCall::Order::kByColumns) == KSAN_BY_COLUMNS);

TileTable& TableOf(Core& core) {
  std::shared_ptr<TileTable>& table = core.scope().tile_table;
  if (table == nullptr) {
    table = std::make_shared<TileTable>();
    core.shadow().tile_values = std::make_shared<shadow::TileValues>();
  }
  return *table;
}

bool AreTilesChecked(Core& core) {
  const report::Tools& tools = core.machine().shadow().tools();
  return tools.memcheck || tools.initcheck;
}

uint64_t AddressOf(const KsanTileOperand& operand, const void* object) {
  // As for an operand of an instruction, this keeps sums from wrapping.
  constexpr uint64_t kMask = (uint64_t{1} << 60) - 1;
  return Load<uint64_t>(static_cast<const std::byte*>(object) + operand.address_member) & kMask;
}

TileUse UseOf(TileTable::TilePointer tile, const KsanTileOperand& operand, const void* object) {
  const auto extent = [&](KsanTileExtent of) {
    return of.is_member != 0 ? Load<uint32_t>(static_cast<const std::byte*>(object) + of.value)
                             : of.value;
  };
  const Position valid{extent(operand.valid_rows), extent(operand.valid_columns)};
  return {std::move(tile), LayoutOf(operand.type, valid), valid,
          static_cast<TileRole>(std::min<uint32_t>(operand.role, KSAN_TILE_SCRATCH))};
}

// Each `variant` of one call is a report of its own.
void ReportParameter(Core& core, const TileUse& use, uint32_t variant, const std::string& message) {
  if (!core.machine().shadow().tools().memcheck) {
    return;
  }
  shadow::Findings& findings = core.machine().shadow().findings();
  const shadow::Stamp now = core.StampOf(Pipe::kS, "");
  findings.Add({report::Kind::kInvalidParameter, now.place, 0, variant + 1}, now,
               [&](report::Finding& finding) {
                 finding.sites = {findings.SiteOf(now)};
                 finding.notes = {{message}, use.Describe(findings, "the operand is")};
               });
}

// The first element, row by row, of a window that is not in the tile.
std::optional<std::string> FindOutside(const TileUse& use, Position corner, Position size) {
  const shadow::TileLayout& layout = use.tile->layout;
  if (size.row == 0 || size.column == 0 ||
      (corner.row + size.row <= layout.rows && corner.column + size.column <= layout.columns)) {
    return std::nullopt;
  }
  const bool is_too_wide = corner.column + size.column > layout.columns && corner.row < layout.rows;
  return fmt::format("row {}, column {}",
                     is_too_wide ? corner.row : std::max(corner.row, layout.rows),
                     is_too_wide ? std::max(corner.column, layout.columns) : corner.column);
}

void CheckRegions(Core& core, const KsanTileCall& given, const TileCall& call, Position index) {
  const bool places = given.operands[0].role == KSAN_TILE_PLACED;
  for (uint32_t i = 0; i < given.operand_count; ++i) {
    const TileUse& use = call.uses[i];
    if (const auto at = FindOutside(use, {}, use.valid);
        at && !places && use.role != TileRole::kScratch) {
      ReportParameter(core, use, 2 * i, "the valid region runs past the tile, from " + *at);
    }
    if (given.operands[i].is_indexed == 0) {
      continue;
    }
    // A view may be given its valid region later.
    const Position size = places ? Position{1, 1} : call.uses[i == 0 ? 1 : 0].valid;
    if (const auto at = FindOutside(use, index, size)) {
      ReportParameter(core, use, 2 * i + 1,
                      fmt::format("the window of [{}, {}] at [{}, {}] leaves the tile, from {}",
                                  size.row, size.column, index.row, index.column, *at));
    }
  }
}

void Begin(Core& core, TileTable& table, Position index) {
  const KsanTileCall& given = *table.call;
  if (given.operands[0].role == KSAN_TILE_PLACED && given.operand_count == 1) {
    return;
  }
  auto call = std::make_shared<TileCall>();
  call->serial = ++table.calls_made;
  call->order_in_gm = static_cast<TileCall::Order>(given.tensor_order);
  call->uses.reserve(given.operand_count);
  for (uint32_t i = 0; i < given.operand_count; ++i) {
    const KsanTileOperand& operand = given.operands[i];
    const void* object = table.objects[i];
    call->uses.push_back(
        UseOf(table.Find(object, operand.type, AddressOf(operand, object)), operand, object));
  }
  CheckRegions(core, given, *call, index);
  core.scope().tile_call = std::move(call);
}

// A place that no access comes to is harmless, so only --strict minds it.
void CheckPlace(Core& core, const TileUse& use) {
  constexpr uint64_t kAlignment = 32;
  const shadow::Range bytes = use.tile->buffer.bytes;
  const shadow::Region* memory = core.memory(use.tile->space).region;
  if (memory != nullptr && !memory->bytes.Contains(bytes)) {
    ReportParameter(core, use, 0,
                    fmt::format("the tile runs past the {} bytes of {}, from {}",
                                memory->bytes.size(), Name(memory->space),
                                use.NameElementAt(std::max(bytes.begin, memory->bytes.end))));
  }
  if (bytes.begin % kAlignment != 0) {
    ReportParameter(core, use, 1, "the tile's address is not a multiple of 32");
  }
}

void End(Core& core, TileTable& table) {
  const std::shared_ptr<const TileCall> call = std::move(core.scope().tile_call);
  const KsanTileOperand& operand = table.call->operands[0];
  if (operand.role != KSAN_TILE_PLACED) {
    return;
  }
  const void* object = table.objects[0];
  const shadow::Tile* parent = call != nullptr ? call->uses[1].tile.get() : nullptr;
  auto tile = table.Place(object, operand.type, AddressOf(operand, object), core.PlaceOf(""),
                          std::exchange(table.next_name, nullptr), parent);
  if (parent == nullptr && core.machine().shadow().options().strict) {
    CheckPlace(core, UseOf(std::move(tile), operand, object));
  }
}

}  // namespace

KSAN_API void ksan_tile_enter(const KsanTileCall* call, const void* const* tiles, uint32_t row,
                              uint32_t column) {
  Core& core = Core::Current();
  core.scope().Enter(&call->call, nullptr);
  if (!AreTilesChecked(core)) {
    return;
  }
  if (TileTable& table = TableOf(core); table.depth++ == 0) {
    table.call = call;
    table.objects = tiles;
    Begin(core, table, {row, column});
  }
}

KSAN_API void ksan_tile_leave() {
  Core& core = Core::Current();
  if (AreTilesChecked(core) && --TableOf(core).depth == 0) {
    End(core, TableOf(core));
  }
  core.scope().Leave();
}

KSAN_API void ksan_tile_name(const char* name) {
  if (Core& core = Core::Current(); AreTilesChecked(core) && TableOf(core).depth == 0) {
    TableOf(core).next_name = name;
  }
}

}  // namespace ksan::runtime
