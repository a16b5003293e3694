#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kTile = 16;

__global__ __vector__ void scale(GM_ADDR x, uint32_t last_tile) {
  TPipe pipe;
  TQue<TPosition::VECIN, 1> queue;
  TBuf<TPosition::VECCALC> scratch;
  pipe.InitBuffer(queue, 1, 2 * kTile * sizeof(half));
  pipe.InitBuffer(scratch, kTile * sizeof(bfloat16_t));
  GlobalTensor<half> input;
  GlobalTensor<float> unbound;
  input.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(x) + GetBlockIdx() * kTile, kTile);
  LocalTensor<half> tile = queue.AllocTensor<half>();
  DataCopy(tile, input[GetBlockIdx() == 2 ? last_tile : 0], kTile);  // FAULT
  queue.EnQue(tile);
  tile = queue.DeQue<half>();
  tile.SetSize(kTile);
  LocalTensor<uint16_t> bits = scratch.Get<uint16_t>();
  Duplicate<uint16_t>(bits, 0x3fe1, kTile);
  // NOLINTBEGIN(clang-analyzer-deadcode.DeadStores): the debugger reads these.
  LocalTensor<bfloat16_t> wide = bits.ReinterpretCast<bfloat16_t>();
  LocalTensor<int8_t> bytes = bits.ReinterpretCast<int8_t>();
  LocalTensor<int4b_t> nibbles = bits.ReinterpretCast<int4b_t>();
  // NOLINTEND(clang-analyzer-deadcode.DeadStores)
  SyncAll();
  Muls(tile, tile, static_cast<half>(-2), kTile);  // BREAK
  queue.FreeTensor(tile);
}

void Launch(uint8_t* x, uint32_t last_tile, void* stream) {
  scale<<<3, nullptr, stream>>>(x, last_tile);
}
