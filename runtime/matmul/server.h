// The cube core of a mixed kernel, which runs Matmuls for its block's vector cores.
#pragma once

#include "runtime/matmul/block_state.h"
#include "runtime/matmul/engine.h"

namespace ksan::runtime::matmul {

// The settings that a client sends when it starts a product.
struct Settings {
  KsanMatmulInputs inputs{};
  std::vector<std::shared_ptr<const void>> staged;  // Keeps their copies in the workspace.
};

class Server {
 public:
  enum class Work : uint8_t { kIterate, kGet, kIterateAll, kIterateBatch };

  Server(Core& core, std::span<const KsanMatmulType> types, const KsanMatmulTiling* const* tilings,
         KsanMatmulMemory start);

  void Serve();

  // What messages ask for, on behalf of the client that is being served.
  void Init(uint32_t object, const KsanMatmulTiling& tiling);
  void Run(uint32_t object, Work work, const std::optional<Settings>& settings,
           KsanMatmulCall call);
  Engine& EngineOf(uint32_t object) { return ServedOf(object).engine; }
  void Disconnect() { --connected_; }

 private:
  struct Served {
    Served(Core& core, const KsanMatmulType& type) : type(type), engine(core, type) {}

    KsanMatmulType type;
    Engine engine;
    Settings settings;
  };

  Served& ServedOf(uint32_t object);
  void Adopt(KsanMatmulOperand& operand);
  void Answer(uint32_t object);

  Core& core_;
  const KsanMatmulMemory start_;
  std::array<std::deque<Served>, 2> served_;  // By client and object.
  uint32_t connected_;
  uint32_t client_ = 0;
  // Between a synchronous Iterate and its client's next other request, no one else is served.
  bool stays_with_client_ = false;
};

}  // namespace ksan::runtime::matmul
