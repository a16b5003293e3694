// What the Matmuls of one block's cores share.
#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "runtime/core/core.h"
#include "runtime/matmul/matmul.h"

namespace ksan::runtime::matmul {

class Connection;
class Server;

// A vector core's request. The chip passes it in the system workspace, which the server polls.
struct Message {
  std::function<void(Server&)> run;
  bool takes_turns = false;  // The two vector cores' requests of this kind are served by turns.
  shadow::PlaceId place = 0;
  shadow::Snapshot known;
};

struct BlockState {
  static BlockState& Of(Core& core) { return core.scheduler().states().Get<BlockState>(); }

  // By vector core.
  std::array<std::deque<Message>, 2> mailboxes;
  std::array<std::shared_ptr<Connection>, 2> connections;
  std::shared_ptr<Server> server;
  std::vector<std::unique_ptr<KsanMatmul>> objects;
};

// The cross-core flag with which the server answers. The chip raises it on both vector cores.
constexpr uint32_t AnswerFlag(uint32_t object, uint32_t client) { return object * 2 + client; }
constexpr uint32_t kAcrossBlock = 2;
// An asynchronous call signals each of its first results, and all the rest with one last signal,
// so that the flag's counter cannot overflow.
constexpr uint64_t kMostSignals = 14;

inline bool SharesBothInputs(const KsanMatmulType& type) {
  return type.a.is_shared != 0 && type.b.is_shared != 0;
}

}  // namespace ksan::runtime::matmul
