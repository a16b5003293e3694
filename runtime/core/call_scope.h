// The API call that a core is inside, which tells an instruction whose tensors it works on.
#pragma once

#include <array>
#include <boost/container/small_vector.hpp>
#include <memory>

#include "runtime/abi/compiler.h"
#include "runtime/core/buffer_table.h"

namespace ksan::runtime {

// A tensor as it was when an instruction was issued.
struct TensorSource {
  uint64_t address;
  uint64_t origin;  // In GM.
  uint32_t buffer;  // On chip.
  shadow::Space space;
  bool is_unbound;
  bool is_released;
};

// What an instruction keeps from its issue until it runs.
struct Issued {
  shadow::Stamp stamp;
  const char* name = "";  // The intrinsic's.
  std::shared_ptr<const shadow::TileCall> tiles;
  uint32_t source_count = 0;
  std::array<TensorSource, KSAN_MAX_CALL_OPERANDS> sources;
};

class TileTable;

class CallScope {
 public:
  void Clear() {
    next_ = calls_.begin();
    elements_ = {};
    tile_table.reset();
    tile_call.reset();
  }

  bool TryEnter(const KsanCall* call, const void* const* operands) {
    if (next_ == calls_.end()) {
      return false;
    }
    *next_++ = {call, operands};
    return true;
  }
  void Enter(const KsanCall* call, const void* const* operands) {
    while (!TryEnter(call, operands)) {
      next_ = calls_.insert(next_, Call{});
    }
  }
  void Leave() { --next_; }

  const KsanCall* outermost() const { return next_ == calls_.begin() ? nullptr : calls_[0].call; }

  // The innermost call's tensors are the ones that an instruction's operands come from.
  [[gnu::always_inline]] void Describe(BufferTable& buffers, Issued& issued) const {
    if (next_ == calls_.begin()) {
      return;
    }
    const auto& [call, operands] = next_[-1];
    if (tile_call != nullptr) {
      issued.tiles = tile_call;
    }
    issued.source_count = call->operand_count;
    for (uint32_t i = 0; i < call->operand_count; ++i) {
      issued.sources[i] = SourceOf(operands[i], (call->global_operands >> i & 1) != 0, buffers);
    }
  }

  // Null unless the call takes just that.
  static const KsanLocalTensor* OnlyLocalTensor(const KsanCall& call, const void* const* operands) {
    return call.operand_count == 1 && call.global_operands == 0
               ? static_cast<const KsanLocalTensor*>(operands[0])
               : nullptr;
  }
  // Of the innermost call, which must exist.
  const KsanLocalTensor* OnlyLocalTensor() const {
    return OnlyLocalTensor(*next_[-1].call, next_[-1].operands);
  }

  // A reference to an element outlives the call that returned it. An expression may hold a few.
  void RememberElement(const void* tensor, bool is_global, uint64_t address, BufferTable& buffers) {
    TensorSource& element = elements_[elements_made_++ % elements_.size()];
    element = SourceOf(tensor, is_global, buffers);
    element.address = address;
  }
  const TensorSource* ElementAt(uint64_t address, bool is_global) const {
    for (size_t age = 1; age <= elements_.size(); ++age) {
      const TensorSource& element = elements_[(elements_made_ - age) % elements_.size()];
      if (element.address == address && (element.space == shadow::Space::kGm) == is_global &&
          (is_global || element.buffer != 0)) {
        return &element;
      }
    }
    return nullptr;
  }

  // Kept by runtime/tiles.
  std::shared_ptr<TileTable> tile_table;
  std::shared_ptr<const shadow::TileCall> tile_call;

 private:
  struct Call {
    const KsanCall* call;
    const void* const* operands;
  };

  static TensorSource SourceOf(const void* tensor, bool is_global, BufferTable& buffers) {
    if (is_global) {
      const auto& global = *static_cast<const KsanGlobalTensor*>(tensor);
      return {global.address, global.origin, 0, shadow::Space::kGm, global.is_bound == 0, false};
    }
    const auto& local = *static_cast<const KsanLocalTensor*>(tensor);
    const BufferEntry* buffer = buffers.Find(local.buffer);
    return {local.address, 0,
            local.buffer,  static_cast<shadow::Space>(local.space),
            false,         buffer != nullptr && buffer->is_free};
  }

  // Inline, so that it shares no cache line with another thread's core.
  boost::container::small_vector<Call, 8> calls_;
  decltype(calls_)::iterator next_ = calls_.begin();
  std::array<TensorSource, 4> elements_{};
  size_t elements_made_ = 0;
};

}  // namespace ksan::runtime
