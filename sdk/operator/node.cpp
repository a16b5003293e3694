#include "sdk/operator/node.h"

#include <cstring>
#include <span>

#include "sdk/operator/error.h"

namespace ksan::op {
namespace {

using Words = std::vector<uint64_t>;

// With a zero byte after the values, which ends a string.
template <typename T>
void AppendValues(Words& words, std::span<const T> values) {
  const size_t start = words.size();
  words.resize(start + values.size_bytes() / sizeof(uint64_t) + 1);
  std::ranges::copy(std::as_bytes(values), reinterpret_cast<std::byte*>(&words[start]));
}

// The layouts are those of continuous_vector.h.
Words Encode(const AttributeValue& value) {
  using Kind = AttributeValue::Kind;
  Words words;
  switch (value.kind) {
    case Kind::kListInt:
      words = {value.integers.size()};
      [[fallthrough]];
    case Kind::kBool:
    case Kind::kInt:
      AppendValues<int64_t>(words, value.integers);
      break;
    case Kind::kListFloat:
      words = {value.reals.size()};
      [[fallthrough]];
    case Kind::kFloat:
      AppendValues<float>(words, value.reals);
      break;
    case Kind::kListBool:
      words = {value.integers.size()};
      AppendValues<uint8_t>(words,
                            std::vector<uint8_t>(value.integers.begin(), value.integers.end()));
      break;
    case Kind::kString:
      AppendValues<char>(words, {value.text.GetString(), value.text.GetLength()});
      break;
    case Kind::kListListInt:
      words.assign(1 + value.rows.size(), value.rows.size());
      for (size_t row = 0; row < value.rows.size(); ++row) {
        words[1 + row] = words.size();
        words.push_back(value.rows[row].size());
        AppendValues<int64_t>(words, value.rows[row]);
      }
      break;
  }
  return words;
}

gert::Shape ToShape(const Dims& dims) {
  if (dims.size() > gert::Shape::kMaxDimNum) {
    throw Error(ACLNN_ERR_PARAM_INVALID, "a tensor has {} dimensions; the most is {}", dims.size(),
                gert::Shape::kMaxDimNum);
  }
  gert::Shape shape;
  for (const int64_t dim : dims) {
    shape.AppendDim(dim);
  }
  return shape;
}

gert::Tensor ToNodeTensor(const Tensor& tensor, bool is_read_by_host) {
  gert::StorageShape shape;
  const Dims dims = tensor.shape.value_or(Dims());
  shape.MutableOriginShape() = ToShape(dims);
  shape.MutableStorageShape() = ToShape(tensor.storage_shape.value_or(dims));
  const gert::StorageFormat format(tensor.format, tensor.format, {});
  if (tensor.host_values) {
    return {shape, format, gert::kOnHost, tensor.type,
            const_cast<std::byte*>(tensor.host_values->data())};
  }
  return {shape, format, gert::kOnDeviceHbm, tensor.type,
          is_read_by_host ? nullptr : tensor.address};
}

void CheckArgument(const Operator& op, size_t index, const Argument& argument) {
  const Parameter& parameter = op.At(index);
  const char* name = parameter.name.GetString();
  if (argument.empty() && parameter.option == ops::REQUIRED) {
    throw Error(ACLNN_ERR_PARAM_NULLPTR, "{} needs the tensor {}", op.name, name);
  }
  if (argument.size() > 1 && parameter.option != ops::DYNAMIC) {
    throw Error(ACLNN_ERR_PARAM_INVALID, "{} takes one tensor as {}, not a list", op.name, name);
  }
}

}  // namespace

uint64_t Tensor::Size() const {
  const gert::Shape dims = ToShape(storage_shape.value_or(shape.value_or(Dims())));
  const int64_t size = ge::GetSizeInBytes(dims.GetShapeSize(), type);
  if (size < 0) {
    throw Error(ACLNN_ERR_PARAM_INVALID, "a tensor's shape or type gives it no size");
  }
  return size;
}

Call NewCall(const Operator& op) {
  Call call{.inputs = std::vector<Argument>(op.inputs.size()),
            .outputs = std::vector(op.outputs.size(), Argument(1))};
  for (const Attribute& attribute : op.attributes) {
    call.attributes.push_back(attribute.default_value);
  }
  return call;
}

Node MakeNode(const Operator& op, const Call& call) {
  Node node;
  node.type = op.name.c_str();
  for (size_t i = 0; i < op.inputs.size() + op.outputs.size(); ++i) {
    CheckArgument(op, i, call.At(i));
    const bool is_input = i < op.inputs.size();
    NodeSide& side = is_input ? node.inputs : node.outputs;
    const size_t start = side.tensors.size();
    for (const Tensor& tensor : call.At(i)) {
      side.tensors.push_back(ToNodeTensor(tensor, is_input && op.IsReadByHost(i)));
    }
    side.is_absent.resize(side.tensors.size(), false);
    if (call.At(i).empty() && op.At(i).option == ops::OPTIONAL) {
      const ge::DataType type = op.combinations[MatchCombination(op, call)].types[i];
      side.tensors.push_back(ToNodeTensor({.type = type, .shape = Dims{0}}, false));
      side.is_absent.push_back(true);
    }
    side.parameters.emplace_back(start, call.At(i).size());
  }
  std::vector<Words> attributes;
  std::ranges::transform(call.attributes, std::back_inserter(attributes), Encode);
  node.attributes = gert::RuntimeAttrs(std::move(attributes));
  return node;
}

}  // namespace ksan::op
