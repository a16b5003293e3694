#include "sdk/operator/aclnn_objects.h"

#include <algorithm>

#include "sdk/operator/aclnn_handles.h"
#include "sdk/operator/types.h"

namespace ksan::op {

Dims DenseStrides(const Dims& shape) {
  Dims strides(shape.size(), 1);
  for (size_t i = shape.size(); i > 1; --i) {
    strides[i - 2] = strides[i - 1] * shape[i - 1];
  }
  return strides;
}

aclnnStatus Fail(const char* function, aclnnStatus status, const std::string& reason) {
  fmt::print(stderr, "[ksan] {} failed with {}: {}\n", function, status, reason);
  return acl::Remember(function, {status, reason});
}

namespace {

template <typename T>
std::vector<T> Values(const T* values, uint64_t count, std::string_view name) {
  if (count != 0) {
    RequireNotNull(values, name);
  }
  return std::vector<T>(values, values + count);
}

template <typename Object, typename Make>
Object* Create(const char* function, const Make& make) {
  Object* object = nullptr;
  AclnnCall(function, [&] {
    const auto made = std::make_shared<Object>(Object{make()});
    AdoptHandle(made);
    object = made.get();
  });
  return object;
}

aclnnStatus Destroy(const char* function, const void* object) {
  return AclnnCall(function, [&] { RetireHandle(object, "the argument"); });
}

template <typename List>
aclnnStatus DestroyList(const char* function, const List* list) {
  if (list == nullptr) {
    return ACLNN_SUCCESS;
  }
  return AclnnCall(function, [&] {
    RequireLive(list, "the list");
    const auto members = list->values;
    RetireHandle(list, "the list");
    for (const auto* member : members) {
      RetireHandle(member, "a member, which the list owns,");
    }
  });
}

template <typename Result, typename Get>
aclnnStatus Query(const char* function, const aclTensor* tensor, Result* result, const Get& get) {
  return AclnnCall(function, [&] {
    RequireNotNull(tensor, "tensor");
    RequireLive(tensor, "tensor");
    RequireNotNull(result, "the place for the result");
    *result = get();
  });
}

aclnnStatus QueryDims(const char* function, const aclTensor* tensor, Dims aclTensor::* member,
                      int64_t** dims, uint64_t* count) {
  return Query(function, tensor, dims, [&] {
    RequireNotNull(count, "the place for the count");
    *count = (tensor->*member).size();
    auto* copy = new int64_t[*count];
    std::ranges::copy(tensor->*member, copy);
    return copy;
  });
}

}  // namespace
}  // namespace ksan::op

using namespace ksan::op;

// The configuration only switches the vendor's debugging aids.
aclnnStatus aclnnInit(const char* /*configPath*/) { return ACLNN_SUCCESS; }
aclnnStatus aclnnFinalize() { return ACLNN_SUCCESS; }

aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType,
                           const int64_t* stride, int64_t offset, aclFormat format,
                           const int64_t* storageDims, uint64_t storageDimsNum, void* tensorData) {
  return Create<aclTensor>(__func__, [&] {
    const Dims shape = Values(viewDims, viewDimsNum, "viewDims");
    const auto type = static_cast<ge::DataType>(dataType);
    if (dataType < 0 || ge::GetSizeByDataType(type) < 0) {
      throw Error(ACLNN_ERR_PARAM_INVALID, "{} is not the type of a tensor's elements", +dataType);
    }
    if (std::ranges::any_of(shape, [](int64_t dim) { return dim < 0; })) {
      throw Error(ACLNN_ERR_PARAM_INVALID, "viewDims holds a negative extent");
    }
    return aclTensor{
        .type = type,
        .format = format == ACL_FORMAT_UNDEFINED ? ge::FORMAT_ND : static_cast<ge::Format>(format),
        .shape = shape,
        .strides = stride != nullptr ? Dims(stride, stride + viewDimsNum) : DenseStrides(shape),
        .storage_shape =
            storageDims != nullptr ? Dims(storageDims, storageDims + storageDimsNum) : shape,
        .offset = offset,
        .data = tensorData,
        .has_storage_shape = storageDims != nullptr && storageDimsNum != 0};
  });
}

aclScalar* aclCreateScalar(void* value, aclDataType dataType) {
  return Create<aclScalar>(__func__, [&] {
    RequireNotNull(value, "value");
    const auto type = static_cast<ge::DataType>(dataType);
    return aclScalar{DecodeNumber(value, type), type};
  });
}

aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size) {
  return Create<aclIntArray>(__func__, [&] { return Values(value, size, "value"); });
}
aclFloatArray* aclCreateFloatArray(const float* value, uint64_t size) {
  return Create<aclFloatArray>(__func__, [&] { return Values(value, size, "value"); });
}
aclBoolArray* aclCreateBoolArray(const bool* value, uint64_t size) {
  return Create<aclBoolArray>(__func__, [&] { return Values(value, size, "value"); });
}
aclTensorList* aclCreateTensorList(const aclTensor* const* value, uint64_t size) {
  return Create<aclTensorList>(__func__, [&] { return Values(value, size, "value"); });
}
aclScalarList* aclCreateScalarList(const aclScalar* const* value, uint64_t size) {
  return Create<aclScalarList>(__func__, [&] { return Values(value, size, "value"); });
}

aclnnStatus aclDestroyTensor(const aclTensor* tensor) { return Destroy(__func__, tensor); }
aclnnStatus aclDestroyScalar(const aclScalar* scalar) { return Destroy(__func__, scalar); }
aclnnStatus aclDestroyIntArray(const aclIntArray* array) { return Destroy(__func__, array); }
aclnnStatus aclDestroyFloatArray(const aclFloatArray* array) { return Destroy(__func__, array); }
aclnnStatus aclDestroyBoolArray(const aclBoolArray* array) { return Destroy(__func__, array); }
aclnnStatus aclDestroyTensorList(const aclTensorList* array) {
  return DestroyList(__func__, array);
}
aclnnStatus aclDestroyScalarList(const aclScalarList* array) {
  return DestroyList(__func__, array);
}

aclnnStatus aclGetViewShape(const aclTensor* tensor, int64_t** viewDims, uint64_t* viewDimsNum) {
  return QueryDims(__func__, tensor, &aclTensor::shape, viewDims, viewDimsNum);
}
aclnnStatus aclGetStorageShape(const aclTensor* tensor, int64_t** storageDims,
                               uint64_t* storageDimsNum) {
  return QueryDims(__func__, tensor, &aclTensor::storage_shape, storageDims, storageDimsNum);
}
aclnnStatus aclGetViewStrides(const aclTensor* tensor, int64_t** stridesValue,
                              uint64_t* stridesNum) {
  return QueryDims(__func__, tensor, &aclTensor::strides, stridesValue, stridesNum);
}
aclnnStatus aclGetViewOffset(const aclTensor* tensor, int64_t* offset) {
  return Query(__func__, tensor, offset, [&] { return tensor->offset; });
}
aclnnStatus aclGetFormat(const aclTensor* tensor, aclFormat* format) {
  return Query(__func__, tensor, format, [&] { return static_cast<aclFormat>(tensor->format); });
}
aclnnStatus aclGetDataType(const aclTensor* tensor, aclDataType* dataType) {
  return Query(__func__, tensor, dataType, [&] { return static_cast<aclDataType>(tensor->type); });
}
aclnnStatus aclGetRawTensorAddr(const aclTensor* tensor, void** addr) {
  return Query(__func__, tensor, addr, [&] { return tensor->data; });
}
