#include "runtime/matmul/engine.h"

#include "runtime/matmul/batch.h"
#include "runtime/matmul/checks.h"

namespace ksan::runtime::matmul {
namespace {

constexpr uint32_t kRestarts = KSAN_SET_A | KSAN_SET_B | KSAN_SET_BIAS;
constexpr uint64_t kBtUnit = 64;

// TPipe sets these between calls: ids 0 and 1 guard the halves of L0A and L0B, and 2 the bias
// table.
constexpr Flag L0IsFree(uint32_t id) { return {Pipe::kM, Pipe::kMte1, id}; }
constexpr Flag kBiasTableIsFree = L0IsFree(2);

}  // namespace

Engine::Engine(Core& core, const KsanMatmulType& type)
    : core_(core),
      type_(type),
      a_(core, type_, true),
      b_(core, type_, false),
      bias_(core, KSAN_PIPE_MTE2, KSAN_PIPE_MTE1),
      sums_(core, KSAN_PIPE_M, KSAN_PIPE_FIX),
      store_(core, type_) {}

uint32_t Engine::PlaceInL1(const KsanMatmulTiling& tiling, uint32_t address) {
  address = store_.Place(tiling, b_.Place(tiling, a_.Place(tiling, address)));
  return tiling.has_bias != 0 ? bias_.Place(KSAN_L1, address, 1, BiasRoom()) : address;
}

uint32_t Engine::BiasRoom() const {
  return tiling_.has_bias != 0 ? RoundUp(BytesOf(type_.bias.element, tiling_.base.n), kBtUnit) : 0;
}

// Depths that L1 has no room for are reported as such, and not at each access. A constant tiling
// has room for a bias by default, which counts only once a bias is given.
void Engine::FitInL1(bool uses_bias) {
  const uint64_t needed = in_l1_.size() - (uses_bias ? 0 : BiasRoom());
  if (needed > core_.machine().chip().memory_size[KSAN_L1]) {
    End();
    KsanMatmulTiling shallow = tiling_;
    shallow.a.depth = shallow.b.depth = 1;
    in_l1_.end = PlaceInL1(shallow, in_l1_.begin);
  }
}

KsanMatmulMemory Engine::Init(const KsanMatmulTiling& tiling, KsanMatmulMemory start) {
  sums_.Release();
  End();
  tiling_ = tiling;
  has_tiling_ = true;
  tiles_ = next_tile_ = l0_half_ = 0;
  const KsanMatmulShape& base = tiling.base;
  // Such a tiling is reported if it is ever used.
  if (std::min({base.m, base.n, base.k}) <= 0 || std::max({base.m, base.n, base.k}) > 1 << 14) {
    return {};
  }
  in_l1_ = {start.l1, PlaceInL1(tiling, start.l1)};
  FitInL1(false);
  uint32_t l0c = start.l0c;
  if (type_.c.space != KSAN_L0C) {
    l0c = sums_.Place(KSAN_L0C, l0c, tiling.l0c_buffers == 2 ? 2 : 1,
                      RoundUp(base.m, kFractalRows) * RoundUp(base.n, kFractalRows) * kSumBytes);
  }
  return {static_cast<uint32_t>(in_l1_.size()), l0c - start.l0c};
}

void Engine::SetHf32(bool is_on, bool rounds_away) {
  uint64_t& ctrl = core_.modes().ctrl;
  ctrl &= ~(kCtrlUsesHf32 | kCtrlRoundsHf32Away);
  ctrl |= (is_on ? kCtrlUsesHf32 : 0) | (rounds_away ? kCtrlRoundsHf32Away : 0);
}

void Engine::End() {
  for (BufferRing* ring : {&a_.buffers(), &b_.buffers(), &bias_}) {
    ring->Release();
    ring->Settle();
  }
  sums_.Settle();
  store_.End();
}

void Engine::Begin(const Product& product, const KsanMatmulInputs& inputs) {
  if (!has_tiling_) {
    core_.InvalidParameter("the Matmul has no tiling: give one to REGIST_MATMUL_OBJ or Init");
  }
  product_ = product;
  next_tile_ = 0;
  is_broken_ = !has_tiling_ || !CheckProduct(core_, type_, tiling_, product, inputs);
  tiles_ = is_broken_ ? 0 : CountTiles(type_, tiling_, product.size);
  if (!is_broken_) {
    FitInL1(inputs.bias.place != KSAN_NO_OPERAND);
    a_.Begin(product, inputs);
    b_.Begin(product, inputs);
  }
}

bool Engine::BeginIfSet(KsanMatmulInputs& inputs) {
  const bool is_set = (std::exchange(inputs.changed, 0) & kRestarts) != 0;
  if (is_set) {
    Begin(PlainProduct(type_, tiling_, inputs), inputs);
  }
  return is_set;
}

bool Engine::IsSkipped(const Tile& tile) const {
  return type_.triangle == (tile.row > tile.column ? KSAN_UPPER_TRIANGLE : KSAN_LOWER_TRIANGLE) &&
         tile.row != tile.column;
}

bool Engine::ComputeNext(const KsanMatmulInputs& inputs, const KsanMatmulCall& call) {
  if (next_tile_ == tiles_) {
    a_.buffers().Release();
    b_.buffers().Release();
    return false;
  }
  tile_ = TileAt(type_, tiling_, product_.size, next_tile_++);
  const bool adds = call.adds_to_l0c != 0;
  if (type_.c.space != KSAN_L0C) {
    if (adds && (product_.size.m > tiling_.base.m || product_.size.n > tiling_.base.n)) {
      core_.InvalidParameter("enPartialSum needs a result that is a single base block");
    } else if (!adds && sums_.held()) {
      core_.InvalidParameter("GetTensorC has not taken the last result out of L0C");
      core_.Barrier(Pipe::kM);
    }
    if (!adds || !sums_.held()) {
      sums_.Advance();
    }
  }
  if (!IsSkipped(tile_)) {
    const bool has_bias = !adds && tiling_.has_bias != 0 && tile_.first_k == 0;
    Multiply(type_.c.space == KSAN_L0C ? call.c.local : *sums_.held(),
             has_bias ? inputs.bias : KsanMatmulOperand{}, adds);
  }
  return true;
}

void Engine::LoadBias(const KsanMatmulOperand& bias) {
  const KsanType element = type_.bias.element;
  const uint64_t bytes = BytesOf(element, tile_.width);
  uint64_t address =
      AddressOf(bias) +
      BytesOf(element, product_.bias_offset + uint64_t{tile_.column} * tiling_.base.n);
  const Scope scope(core_, IsInL1(bias) ? bias.local : bias_.Advance(), bias);
  if (!IsInL1(bias)) {
    LoadVector(bias_.held()->address, address, bytes);
    address = bias_.held()->address;
    Handshake(core_, Pipe::kMte2, Pipe::kMte1);
  }
  core_.WaitFlag(kBiasTableIsFree);
  const KsanCubeCopy copy = {.source = address,
                             .to = KSAN_BT,
                             .count = 1,
                             .length = static_cast<uint16_t>(DivideUp(bytes, kBtUnit)),
                             .to_type = SumTypeOf(type_),
                             .from_type = element};
  ksan_cube_copy(&copy);
  bias_.Release();
}

void Engine::Multiply(const KsanLocalTensor& sums, const KsanMatmulOperand& bias, bool adds) {
  const bool has_halves = tiling_.a.l0_buffers == 2 && tiling_.b.l0_buffers == 2;
  const uint64_t half_bytes = core_.machine().chip().memory_size[KSAN_L0A] / 2;
  const Scope scope(core_, sums);
  for (uint32_t k = tile_.first_k; k < tile_.end_k; ++k) {
    const bool starts = k == tile_.first_k && !adds;
    const bool has_bias = starts && bias.place != KSAN_NO_OPERAND;
    a_.BringToL1(tile_.row, k);
    b_.BringToL1(tile_.column, k);
    if (has_bias) {
      LoadBias(bias);
    }
    const uint32_t last_half = has_halves ? l0_half_ : 1;
    for (uint32_t half = l0_half_; half <= last_half; ++half) {
      core_.WaitFlag(L0IsFree(half));
    }
    const uint64_t l0 = l0_half_ * half_bytes;
    a_.BringToL0(tile_.row, k, l0);
    b_.BringToL0(tile_.column, k, l0);
    core_.SetFlag({Pipe::kMte1, Pipe::kM, l0_half_});
    core_.WaitFlag({Pipe::kMte1, Pipe::kM, l0_half_});
    if (!starts) {
      core_.Barrier(Pipe::kM);
    }
    const KsanMmad mmad = {.c = sums.address,
                           .a = l0,
                           .b = l0,
                           .type = type_.a.element,
                           // With one row, Mmad would expect another layout.
                           .m = static_cast<uint16_t>(std::max(tile_.height, 2U)),
                           .k = static_cast<uint16_t>(std::min<int64_t>(
                               tiling_.base.k, product_.size.k - int64_t{k} * tiling_.base.k)),
                           .n = static_cast<uint16_t>(tile_.width),
                           .starts_from_bias = has_bias,
                           .starts_from_zero = starts && !has_bias,
                           .is_sparse = type_.is_sparse};
    ksan_cube_mmad(&mmad);
    for (uint32_t half = l0_half_; half <= last_half; ++half) {
      core_.SetFlag(L0IsFree(half));
    }
    if (has_bias) {
      core_.SetFlag(kBiasTableIsFree);
    }
    l0_half_ = has_halves ? l0_half_ ^ 1 : 0;
  }
}

void Engine::Store(const KsanMatmulInputs& inputs, const Destination& to) {
  Handshake(core_, Pipe::kM, Pipe::kFix);
  if (!IsSkipped(tile_)) {
    store_.Store(*sums_.held(), tile_, to, inputs);
  }
  sums_.Release();
}

bool Engine::Iterate(KsanMatmulInputs& inputs, const KsanMatmulCall& call) {
  BeginIfSet(inputs);
  return ComputeNext(inputs, call);
}

void Engine::Get(KsanMatmulInputs& inputs, const KsanMatmulCall& call) {
  if (sums_.held()) {
    Store(inputs,
          {PlainResult(type_, tiling_, inputs, call.c), call.atomic, call.is_sequential != 0});
  } else if (type_.c.space != KSAN_L0C && !is_broken_) {
    core_.InvalidParameter("L0C holds no result: each GetTensorC needs an Iterate that gave true");
  }
}

void Engine::IterateAll(KsanMatmulInputs& inputs, const KsanMatmulCall& call) {
  // Only a server heeds enSequentialWrite.
  KsanMatmulCall whole = call;
  whole.is_sequential = 0;
  IterateTiles(inputs, whole, [] {});
}

void Engine::IterateTiles(KsanMatmulInputs& inputs, const KsanMatmulCall& call,
                          const std::function<void()>& done) {
  if (!BeginIfSet(inputs) && next_tile_ == tiles_) {
    core_.InvalidParameter("nothing is left to compute: call SetTensorA or SetTensorB again first");
  }
  Destination to = {PlainResult(type_, tiling_, inputs, call.c), call.atomic,
                    call.is_sequential != 0};
  KsanMatmulCall next = call;
  while (ComputeNext(inputs, next)) {
    if (type_.c.space == KSAN_L0C) {
      next.c.local.address +=
          RoundUp(tile_.height, kFractalRows) * RoundUp(tile_.width, kFractalRows) * kSumBytes;
    } else {
      Store(inputs, to);
      to.matrix.offset += to.is_sequential ? tiling_.base.m * tiling_.base.n : 0;
    }
    done();
  }
}

void Engine::IterateBatches(KsanMatmulInputs& inputs, const KsanMatmulCall& call,
                            const std::function<void()>& done) {
  inputs.changed = 0;
  const bool is_sound = CheckBatch(core_, type_, SingleShapeOf(tiling_, inputs), call);
  const Batch batch(type_, tiling_, inputs, call);
  for (uint32_t loop = 0; loop < std::max(call.batch_loops, 1U); ++loop) {
    for (uint32_t index = 0; is_sound && index < batch.products(); ++index) {
      Destination to = {batch.ResultAt(loop, index), call.atomic, call.is_sequential != 0};
      KsanMatmulInputs own = inputs;
      if (batch.AddsToEarlier(index)) {
        own.bias = {};
        to.atomic = KSAN_ATOMIC_ADD;
        core_.Barrier(Pipe::kFix);
      }
      for (Begin(batch.ProductAt(loop, index), own); ComputeNext(own, call);) {
        Store(own, to);
      }
    }
    done();
  }
}

}  // namespace ksan::runtime::matmul
