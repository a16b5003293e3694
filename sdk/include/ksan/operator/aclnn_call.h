// What the generated aclnn functions call.
#pragma once

#include <initializer_list>

#include "aclnn/acl_meta.h"
#include "ksan/operator/registry.h"

namespace ksan {
namespace op {

// An argument of an aclnn function. With no value, it is one that this version of it lacks.
struct Given {
  Given() = default;
  Given(const aclTensor* value) : tensor(value) {}
  Given(const aclTensorList* value) : tensors(value) {}
  Given(const aclScalar* value) : scalar(value) {}
  Given(const aclScalarList* value) : scalars(value) {}
  Given(const aclIntArray* value) : integers(value) {}
  Given(const aclFloatArray* value) : reals(value) {}
  Given(const aclBoolArray* value) : booleans(value) {}
  Given(const char* value) : text(value) {}
  Given(bool value) : has_number(true), integer(value ? 1 : 0) {}
  Given(int64_t value) : has_number(true), integer(value) {}
  Given(double value) : has_number(true), real(value) {}

  const aclTensor* tensor = nullptr;
  const aclTensorList* tensors = nullptr;
  const aclScalar* scalar = nullptr;
  const aclScalarList* scalars = nullptr;
  const aclIntArray* integers = nullptr;
  const aclFloatArray* reals = nullptr;
  const aclBoolArray* booleans = nullptr;
  const char* text = nullptr;
  bool has_number = false;
  int64_t integer = 0;
  double real = 0;
};

// `arguments` holds the OpDef's inputs, then its attributes, then its outputs.
KSAN_OPERATOR_API aclnnStatus PrepareAclnnCall(const char* function, const Registry& registry,
                                               const char* op, const char* soc,
                                               std::initializer_list<Given> arguments,
                                               uint64_t* workspace_size, aclOpExecutor** executor);
KSAN_OPERATOR_API aclnnStatus RunAclnnCall(const char* function, void* workspace,
                                           uint64_t workspace_size, aclOpExecutor* executor,
                                           aclrtStream stream);

}  // namespace op
}  // namespace ksan
