// The instructions that give a tile its address. None of them allocates or accesses anything.
#pragma once

#include "ksan/pto/event.h"
#include "ksan/pto/global_tensor.h"
#include "ksan/pto/tile.h"

namespace pto {

template <typename T, typename Address>
PTO_INST void TASSIGN(T& obj, Address addr) {
  if constexpr (is_tile_data_v<T>) {
    static_assert(std::is_integral_v<Address>, "a tile's address is an integer");
    ksan::tiles::Place(obj, addr);
  } else {
    static_assert(is_global_data_v<T>, "TASSIGN takes a Tile or a GlobalTensor");
    obj.SetAddr(addr);
  }
}

template <size_t kAddress, typename T>
PTO_INST void TASSIGN(T& obj) {
  static_assert(is_tile_data_v<T>, "only a tile takes its address as a template argument");
  constexpr uint64_t kSizes[] = {TMP_UB_OFFSET + TMP_UB_SIZE,
                                 ASC_L1_SIZE,
                                 ASC_L0A_SIZE,
                                 ASC_L0B_SIZE,
                                 ASC_L0C_SIZE,
                                 ASC_BT_SIZE};
  static_assert(T::Loc == TileType::Scaling ||
                    kAddress + ksan::tiles::kBytesOf<T> <= kSizes[static_cast<int>(T::Loc)],
                "the tile runs past the end of its memory");
  static_assert(kAddress % BLOCK_BYTE_SIZE == 0, "a tile's address must be a multiple of 32");
  ksan::tiles::Place(obj, kAddress);
}

template <typename Dst, typename Src, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TRESHAPE(Dst& dst, Src& src, KSAN_EVENTS) {
  static_assert(Dst::Loc == Src::Loc, "TRESHAPE takes two tiles of one memory");
  static_assert(ksan::tiles::kBytesOf<Dst> == ksan::tiles::kBytesOf<Src>,
                "TRESHAPE takes two tiles of the same size in bytes");
  static_assert(Dst::isBoxedLayout == Src::isBoxedLayout, "TRESHAPE cannot add or remove boxes");
  KSAN_AWAIT_EVENTS;
  ksan::tiles::Place(dst, ksan::tiles::AddressOf(src));
  return {};
}

template <typename Dst, typename Src, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TSUBVIEW(Dst& dst, Src& src, uint16_t rowIdx, uint16_t colIdx, KSAN_EVENTS) {
  static_assert(Dst::Loc == Src::Loc, "TSUBVIEW takes two tiles of one memory");
  KSAN_AWAIT_EVENTS;
  ksan::tiles::Place(dst, ksan::tiles::AddressOf(src, rowIdx, colIdx));
  return {};
}

}  // namespace pto
