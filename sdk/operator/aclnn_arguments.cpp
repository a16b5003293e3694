#include "sdk/operator/aclnn_arguments.h"

#include <algorithm>

#include "sdk/operator/aclnn_handles.h"
#include "sdk/operator/combinations.h"
#include "sdk/operator/types.h"

namespace ksan::op {
namespace {

bool IsDense(const aclTensor& tensor) {
  const Dims dense = DenseStrides(tensor.shape);
  bool is_dense = true;
  for (size_t i = 0; i < dense.size(); ++i) {
    is_dense &= tensor.shape[i] == 1 || tensor.strides[i] == dense[i];
  }
  return is_dense || std::ranges::count(tensor.shape, 0) != 0;
}

char* FirstElement(const aclTensor& tensor) {
  const int64_t skipped = ge::GetSizeInBytes(tensor.offset, tensor.type);
  if (skipped < 0 || std::ranges::any_of(tensor.strides, [](int64_t step) { return step < 0; })) {
    throw Error(ACLNN_ERR_PARAM_INVALID, "a tensor has a negative offset or stride");
  }
  return tensor.data != nullptr ? static_cast<char*>(tensor.data) + skipped : nullptr;
}

int64_t SpannedElements(const aclTensor& tensor) {
  int64_t last = 0;
  for (size_t i = 0; i < tensor.shape.size(); ++i) {
    last += (tensor.shape[i] - 1) * tensor.strides[i];
  }
  return last + 1;
}

void RequireWithinStorage(const aclTensor& view, const char* name) {
  if (!view.has_storage_shape || !IsPlainFormat(view.format) ||
      std::ranges::count(view.shape, 0) != 0) {
    return;
  }
  const int64_t needed = view.offset + SpannedElements(view);
  const int64_t stored = view.storage_shape[0] * DenseStrides(view.storage_shape)[0];
  if (needed > stored) {
    throw Error(ACLNN_ERR_PARAM_INVALID,
                "the view of {} needs {} elements, but its storageDims hold {}", name, needed,
                stored);
  }
}

void RequireLiveHandles(const Given& given, std::string_view name) {
  for (const void* handle :
       std::initializer_list<const void*>{given.tensor, given.tensors, given.scalar, given.scalars,
                                          given.integers, given.reals, given.booleans}) {
    RequireLive(handle, name);
  }
}

template <typename Numbers>
Tensor HostTensor(const Numbers& numbers, ge::DataType type) {
  Tensor tensor{.type = type, .shape = Dims(1, std::ssize(numbers))};
  std::vector<std::byte>& bytes = tensor.host_values.emplace();
  for (const long double number : numbers) {
    std::ranges::copy(EncodeNumber(number, type), std::back_inserter(bytes));
  }
  return tensor;
}

AttributeValue ReadAttribute(const Attribute& attribute, const Given& given) {
  AttributeValue value = attribute.default_value;
  if (given.has_number) {
    value.integers = {given.integer};
    value.reals = {static_cast<float>(given.real)};
  } else if (given.text != nullptr) {
    value.text = given.text;
  } else if (given.integers != nullptr) {
    value.integers = given.integers->values;
  } else if (given.reals != nullptr) {
    value.reals = given.reals->values;
  } else if (given.booleans != nullptr) {
    value.integers.assign(given.booleans->values.begin(), given.booleans->values.end());
  } else if (attribute.is_required) {
    throw Error(ACLNN_ERR_PARAM_NULLPTR, "the attribute {} is null", attribute.name.GetString());
  }
  return value;
}

class Reader {
 public:
  Reader(const Operator& op, std::span<const Given> given) : op_(op), given_(given) {}

  AclnnArguments Read() {
    Call& call = read_.call;
    const size_t first_output = op_.inputs.size() + op_.attributes.size();
    for (size_t i = 0; i < op_.inputs.size(); ++i) {
      call.inputs.push_back(ReadTensors(i, given_[i]));
    }
    // After the tensors, whose types they may take.
    for (size_t i = 0; i < op_.inputs.size(); ++i) {
      ReadHostValues(op_.inputs[i], given_[i], call.inputs[i]);
    }
    for (size_t i = 0; i < op_.attributes.size(); ++i) {
      RequireLiveHandles(given_[op_.inputs.size() + i], op_.attributes[i].name.GetString());
      call.attributes.push_back(ReadAttribute(op_.attributes[i], given_[op_.inputs.size() + i]));
    }
    for (size_t i = 0; i < op_.outputs.size(); ++i) {
      call.outputs.push_back(ReadTensors(op_.inputs.size() + i, given_[first_output + i]));
    }
    return std::move(read_);
  }

 private:
  Argument ReadTensors(size_t index, const Given& given) {
    RequireLiveHandles(given, op_.At(index).name.GetString());
    Argument argument;
    if (given.tensor != nullptr) {
      argument.push_back(ReadTensor(index, 0, *given.tensor));
    } else if (given.tensors != nullptr) {
      for (const aclTensor* member : given.tensors->values) {
        const std::string name = fmt::format("a tensor in {}", op_.At(index).name.GetString());
        RequireNotNull(member, name);
        RequireLive(member, name);
        argument.push_back(ReadTensor(index, argument.size(), *member));
      }
    }
    return argument;
  }

  Tensor ReadTensor(size_t index, size_t member, const aclTensor& view) {
    const Parameter& parameter = op_.At(index);
    const bool is_input = index < op_.inputs.size();
    Tensor tensor{view.type, view.format, view.shape};
    tensor.address = FirstElement(view);
    RequireWithinStorage(view, parameter.name.GetString());
    if (!IsPlainFormat(view.format)) {
      tensor.storage_shape = view.storage_shape;
    } else if (IsDense(view)) {
      return tensor;
    } else if (KeepsStrides(parameter)) {
      tensor.extent = ge::GetSizeInBytes(SpannedElements(view), view.type);
    } else if (is_input && parameter.strides == Parameter::Strides::kCopied &&
               ge::GetSizeByDataType(view.type) < ge::kDataTypeSizeBitOffset) {
      read_.strided.push_back({index, member, view});
    } else if (!is_input || parameter.strides == Parameter::Strides::kCopied) {
      acl::Refuse("AutoContiguous on an in-place tensor, or on elements below a byte");
    } else {
      throw Error(ACLNN_ERR_PARAM_INVALID,
                  "{} is not contiguous, and its OpDef has no AutoContiguous or IgnoreContiguous",
                  parameter.name.GetString());
    }
    return tensor;
  }

  // aclnn looks only at the strides of inputs, which an output of the same name is.
  bool KeepsStrides(const Parameter& parameter) const {
    const size_t input = op_.FindInput(parameter.name);
    return input == op_.inputs.size() || op_.inputs[input].strides == Parameter::Strides::kIgnored;
  }

  void ReadHostValues(const Parameter& parameter, const Given& given, Argument& argument) const {
    if (given.integers != nullptr) {
      argument = {HostTensor(given.integers->values, ge::DT_INT64)};
    } else if (given.reals != nullptr) {
      argument = {HostTensor(given.reals->values, ge::DT_FLOAT)};
    } else if (given.booleans != nullptr) {
      argument = {HostTensor(given.booleans->values, ge::DT_BOOL)};
    } else if (given.scalar != nullptr) {
      argument = {ReadScalars(parameter, {given.scalar})};
      argument[0].shape = Dims();
    } else if (given.scalars != nullptr && !given.scalars->values.empty()) {
      argument = {ReadScalars(parameter, given.scalars->values)};
    }
  }

  Tensor ReadScalars(const Parameter& parameter,
                     const std::vector<const aclScalar*>& scalars) const {
    std::vector<long double> numbers;
    for (const aclScalar* scalar : scalars) {
      const std::string name = fmt::format("a scalar in {}", parameter.name.GetString());
      RequireNotNull(scalar, name);
      RequireLive(scalar, name);
      numbers.push_back(scalar->value);
    }
    ge::DataType type = parameter.converted_to;
    const size_t model = op_.FindInput(parameter.converted_like);
    if (model < op_.inputs.size() && !read_.call.inputs[model].empty()) {
      type = read_.call.inputs[model][0].type;
    }
    return HostTensor(numbers, type != ge::DT_UNDEFINED ? type : scalars[0]->type);
  }

  const Operator& op_;
  std::span<const Given> given_;
  AclnnArguments read_;
};

}  // namespace

AclnnArguments ReadArguments(const Operator& op, std::span<const Given> given) {
  if (given.size() != op.inputs.size() + op.attributes.size() + op.outputs.size()) {
    throw Error(ACLNN_ERR_INNER, "the function was generated from another OpDef of {}", op.name);
  }
  return Reader(op, given).Read();
}

void CopyToDense(const aclTensor& view, void* destination, void* stream) {
  const int64_t element = ge::GetSizeByDataType(view.type);
  // Each copy moves the innermost dense run, once for each step of the dimension outside it.
  size_t outer = view.shape.size();
  int64_t run = 1;
  for (; view.shape[outer - 1] == 1 || view.strides[outer - 1] == run; --outer) {
    run *= view.shape[outer - 1];
  }
  --outer;
  KsanCopy copy{.destination = destination,
                .width = static_cast<uint64_t>(run * element),
                .rows = static_cast<uint64_t>(view.shape[outer]),
                .destination_pitch = static_cast<uint64_t>(run * element),
                .source_pitch = static_cast<uint64_t>(view.strides[outer] * element)};
  const int64_t copies = view.shape[0] * DenseStrides(view.shape)[0] / run / view.shape[outer];
  for (int64_t i = 0; i < copies; ++i) {
    int64_t offset = 0;
    int64_t rest = i;
    for (size_t dim = outer; dim-- > 0; rest /= view.shape[dim]) {
      offset += rest % view.shape[dim] * view.strides[dim];
    }
    copy.source = FirstElement(view) + offset * element;
    acl::Check(ksan_copy("AutoContiguous", &copy, stream));
    copy.destination = static_cast<char*>(copy.destination) + copy.width * copy.rows;
  }
}

}  // namespace ksan::op
