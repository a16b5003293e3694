// The state of libraries, which one block's cores share.
#pragma once

#include <map>
#include <memory>
#include <typeindex>

namespace ksan::runtime {

class BlockStates {
 public:
  void Clear() { states_.clear(); }

  template <typename State>
  State& Get() {
    std::shared_ptr<void>& state = states_[typeid(State)];
    if (state == nullptr) {
      state = std::make_shared<State>();
    }
    return *static_cast<State*>(state.get());
  }

 private:
  std::map<std::type_index, std::shared_ptr<void>> states_;
};

}  // namespace ksan::runtime
