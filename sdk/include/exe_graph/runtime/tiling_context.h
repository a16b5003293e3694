// What a tiling function is given, and where it leaves its results.
#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"
#include "exe_graph/runtime/tiling_data.h"
#include "platform/platform_infos_def.h"

namespace gert {

class TilingContext : public ExtendedKernelContext {
 public:
  TilingContext(ksan::op::Node& node, fe::PlatFormInfos* platform, const void* compile_info,
                TilingData& data)
      : ExtendedKernelContext(node),
        platform_(platform),
        compile_info_(compile_info),
        data_(data) {}

  KSAN_INPUT_GETTERS(const StorageShape*, Shape, ShapeOf)
  KSAN_INPUT_GETTERS(const Tensor*, Tensor, Itself)

  const StorageShape* GetOutputShape(size_t index) const {
    return ShapeOf(node_.outputs.At(index));
  }
  fe::PlatFormInfos* GetPlatformInfo() const { return platform_; }
  const void* GetCompileInfo() const { return compile_info_; }
  template <typename T>
  const T* GetCompileInfo() const {
    return static_cast<const T*>(compile_info_);
  }

  // Deterministic computing is never asked for.
  int32_t GetDeterministic() const { return 0; }
  int32_t GetDeterministicLevel() const { return 0; }

  TilingData* GetRawTilingData() { return &data_; }
  template <typename T>
  T* GetTilingData() {
    if (sizeof(T) > data_.GetCapacity()) {
      return nullptr;
    }
    data_.SetDataSize(sizeof(T));
    return static_cast<T*>(data_.GetData());
  }

  size_t GetWorkspaceNum() const { return workspace_count_; }
  size_t* GetWorkspaceSizes(size_t count) {
    if (count > sizeof(workspaces_) / sizeof(size_t)) {
      return nullptr;
    }
    workspace_count_ = count;
    return workspaces_;
  }

#define KSAN_SETTING(Type, Name, member)    \
  Type Get##Name() const { return member; } \
  ge::graphStatus Set##Name(Type value) {   \
    (member) = value;                       \
    return ge::GRAPH_SUCCESS;               \
  }

  KSAN_SETTING(uint64_t, TilingKey, key_)
  KSAN_SETTING(uint32_t, BlockDim, blocks_)
  KSAN_SETTING(uint32_t, SimdNumBlocks, blocks_)
  KSAN_SETTING(bool, NeedAtomic, needs_atomic_)
  // Launches never compete for cores here, so both scheduling modes are the same.
  KSAN_SETTING(uint32_t, ScheduleMode, schedule_mode_)
  // These have no effect on dav-2201.
  KSAN_SETTING(uint32_t, LocalMemorySize, local_memory_size_)
  KSAN_SETTING(uint32_t, DynUBufSize, local_memory_size_)
  KSAN_SETTING(int32_t, TilingCond, condition_)
#undef KSAN_SETTING

  bool NeedAtomic() const { return needs_atomic_; }

 private:
  static const StorageShape* ShapeOf(const Tensor* tensor) {
    return tensor != nullptr ? &tensor->GetShape() : nullptr;
  }

  fe::PlatFormInfos* platform_;
  const void* compile_info_;
  TilingData& data_;
  size_t workspaces_[16] = {};
  size_t workspace_count_ = 0;
  uint64_t key_ = 0;
  uint32_t blocks_ = 0;
  uint32_t schedule_mode_ = 0;
  uint32_t local_memory_size_ = 0;
  int32_t condition_ = 0;
  bool needs_atomic_ = false;
};

}  // namespace gert
