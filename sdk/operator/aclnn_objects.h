// What the opaque handles of acl_meta.h hold.
#pragma once

#include "sdk/acl/call.h"
#include "sdk/operator/call.h"
#include "sdk/operator/error.h"

struct aclTensor {
  ge::DataType type;
  ge::Format format;
  // A kernel that computes an output's shape changes these two.
  mutable ksan::op::Dims shape;
  mutable ksan::op::Dims strides;
  ksan::op::Dims storage_shape;
  int64_t offset;
  void* data;
  bool has_storage_shape;  // Or else storage_shape only repeats the view's.
};

struct aclScalar {
  long double value;
  ge::DataType type;
};

struct aclIntArray {
  std::vector<int64_t> values;
};
struct aclFloatArray {
  std::vector<float> values;
};
struct aclBoolArray {
  std::vector<bool> values;
};
struct aclTensorList {
  std::vector<const aclTensor*> values;
};
struct aclScalarList {
  std::vector<const aclScalar*> values;
};

namespace ksan::op {

Dims DenseStrides(const Dims& shape);

template <typename T>
void RequireNotNull(const T* pointer, std::string_view name) {
  if (pointer == nullptr) {
    throw Error(ACLNN_ERR_PARAM_NULLPTR, "{} is null", name);
  }
}

// Prints the reason, of which callers rarely show more than the number, and keeps it for
// aclGetRecentErrMsg.
aclnnStatus Fail(const char* function, aclnnStatus status, const std::string& reason);

// Runs the body of an aclnn function, which may call the user's code.
template <typename Body>
aclnnStatus AclnnCall(const char* function, const Body& body) {
  try {
    body();
    return ACLNN_SUCCESS;
  } catch (const Error& error) {
    return Fail(function, error.status, error.what());
  } catch (const acl::Failure& failure) {
    return Fail(function, ACLNN_ERR_RUNTIME_ERROR, failure.reason);
  } catch (const std::exception& error) {
    return Fail(function, ACLNN_ERR_INNER, error.what());
  }
}

}  // namespace ksan::op
