// Why an operator could not be built or called.
#pragma once

#include <fmt/core.h>

#include <stdexcept>

#include "aclnn/acl_meta.h"
#include "ksan/operator/tables.h"

namespace ksan::op {

struct KSAN_OPERATOR_API Error : std::runtime_error {
  template <typename... Values>
  Error(aclnnStatus code, fmt::format_string<Values...> text, Values&&... values)
      : runtime_error(fmt::format(text, std::forward<Values>(values)...)), status(code) {}

  // ACLNN_ERR_INNER_INFERSHAPE_ERROR and ACLNN_ERR_INNER_TILING_ERROR mean that the operator's own
  // code rejected the call.
  aclnnStatus status;
};

}  // namespace ksan::op
