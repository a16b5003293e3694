// ksan::dump_data prints a tensor or a tile of PTO or of Ascend C, from either set of headers.
//
//   ksan::dump_data(tile);
//   ksan::dump_data(acc, ksan::Dump().window({16, 16}, {8, 8}).workspace(ws).flag("after").loc());
#pragma once

#include "ksan/dump/options.h"
#include "ksan/dump/views.h"

namespace ksan {
namespace dump {

template <typename Data, int kRank, typename Workspace>
__aicore__ inline void CheckTensorArguments() {
  static_assert(std::is_void_v<Workspace>, "dump_data: a tensor takes no workspace");
  if constexpr (kIsPtoTensor<Data> && kRank != 0) {
    constexpr int kOwnRank = IsNz<Data>() ? 3 : KSAN_TENSOR_RANK;
    static_assert(kRank <= kOwnRank && kRank >= LeastRank<Data>(),
                  "dump_data: a window takes an offset and a size for each dimension");
    static_assert(Data::staticStride[KSAN_TENSOR_RANK - 1] == 1,
                  "dump_data: a window needs an innermost stride that is the constant 1");
  }
}

template <typename Data, int kRank, typename Workspace>
__aicore__ inline void CheckTileArguments() {
  static_assert(kRank == 0 || kRank == 2, "dump_data: a tile's window has two dimensions");
  if constexpr (!std::is_void_v<Workspace>) {
    static_assert(std::is_same_v<ElementOf<Workspace>, ElementOf<Data>>,
                  "dump_data: the workspace must have the tile's element type");
  }
  // Where a LocalTensor lies is known only at run time.
  if constexpr (kIsPtoTile<Data>) {
    constexpr bool kIsAccumulator = SpaceOf<Data>() == KSAN_L0C;
    static_assert(!kIsAccumulator || !std::is_void_v<Workspace>,
                  "dump_data: an Acc tile needs a workspace");
    static_assert(kIsAccumulator || std::is_void_v<Workspace>,
                  "dump_data: only an Acc tile takes a workspace");
    if constexpr (kIsPtoTensor<Workspace>) {
      static_assert(MostElements<Workspace>() >= uint64_t{Data::Rows} * Data::Cols,
                    "dump_data: the workspace is smaller than the whole tile");
    }
  }
}

}  // namespace dump

template <typename Data, int kRank = 0, typename Workspace = void>
__aicore__ inline void dump_data(const Data& data, const DumpOptions<kRank, Workspace>& given = {},
                                 const char* file = __builtin_FILE(),
                                 uint32_t line = __builtin_LINE()) {
  KsanDumpOptions options = given.values;
  options.file = given.shows_place ? file : nullptr;
  options.line = line;
  if constexpr (dump::kIsTensor<Data>) {
    dump::CheckTensorArguments<Data, kRank, Workspace>();
    const KsanTensorView view = dump::ViewOfTensor(data);
    ksan_dump_tensor(&view, &options);
  } else if constexpr (dump::kIsTile<Data>) {
    dump::CheckTileArguments<Data, kRank, Workspace>();
    const KsanTileView view = dump::ViewOfTile(data);
    ksan_dump_tile(&view, &options);
  } else {
    static_assert(kNever<Data>, "dump_data takes a Tile, a GlobalTensor or a LocalTensor");
  }
}

}  // namespace ksan
