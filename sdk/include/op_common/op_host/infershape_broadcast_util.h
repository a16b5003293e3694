// Shape inference by NumPy's rule of broadcasting.
#pragma once

#include <algorithm>

#include "op_common/log/log.h"

namespace Ops {
namespace Base {

inline bool BroadcastShape(const std::vector<const gert::Shape*>& shapes, gert::Shape* result) {
  // From the last axis to the first.
  std::vector<int64_t> extents;
  for (const gert::Shape* shape : shapes) {
    const size_t rank = shape->GetDimNum();
    extents.resize(std::max(extents.size(), rank), 1);
    for (size_t i = 0; i < rank; ++i) {
      const int64_t extent = shape->GetDim(rank - 1 - i);
      OP_CHECK_IF(extent != 1 && extents[i] != 1 && extent != extents[i],
                  OP_LOGE("BroadcastShape", "%s do not broadcast", ToString(shapes).c_str()),
                  return false);
      extents[i] = extent != 1 ? extent : extents[i];
    }
  }
  *result = gert::Shape();
  std::for_each(extents.rbegin(), extents.rend(), [&](int64_t size) { result->AppendDim(size); });
  return true;
}

inline bool BroadcastShape(const gert::Shape* first, const gert::Shape* second,
                           gert::Shape* result) {
  return BroadcastShape({first, second}, result);
}

inline ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context, size_t inputNum) {
  std::vector<const gert::Shape*> shapes;
  for (size_t i = 0; i < inputNum; ++i) {
    shapes.push_back(context->GetInputShape(i));
    OP_CHECK_NULL_WITH_CONTEXT(context, shapes.back());
  }
  return BroadcastShape(shapes, context->GetOutputShape(0)) ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

inline ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context) {
  return InferShape4Broadcast(context, 2);
}

}  // namespace Base
}  // namespace Ops
