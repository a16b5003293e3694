// The advanced API's tilings as members of BEGIN_TILING_DATA_DEF's classes.
#pragma once

#include "graph/tensor.h"
#include "graph/types.h"
#include "kernel_tiling/advanced_options.h"
#include "kernel_tiling/advanced_tiling_structs.h"
#include "register/tilingdata_base.h"

#ifndef KSAN_OPERATOR_KERNEL

namespace AscendC {
using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;
}  // namespace AscendC

namespace ksan {

// Where a tiling call puts its result: the kernel's struct, or the host's class of the same name.
template <typename Struct>
class TilingTarget {
 public:
  TilingTarget(Struct& plain) : plain_(&plain) {}
  template <typename Class, typename = typename std::enable_if<
                                std::is_same<typename Class::KernelStruct, Struct>::value>::type>
  TilingTarget(Class& data)
      : data_(&data),
        store_([](void* to, const Struct& from) { static_cast<Class*>(to)->Assign(from); }) {}

  void Store(const Struct& tiling) const {
    if (plain_ != nullptr) {
      *plain_ = tiling;
    } else {
      store_(data_, tiling);
    }
  }

 private:
  Struct* plain_ = nullptr;
  void* data_ = nullptr;
  void (*store_)(void*, const Struct&) = nullptr;
};

}  // namespace ksan

namespace optiling {

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KSAN_UNSIGNED_FIELD(name) TILING_DATA_FIELD_DEF(uint32_t, name)
#define KSAN_CLASS(Name)                                                                  \
  BEGIN_TILING_DATA_DEF(Name)                                                             \
  KSAN_FIELDS_##Name(KSAN_UNSIGNED_FIELD, TILING_DATA_FIELD_DEF) using KernelStruct =     \
      AscendC::tiling::Name;                                                              \
  void Assign(const KernelStruct& tiling) { memcpy(BytesAt(0), &tiling, sizeof tiling); } \
  END_TILING_DATA_DEF
KSAN_ADVANCED_TILINGS(KSAN_CLASS)
#undef KSAN_CLASS
#undef KSAN_UNSIGNED_FIELD
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace optiling

#endif
