// Shapes that are not known yet.
#pragma once

#include "exe_graph/runtime/shape.h"
#include "graph/types.h"

namespace Ops {
namespace Base {

inline void SetUnknownRank(gert::Shape& shape) { shape = gert::Shape({ge::UNKNOWN_DIM_NUM}); }

inline bool IsUnknownRank(const gert::Shape& shape) {
  return shape == gert::Shape({ge::UNKNOWN_DIM_NUM});
}

inline void SetUnknownShape(int64_t rank, gert::Shape& shape) {
  shape = gert::Shape();
  for (int64_t i = 0; i < rank; ++i) {
    shape.AppendDim(ge::UNKNOWN_DIM);
  }
}

inline bool IsUnknownShape(const gert::Shape& shape) {
  for (size_t i = 0; i < shape.GetDimNum(); ++i) {
    if (shape.GetDim(i) == ge::UNKNOWN_DIM) {
      return true;
    }
  }
  return false;
}

// An axis may count from the end. A scalar has the axis 0.
inline bool CheckAxisBounds(int64_t rank, int64_t axis) {
  return axis == 0 || (axis >= -rank && axis < rank);
}

}  // namespace Base
}  // namespace Ops
