// A dump shows what every instruction before it has written. While some of those are still queued
// in a pipe, it waits for them without holding anything up.
#pragma once

#include <deque>
#include <memory>

#include "shadow/event.h"

namespace ksan::runtime {

struct Dump;

class WaitingDumps {
 public:
  void Add(std::shared_ptr<Dump> dump) { dumps_.push_back(std::move(dump)); }

  bool empty() const { return dumps_.empty(); }

  // Call once an instruction has run and has been checked.
  void Update(const shadow::Event& event) {
    if (!dumps_.empty()) [[unlikely]] {
      TakeWrites(event);
    }
  }

  // Prints, in their order, those that wait no longer, or all of them if the launch is over.
  void Print(bool all);

 private:
  void TakeWrites(const shadow::Event& event);

  std::deque<std::shared_ptr<Dump>> dumps_;
};

}  // namespace ksan::runtime
