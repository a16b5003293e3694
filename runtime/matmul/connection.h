// A vector core's line to its block's Matmul server, and its part of the system workspace.
#pragma once

#include "runtime/matmul/block_state.h"

namespace ksan::runtime::matmul {

class Connection {
 public:
  // Bytes of the workspace, which are free again once no one holds this.
  using Slot = std::shared_ptr<const shadow::Range>;

  // Null unless the core is a client.
  static Connection* Of(Core& core) {
    Connection* connection = BlockState::Of(core).connections[core.subblock_index()].get();
    return !core.is_cube() && connection != nullptr && connection->is_open_ ? connection : nullptr;
  }

  Connection(Core& core, uint64_t workspace);

  // The server sees the message after the core's earlier copies to GM. The core itself waits only
  // for those that came before its previous message.
  void Post(Message message);
  void Close();

  // Copies bursts in UB to the workspace, with the gaps that they have.
  Slot Stage(uint64_t address, uint32_t length, uint32_t count = 1, uint64_t stride = 0);
  // Its contents are undefined.
  Slot Reserve(uint64_t bytes);

 private:
  Slot Allocate(uint64_t bytes);
  void Deliver(Pipe pipe, Message message);

  Core& core_;
  std::deque<Message>& mailbox_;
  const Flag is_sent_;
  shadow::Range messages_;
  shadow::Range staging_;
  bool is_open_ = true;
  uint64_t posted_ = 0;
  uint64_t next_slot_ = 0;
  std::vector<std::weak_ptr<const shadow::Range>> slots_;
};

}  // namespace ksan::runtime::matmul
