// The values of an integer input that the host reads.
#pragma once

#include "op_common/log/log.h"

namespace ksan {

template <typename T>
std::vector<int64_t> WidenValues(const gert::Tensor& tensor) {
  return std::vector<int64_t>(tensor.GetData<T>(), tensor.GetData<T>() + tensor.GetShapeSize());
}

inline bool ReadIntegers(const gert::Tensor* tensor, std::vector<int64_t>& values) {
  if (tensor == nullptr || (tensor->GetAddr() == nullptr && tensor->GetShapeSize() != 0)) {
    return false;
  }
  switch (tensor->GetDataType()) {
    case ge::DT_INT32:
      values = WidenValues<int32_t>(*tensor);
      return true;
    case ge::DT_UINT32:
      values = WidenValues<uint32_t>(*tensor);
      return true;
    case ge::DT_INT64:
    case ge::DT_UINT64:
      values = WidenValues<int64_t>(*tensor);
      return true;
    default:
      return false;
  }
}

}  // namespace ksan

namespace Ops {
namespace Base {

template <typename Context, typename T>
bool GetConstInt(const Context* context, int64_t inputIdx, T& value) {
  std::vector<int64_t> values;
  if (!ksan::ReadIntegers(context->GetInputTensor(inputIdx), values) || values.empty()) {
    return false;
  }
  value = static_cast<T>(values[0]);
  return true;
}

template <typename Context>
bool GetConstIntToShape(const Context* context, int64_t inputIdx, gert::Shape& shape) {
  std::vector<int64_t> values;
  if (!ksan::ReadIntegers(context->GetInputTensor(inputIdx), values)) {
    return false;
  }
  shape = gert::Shape();
  for (const int64_t value : values) {
    shape.AppendDim(value);
  }
  return true;
}

}  // namespace Base
}  // namespace Ops
