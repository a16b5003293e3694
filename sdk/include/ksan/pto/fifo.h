// TPipe, a ring of slots in GM through which a block's cube core and vector cores pass tiles.
#pragma once

#include "ksan/pto/load_store.h"
#include "ksan/pto/placement.h"
#include "ksan/pto/sync_all.h"

namespace pto {

enum TileSplitAxis : uint8_t { TILE_NO_SPLIT, TILE_UP_DOWN, TILE_LEFT_RIGHT };
enum Direction : uint8_t { UNDEFINED, DIR_C2V, DIR_V2C, DIR_BOTH };

// A direction has a flag for "a slot is full", and the next one for "SyncPeriod slots are free".
template <uint8_t kFlag, uint8_t kDirection, uint32_t kSlotBytes, uint32_t kSlots,
          uint32_t kLocalSlots = 2, bool kIsNoSplit = false, bool kUsesUnitFlag = false>
struct TPipe {
  struct RingFiFo {
    static constexpr uint32_t SLOT_SIZE = kSlotBytes;
    static constexpr uint32_t SLOT_NUM = kSlots;
  };

  static constexpr uint32_t SyncPeriod = kSlots <= 2 ? kSlots : kSlots / 2;
  static constexpr STPhase kStorePhase = kUsesUnitFlag ? STPhase::Final : STPhase::Unspecified;
  static_assert(kDirection == UNDEFINED || !ksan::tiles::kIs950,
                "ksan does not model TPipe on dav-3510");
  static_assert(kDirection >= DIR_C2V && kDirection <= DIR_BOTH && kSlots >= 1,
                "a TPipe has a direction and at least one slot");
  static_assert(kFlag + (kDirection == DIR_BOTH ? 3 : 1) < 16, "a TPipe's flags must be below 16");

  // One core's end of one direction.
  template <bool kIsToCube>
  struct End {
    static constexpr bool kIsSecond = kIsToCube && kDirection == DIR_BOTH;
    static constexpr uint8_t kFull = kFlag + (kIsSecond ? 2 : 0);
    static constexpr uint8_t kFree = kFull + 1;

    AICORE uint64_t TakeSlot(uint64_t ring) {
      return ring + uint64_t{(kIsSecond ? kSlots : 0) + tileIndex++ % kSlots} * kSlotBytes;
    }

    uint32_t tileIndex = 0;
  };

  AICORE TPipe(__gm__ void* slots, uint32_t vector_buffer, uint32_t cube_buffer)
      : ring_(ksan::Address(slots)), local_(ksan::tiles::kOnCube ? cube_buffer : vector_buffer) {}

  // Takes the notices of free slots that no push has needed.
  AICORE ~TPipe() {
    for (; notices_taken_ < prod.tileIndex / SyncPeriod; ++notices_taken_) {
      wait_flag_dev(prod.kFree);
    }
  }

  AICORE static bool shouldWaitFree(uint32_t index) {
    return index >= kSlots && index % SyncPeriod == 0;
  }
  AICORE static bool shouldNotifyFree(uint32_t index) { return (index + 1) % SyncPeriod == 0; }

  AICORE uint64_t AwaitFreeSlot() {
    if (shouldWaitFree(prod.tileIndex)) {
      wait_flag_dev(prod.kFree);
      ++notices_taken_;
    }
    return prod.TakeSlot(ring_);
  }
  AICORE void Publish() {
    ksan::tiles::SignalCores(ksan::tiles::kOnCube ? PIPE_FIX : PIPE_MTE3,
                             ksan::tiles::CoreGroup::kOneBlock, prod.kFull);
  }
  AICORE uint64_t AwaitFullSlot() {
    wait_flag_dev(cons.kFull);
    return cons.TakeSlot(ring_);
  }
  AICORE void Release() {
    if (shouldNotifyFree(cons.tileIndex - 1)) {
      ksan::tiles::SignalCores(PIPE_MTE2, ksan::tiles::CoreGroup::kOneBlock, cons.kFree);
    }
  }
  AICORE uint64_t NextLocalSlot(uint64_t bytes) const {
    return local_ + cons.tileIndex % kLocalSlots * bytes;
  }

  End<!ksan::tiles::kOnCube> prod;
  End<ksan::tiles::kOnCube> cons;

 private:
  uint64_t ring_;
  uint64_t local_;
  uint32_t notices_taken_ = 0;
};

}  // namespace pto

namespace ksan::tiles {

// A vector core has its half of a slot, and the cube core all of it.
template <typename T, pto::TileSplitAxis kSplit>
AICORE inline __gm__ T* ShareOf(uint64_t slot, int64_t rows, int64_t columns) {
  const int64_t half_slot = kSplit == pto::TILE_UP_DOWN ? rows * columns : columns;
  return reinterpret_cast<__gm__ T*>(slot) +
         (kOnCube || kSplit == pto::TILE_NO_SPLIT ? 0 : get_subblockid() * half_slot);
}

template <pto::TileSplitAxis kSplit, typename Tile>
AICORE inline auto SlotFor(const Tile& tile, uint64_t slot) {
  using pto::DYNAMIC;
  const int64_t rows = tile.GetValidRow();
  const int64_t columns = tile.GetValidCol();
  return pto::GlobalTensor<ElementOf<Tile>, pto::Shape<1, 1, 1, DYNAMIC, DYNAMIC>,
                           pto::Stride<1, 1, 1, DYNAMIC, 1>>(
      ShareOf<ElementOf<Tile>, kSplit>(slot, rows, columns), {rows, columns},
      {!kOnCube && kSplit == pto::TILE_LEFT_RIGHT ? 2 * columns : columns});
}

template <pto::TileSplitAxis kSplit, typename Tensor>
AICORE inline void PointAtSlot(Tensor& tensor, uint64_t slot) {
  tensor.SetAddr(
      ShareOf<typename Tensor::RawDType, kSplit>(slot, tensor.GetShape(3), tensor.GetShape(4)));
}

}  // namespace ksan::tiles

namespace pto {

template <typename Pipe, typename Tensor, TileSplitAxis kSplit, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TALLOC(Pipe& pipe, Tensor& gmTensor, KSAN_EVENTS) {
  KSAN_AWAIT_EVENTS;
  ksan::tiles::PointAtSlot<kSplit>(gmTensor, pipe.AwaitFreeSlot());
  return {};
}

// A tile is stored into the next slot. A tensor is the slot that TALLOC gave.
template <typename Pipe, typename Data, TileSplitAxis kSplit, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TPUSH(Pipe& pipe, Data& tile, KSAN_EVENTS) {
  KSAN_AWAIT_EVENTS;
  if constexpr (is_tile_data_v<Data>) {
    auto slot = ksan::tiles::SlotFor<kSplit>(tile, pipe.AwaitFreeSlot());
    TSTORE<Pipe::kStorePhase>(slot, tile);
  }
  pipe.Publish();
  return {};
}

// A tile is placed in the next local slot and loaded. A tensor becomes the slot, until TFREE.
template <typename Pipe, typename Data, TileSplitAxis kSplit, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TPOP(Pipe& pipe, Data& tile, KSAN_EVENTS) {
  KSAN_AWAIT_EVENTS;
  if constexpr (is_tile_data_v<Data>) {
    TASSIGN(tile, pipe.NextLocalSlot(ksan::tiles::kBytesOf<Data>));
    auto slot = ksan::tiles::SlotFor<kSplit>(tile, pipe.AwaitFullSlot());
    TLOAD(tile, slot);
    pipe.Release();
  } else {
    ksan::tiles::PointAtSlot<kSplit>(tile, pipe.AwaitFullSlot());
  }
  return {};
}

// The pop of a tile has released its slot already.
template <typename Pipe, TileSplitAxis kSplit, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TFREE(Pipe& /*pipe*/, KSAN_EVENTS) {
  KSAN_AWAIT_EVENTS;
  return {};
}

template <typename Pipe, typename Tensor, TileSplitAxis kSplit, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TFREE(Pipe& pipe, Tensor& /*gmTensor*/, KSAN_EVENTS) {
  KSAN_AWAIT_EVENTS;
  pipe.Release();
  return {};
}

}  // namespace pto
