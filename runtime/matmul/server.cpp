#include "runtime/matmul/server.h"

#include "runtime/core/publish.h"

namespace ksan::runtime::matmul {

Server::Server(Core& core, std::span<const KsanMatmulType> types,
               const KsanMatmulTiling* const* tilings, KsanMatmulMemory start)
    : core_(core), start_(start), connected_(core.shape().vector_cores) {
  for (uint32_t client = 0; client < connected_; ++client) {
    for (size_t object = 0; object < types.size(); ++object) {
      Engine& engine = served_[client].emplace_back(core, types[object]).engine;
      if (tilings[object] != nullptr) {
        engine.Init(*tilings[object], start);
      }
    }
  }
}

void Server::Serve() {
  if (connected_ == 0) {
    core_.InvalidParameter(
        "this Matmul takes its calls from vector cores, and the kernel has none; define "
        "ASCENDC_CUBE_ONLY before including it");
  }
  auto& mailboxes = BlockState::Of(core_).mailboxes;
  uint32_t turn = 0;
  const auto is_ready = [&](uint32_t client) {
    return !mailboxes[client].empty() && (!stays_with_client_ || client == client_) &&
           (!mailboxes[client].front().takes_turns || client == turn);
  };
  while (connected_ != 0) {
    core_.WaitUntil(core_.StampOf(Pipe::kS, ""), [&] { return is_ready(0) || is_ready(1); });
    const uint32_t next = is_ready(client_ ^ 1) ? client_ ^ 1 : client_;
    const Message message = std::move(mailboxes[next].front());
    mailboxes[next].pop_front();
    core_.shadow().order.Import(Pipe::kS, message.known);
    core_.BorrowPlace(message.place);
    core_.Observe(Pipe::kS, WaitForCores("WAIT_MESSAGE", 0));
    // The clients' objects share their buffers.
    if (next != client_) {
      for (Served& served : served_[client_]) {
        served.engine.End();
      }
    }
    client_ = next;
    stays_with_client_ = false;
    turn ^= message.takes_turns ? 1 : 0;
    message.run(*this);
    core_.BorrowPlace(0);
    core_.NoteProgress();
  }
}

Server::Served& Server::ServedOf(uint32_t object) {
  if (object >= served_[client_].size()) {
    core_.Unsupported("cube and vector cores that register different Matmul objects");
  }
  return served_[client_][object];
}

void Server::Init(uint32_t object, const KsanMatmulTiling& tiling) {
  EngineOf(object).Init(tiling, start_);
}

// A tensor in L1 comes with a buffer that only its vector core knows.
void Server::Adopt(KsanMatmulOperand& operand) {
  if (IsInL1(operand) && operand.local.buffer != 0) {
    operand.local.buffer =
        core_.buffers().Create(KSAN_PLACED_TENSOR, KSAN_L1, operand.local.address,
                               operand.local.length, core_.PlaceOf(""));
  }
}

void Server::Answer(uint32_t object) {
  ksan_cross_core_set(KSAN_PIPE_FIX, kAcrossBlock, AnswerFlag(object, client_));
}

void Server::Run(uint32_t object, Work work, const std::optional<Settings>& settings,
                 KsanMatmulCall call) {
  Served& served = ServedOf(object);
  Engine& engine = served.engine;
  KsanMatmulInputs& inputs = served.settings.inputs;
  if (call.is_fake != 0) {
    Answer(object);
    return;
  }
  if (settings) {
    served.settings = *settings;
    for (KsanMatmulOperand* operand : {&inputs.a, &inputs.b, &inputs.bias, &inputs.scales}) {
      Adopt(*operand);
    }
  }
  Adopt(call.c);
  if (work == Work::kIterateAll && SharesBothInputs(served.type)) {
    ksan_cross_core_wait(KSAN_MATMUL_READY_FLAG);
  }
  const bool is_awaited = call.is_asynchronous == 0 || call.will_wait != 0;
  const bool is_fetched = !is_awaited && (work == Work::kIterate || call.batch_loops != 0);
  uint64_t results = 0;
  const auto done = [&] {
    if (is_fetched && ++results < kMostSignals) {
      Answer(object);
    }
  };
  if (work == Work::kIterate && is_awaited) {
    engine.Iterate(inputs, call);
    stays_with_client_ = true;
    return;
  }
  if (work == Work::kGet) {
    engine.Get(inputs, call);
    stays_with_client_ = true;
  } else if (work == Work::kIterateBatch) {
    engine.IterateBatches(inputs, call, done);
  } else {
    engine.IterateTiles(inputs, call, done);
  }
  if (is_awaited || results >= kMostSignals) {
    Answer(object);
  }
  if (work != Work::kGet) {
    engine.End();
    served.settings.staged.clear();
  }
}

}  // namespace ksan::runtime::matmul
