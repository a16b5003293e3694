#include "shadow/order/snapshot.h"

namespace ksan::shadow {
namespace {

constexpr int kBitsPerLevel = 3;
constexpr int kLevels = 6;  // Three cores for each of 65,535 blocks fit in 18 bits.

// A Branch, or at level 0 a Clock.
using Node = std::shared_ptr<const void>;
using Branch = std::array<Node, 1 << kBitsPerLevel>;

size_t Slot(uint32_t core, int level) {
  return core >> (level - 1) * kBitsPerLevel & ((1 << kBitsPerLevel) - 1);
}

template <typename T>
const T& As(const Node& node) {
  return *static_cast<const T*>(node.get());
}

template <typename T>
Node Reuse(const T& joined, const Node& a, const Node& b) {
  if (joined == As<T>(a)) {
    return a;
  }
  return joined == As<T>(b) ? b : std::make_shared<const T>(joined);
}

Node JoinNodes(const Node& a, const Node& b, int level) {
  if (a == b || b == nullptr) {
    return a;
  }
  if (a == nullptr) {
    return b;
  }
  if (level == 0) {
    Clock joined = As<Clock>(a);
    joined.Join(As<Clock>(b));
    return Reuse(joined, a, b);
  }
  Branch joined;
  for (size_t slot = 0; slot < joined.size(); ++slot) {
    joined[slot] = JoinNodes(As<Branch>(a)[slot], As<Branch>(b)[slot], level - 1);
  }
  return Reuse(joined, a, b);
}

}  // namespace

const Clock* Snapshot::Find(uint32_t core) const {
  const void* node = root_.get();
  for (int level = kLevels; level > 0 && node != nullptr; --level) {
    node = (*static_cast<const Branch*>(node))[Slot(core, level)].get();
  }
  return static_cast<const Clock*>(node);
}

Snapshot Snapshot::With(uint32_t core, Clock clock) const {
  clock.snapshot = 0;
  Snapshot single;
  single.root_ = std::make_shared<const Clock>(clock);
  for (int level = 1; level <= kLevels; ++level) {
    auto branch = std::make_shared<Branch>();
    (*branch)[Slot(core, level)] = std::move(single.root_);
    single.root_ = std::move(branch);
  }
  return Join(single);
}

Snapshot Snapshot::Join(const Snapshot& other) const {
  Snapshot joined;
  joined.root_ = JoinNodes(root_, other.root_, kLevels);
  return joined;
}

}  // namespace ksan::shadow
