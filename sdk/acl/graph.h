// Work that was captured from streams, to be run any number of times.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "acl/acl.h"

namespace ksan::acl {

// Each captured stream is a lane, and lane 0 is the one on which the capture began.
class Graph {
 public:
  using Work = std::function<void(aclrtStream)>;

  // A recorded event, and how many steps of each lane it comes after.
  struct Mark {
    void* event = nullptr;
    std::vector<size_t> seen;
  };

  Graph() = default;
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph();

  size_t AddLane();
  void Add(size_t lane, std::string name, Work work);
  Mark Record(size_t lane);
  void Wait(size_t lane, const Mark& mark);

  // Whether lane 0 has waited for all the work of the others.
  bool IsJoined() const;
  // Lane 0 runs on `stream`, and the others on streams of their own, so that they can race.
  void Run(aclrtStream stream) const;
  // In the Trace Event format.
  std::string Describe() const;

 private:
  struct Step {
    size_t lane;
    std::string name;
    Work work;
  };
  struct Lane {
    aclrtStream stream = nullptr;
    std::vector<size_t> seen;
  };

  std::vector<Step> steps_;
  std::vector<Lane> lanes_{{nullptr, {0}}};
  std::vector<void*> events_;
};

}  // namespace ksan::acl
