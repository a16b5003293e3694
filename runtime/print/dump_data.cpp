#include "runtime/abi/dump_data.h"

#include <fmt/format.h>

#include "runtime/core/core.h"
#include "runtime/numeric/types.h"
#include "runtime/print/output.h"
#include "runtime/print/sheet.h"
#include "runtime/print/waiting_dumps.h"

namespace ksan::runtime {

using shadow::Range;
using shadow::Space;

struct Dump {
  uint64_t element_bytes() const { return SizeInBits(sheet.type) / 8; }
  Range BytesOf(const Cell& cell) const { return {cell.address, cell.address + element_bytes()}; }

  void Read(Cell& cell) const {
    const Range bytes = BytesOf(cell);
    const auto out = std::as_writable_bytes(std::span(&cell.bits, 1)).first(element_bytes());
    if (region == nullptr || bytes.empty() || !region->valid().Contains(bytes) ||
        !core->Peek(region->space, cell.address, out)) {
      cell.state = Cell::State::kOutOfBounds;
    } else {
      const bool is_undefined = region->undefined_bits.Overlaps({bytes.begin * 8, bytes.end * 8});
      cell.state = is_undefined ? Cell::State::kUndefined : Cell::State::kDefined;
    }
  }

  // The workspace gets the tile as on the chip, though no checker sees an access.
  void FillWorkspace() const {
    const uint64_t size = element_bytes();
    uint64_t address = workspace_address;
    for (const Cell& cell : sheet.cells) {
      std::memcpy(workspace->At(address), &cell.bits, size);
      const Range bits{address * 8, (address + size) * 8};
      if (cell.state == Cell::State::kUndefined) {
        workspace->region.undefined_bits.Assign(bits, {});
      } else {
        workspace->region.undefined_bits.Erase(bits);
      }
      address += size;
    }
    workspace->region.unused.Erase({workspace_address, address});
  }

  Core* core = nullptr;
  const shadow::Region* region = nullptr;
  std::string preamble;
  Sheet sheet;
  Allocation* workspace = nullptr;
  uint64_t workspace_address = 0;
  uint32_t serial = 0;
  uint32_t pipes_awaited = 0;
};

namespace {

Allocation* FindWorkspace(Core& core, uint64_t address, uint64_t size) {
  Allocation* allocation = core.machine().memory().Find(address);
  if (allocation == nullptr || allocation->region.is_freed) {
    throw BadDump("the workspace is not in device memory");
  }
  const shadow::Region& region = allocation->region;
  const uint64_t end = region.bytes.begin + region.requested;
  if (address < region.bytes.begin || address + size > end) {
    throw BadDump(fmt::format(
        "the workspace's allocation has {} bytes left, but the whole tile's {} pass through it",
        address >= region.bytes.begin && address < end ? end - address : 0, size));
  }
  return allocation;
}

template <typename Data>
void Show(Core& core, const shadow::Region* region, const Data& data,
          const KsanDumpOptions& options, std::string_view kind) {
  core.TakeTurn();
  auto dump = std::make_shared<Dump>(Dump{&core, region, Preamble(options, kind)});
  try {
    dump->sheet = LayOut(data, options);
    for (Cell& cell : dump->sheet.cells) {
      dump->Read(cell);
      if (cell.state == Cell::State::kOutOfBounds && !cell.is_padding) {
        throw BadDump(data.address == KSAN_UNBOUND_ADDRESS || region == nullptr
                          ? "the data has been given no device memory"
                          : fmt::format("the element at {:#x} is out of bounds", cell.address));
      }
    }
    if (options.has_workspace != 0) {
      dump->workspace_address = options.workspace;
      dump->workspace =
          FindWorkspace(core, options.workspace, dump->sheet.cells.size() * dump->element_bytes());
    }
  } catch (const BadDump& error) {
    core.InvalidParameter(fmt::format("dump_data: {}", error.what()));
    dump->sheet = {.lines = {{fmt::format("=== [{}] not printed: {} ===\n", kind, error.what())}}};
  }
  dump->serial = core.NextCycle();
  for (size_t index = 0; index < shadow::kPipeCount; ++index) {
    if (const auto pipe = static_cast<Pipe>(index); core.pipes().IsBlocked(pipe)) {
      ++dump->pipes_awaited;
      core.pipes().Submit(pipe, [dump](const shadow::Clock&) {
        --dump->pipes_awaited;
        dump->core->dumps().Print(false);
      });
    }
  }
  core.dumps().Add(std::move(dump));
  core.dumps().Print(false);
}

}  // namespace

void WaitingDumps::TakeWrites(const shadow::Event& event) {
  for (const std::shared_ptr<Dump>& dump : dumps_) {
    for (const shadow::Operand& operand : event.operands) {
      if (event.stamp.serial > dump->serial || operand.mode == shadow::Mode::kRead ||
          operand.region != dump->region) {
        continue;
      }
      shadow::RangeMap<std::monostate> written;
      operand.footprint.ForEachRange([&](Range range) { written.Assign(range, {}); });
      for (Cell& cell : dump->sheet.cells) {
        if (written.Overlaps(dump->BytesOf(cell))) {
          dump->Read(cell);
        }
      }
    }
  }
}

void WaitingDumps::Print(bool all) {
  for (; !dumps_.empty() && (all || dumps_.front()->pipes_awaited == 0); dumps_.pop_front()) {
    const Dump& dump = *dumps_.front();
    if (dump.workspace != nullptr) {
      dump.FillWorkspace();
    }
    Emit(*dump.core, dump.preamble + dump.sheet.Text());
  }
}

KSAN_API void ksan_dump_tensor(const KsanTensorView* tensor, const KsanDumpOptions* options) {
  Core& core = Core::Current();
  const Allocation* allocation = core.machine().memory().Find(tensor->address);
  const shadow::Region* region = allocation != nullptr ? &allocation->region : nullptr;
  KsanTensorView view = *tensor;
  if (int64_t& length = view.shape[KSAN_TENSOR_RANK - 1]; length == KSAN_UNKNOWN_EXTENT) {
    const uint64_t end = region != nullptr ? region->bytes.begin + region->requested : 0;
    length = end > view.address ? (end - view.address) * 8 / SizeInBits(view.type) : 1;
  }
  Show(core, region, view, *options, "dump_tensor");
}

KSAN_API void ksan_dump_tile(const KsanTileView* tile, const KsanDumpOptions* options) {
  Core& core = Core::Current();
  // As with an instruction, a core passes over a memory of the other type of core.
  if (const shadow::Region* region = core.memory(static_cast<Space>(tile->type.space)).region) {
    Show(core, region, *tile, *options, "dump_tile");
  }
}

}  // namespace ksan::runtime
