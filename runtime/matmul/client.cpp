#include "runtime/matmul/client.h"

#include <fmt/format.h>

#include "runtime/abi/copy.h"
#include "runtime/matmul/batch.h"

namespace ksan::runtime::matmul {
namespace {

constexpr uint32_t kRestarts = KSAN_SET_A | KSAN_SET_B;

const char* SetterOf(uint32_t settings) {
  constexpr const char* kSetters[] = {"SetTensorA", "SetTensorB", "SetBias",
                                      "SetSingleShape or SetTail",
                                      "SetQuantScalar or SetQuantVector"};
  return kSetters[std::countr_zero(settings)];
}

KsanMatmulOperand InGm(uint64_t address) {
  return {.place = KSAN_GLOBAL_OPERAND, .global = {address, address, 1}};
}

}  // namespace

Client::Client(Core& core, const KsanMatmulType& type, const KsanMatmulTiling* tiling,
               uint32_t object)
    : core_(core),
      type_(type),
      object_(object),
      is_silent_(SharesBothInputs(type) && core.subblock_index() == 1),
      tiling_(tiling != nullptr ? *tiling : KsanMatmulTiling{}) {}

Connection& Client::connection() {
  Connection* connection = Connection::Of(core_);
  if (connection == nullptr) {
    core_.EndLaunch({.kind = report::Kind::kInvalidParameter,
                     .notes = {{"the Matmul is used after the scope of its REGIST_MATMUL_OBJ has "
                                "ended, which sent its server away"}}},
                    KSAN_KERNEL_FAULT);
  }
  return *connection;
}

void Client::Post(Message message) {
  if (!is_silent_) {
    connection().Post(std::move(message));
  }
}

void Client::Wait() {
  ksan_cross_core_wait(AnswerFlag(object_, is_silent_ ? 0 : core_.subblock_index()));
}

KsanMatmulMemory Client::Init(const KsanMatmulTiling& tiling, KsanMatmulMemory /*start*/) {
  tiling_ = tiling;
  discarded_ = 0;
  Post({[tiling, object = object_](Server& server) { server.Init(object, tiling); }});
  return {};
}

void Client::SetHf32(bool is_on, bool rounds_away) {
  Post({[=, object = object_](Server& server) {
    server.EngineOf(object).SetHf32(is_on, rounds_away);
  }});
}

void Client::End() {
  if (is_synchronous_) {
    Post({[object = object_](Server& server) { server.EngineOf(object).End(); }});
  }
}

void Client::Stage(KsanMatmulSetting which, KsanMatmulOperand& operand) {
  staged_.erase(which);
  const Scope scope(core_, operand.local);
  staged_[which] =
      connection().Stage(operand.local.address, operand.local.length / kBlockBytes * kBlockBytes);
  const uint64_t address = staged_[which]->begin;
  operand.place = KSAN_GLOBAL_OPERAND;
  operand.global = InGm(address).global;
  operand.is_staged = 1;
}

void Client::Announce(KsanMatmulInputs& inputs, const char* setter) {
  if (inputs.changed != 0) {
    discarded_ |= std::exchange(inputs.changed, 0);
    discarded_by_ = setter;
  }
  Post({[](Server&) {}});
}

std::optional<Settings> Client::TakeSettings(KsanMatmulInputs& inputs) {
  if (((inputs.changed | discarded_) & kRestarts) == 0) {
    return std::nullopt;
  }
  if (const uint32_t lost = discarded_ & ~inputs.changed; lost != 0) {
    core_.InvalidParameter(fmt::format("{} came after {}, whose setting it discards; call it first",
                                       discarded_by_, SetterOf(lost)));
  }
  inputs.changed |= std::exchange(discarded_, 0);
  // Unlike the other settings, a bias lasts for one product.
  if ((inputs.changed & KSAN_SET_BIAS) == 0) {
    inputs.bias = {};
  }
  Settings settings = {inputs};
  for (const auto& [which, slot] : staged_) {
    settings.staged.push_back(slot);
  }
  inputs.changed = 0;
  return settings;
}

void Client::CopyToUb(const KsanLocalTensor& to, uint64_t from) {
  const uint32_t bytes = to.length / kBlockBytes * kBlockBytes;
  const KsanBursts bursts = {to.address, from, bytes, bytes, bytes, 1};
  const Scope scope(core_, to);
  ksan_copy_in(&bursts, 1);
}

void Client::Request(Work work, const std::optional<Settings>& settings, KsanMatmulCall call) {
  const bool is_for_ub = call.c.local.space == KSAN_UB && call.c.place != KSAN_NO_OPERAND;
  Connection::Slot slot;
  if (is_for_ub && call.c.place == KSAN_LOCAL_OPERAND) {
    slot = connection().Reserve(call.c.local.length);
    call.c = {KSAN_GLOBAL_OPERAND, InGm(slot->begin).global, call.c.local, 0, 1};
  }
  const bool shares_one = (type_.a.is_shared != 0) != (type_.b.is_shared != 0);
  Post({.run = [=, object = object_](Server& server) { server.Run(object, work, settings, call); },
        .takes_turns = work == Work::kIterateAll && shares_one});
  if (work == Work::kIterateAll && SharesBothInputs(type_)) {
    ksan_cross_core_set(KSAN_PIPE_MTE3, kAcrossBlock, KSAN_MATMUL_READY_FLAG);
  }
  if (call.is_asynchronous == 0 && work != Work::kIterate) {
    Wait();
  }
  if (is_for_ub) {
    CopyToUb(call.c.local, call.c.global.address);
    Handshake(core_, Pipe::kMte2, Pipe::kV);
  }
}

void Client::LeaveInWorkspace(const KsanMatmulInputs& inputs, KsanMatmulCall& call) {
  if (inputs.workspace == 0) {
    core_.EndLaunch(
        {.kind = report::Kind::kInvalidParameter,
         .notes = {{"this call leaves its results in a workspace, and needs SetWorkspace"}}},
        KSAN_KERNEL_FAULT);
  }
  call.c = InGm(inputs.workspace);
  unfetched_ = {inputs, call};
  fetched_ = 0;
}

bool Client::Iterate(KsanMatmulInputs& inputs, const KsanMatmulCall& call) {
  const std::optional<Settings> settings = TakeSettings(inputs);
  if (settings) {
    // The server is asked even about a shape without tiles, so that it reports it.
    tiles_left_ = std::max<uint64_t>(CountTiles(type_, tiling_, SingleShapeOf(tiling_, inputs)), 1);
  }
  if (tiles_left_ == 0) {
    return false;
  }
  --tiles_left_;
  if (call.is_asynchronous != 0 && !settings) {
    return true;
  }
  KsanMatmulCall sent = call;
  is_synchronous_ = call.is_asynchronous == 0;
  unfetched_.reset();
  if (!is_synchronous_) {
    LeaveInWorkspace(inputs, sent);
    sent.is_sequential = 1;
  }
  Request(Work::kIterate, settings, sent);
  return true;
}

void Client::Get(KsanMatmulInputs& /*inputs*/, const KsanMatmulCall& call) {
  if (unfetched_ && call.c.place == KSAN_LOCAL_OPERAND) {
    uint64_t elements = 0;
    Fetch(call, elements);
    Handshake(core_, Pipe::kMte2, Pipe::kV);
    return;
  }
  if (unfetched_) {
    core_.InvalidParameter("after an asynchronous Iterate, GetTensorC cannot write to GM");
    return;
  }
  // A copy to UB always waits.
  KsanMatmulCall sent = call;
  sent.is_asynchronous = call.c.place == KSAN_LOCAL_OPERAND ? 0 : call.is_asynchronous;
  Request(Work::kGet, std::nullopt, sent);
}

void Client::IterateAll(KsanMatmulInputs& inputs, const KsanMatmulCall& call) {
  is_synchronous_ = call.is_asynchronous == 0;
  unfetched_.reset();
  tiles_left_ = 0;
  Request(Work::kIterateAll, TakeSettings(inputs), call);
}

void Client::IterateBatch(KsanMatmulInputs& inputs, const KsanMatmulCall& call) {
  const std::optional<Settings> settings = TakeSettings(inputs);
  KsanMatmulCall sent = call;
  is_synchronous_ = call.is_asynchronous == 0;
  if (call.batch_loops != 0) {
    LeaveInWorkspace(inputs, sent);
  }
  if (call.batch_loops == 0 || is_synchronous_) {
    unfetched_.reset();
  }
  Request(Work::kIterateBatch, settings, sent);
}

uint64_t Client::Fetch(const KsanMatmulCall& call, uint64_t& elements) {
  if (!unfetched_) {
    core_.InvalidParameter("no asynchronous Iterate or IterateNBatch has left a result to take");
    return 0;
  }
  const auto& [inputs, made_by] = *unfetched_;
  const KsanType element = type_.c.element;
  const uint64_t index = fetched_++;
  if (index < kMostSignals) {
    Wait();
  }
  if (made_by.batch_loops == 0) {
    elements = uint64_t(tiling_.base.m) * tiling_.base.n;
    const uint64_t address = inputs.workspace + BytesOf(element, index * elements);
    if (call.c.place == KSAN_LOCAL_OPERAND) {
      CopyToUb(call.c.local, address);
    }
    return address;
  }
  const KsanMatmulShape size = SingleShapeOf(tiling_, inputs);
  const Batch batch(type_, tiling_, inputs, made_by);
  elements = uint64_t{batch.products()} * size.m * size.n;
  if (call.c.place != KSAN_LOCAL_OPERAND) {
    return inputs.workspace + BytesOf(element, index * elements);
  }
  // The results keep their layout in UB.
  const Matrix first = batch.ResultAt(index, 0);
  const bool is_interleaved = type_.c.layout == KSAN_BSNGD || type_.c.layout == KSAN_SBNGD;
  const uint64_t row = RoundUp(BytesOf(element, size.n), kBlockBytes) * batch.results();
  const uint64_t pitch = is_interleaved ? BytesOf(element, first.pitch) : row;
  const KsanBursts bursts = {call.c.local.address,       first.AddressAt(element, 0),  pitch, pitch,
                             static_cast<uint32_t>(row), static_cast<uint32_t>(size.m)};
  const Scope scope(core_, call.c.local);
  ksan_copy_in(&bursts, 1);
  return bursts.source;
}

}  // namespace ksan::runtime::matmul
