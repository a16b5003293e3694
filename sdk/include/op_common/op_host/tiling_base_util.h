// Small helpers of tiling code.
#pragma once

#include "platform/soc_spec.h"
#include "register/op_impl_registry.h"

namespace Ops {
namespace Base {

// No chip that ksan models has vector registers.
inline bool IsRegbaseSocVersion(const gert::TilingContext* /*context*/) { return false; }
inline bool IsRegbaseSocVersion(const gert::TilingParseContext* /*context*/) { return false; }

inline const gert::Shape& EnsureNotScalar(const gert::Shape& shape) {
  static const gert::Shape kOneElement({1});
  return shape.IsScalar() ? kOneElement : shape;
}

}  // namespace Base
}  // namespace Ops
