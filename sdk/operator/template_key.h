// The encoding of template tiling keys, which the host and the kernel's build share.
#pragma once

#include "ascendc/host_api/tiling/template_argument.h"

namespace ksan::op {

// The values that a declaration or a selection allows, with its ranges written out.
KSAN_OPERATOR_API std::vector<uint64_t> AllowedValues(const TemplateParameter& parameter);

// Puts the first parameter in the lowest bits. Throws if a value was not declared.
KSAN_OPERATOR_API uint64_t PackTemplateKey(const TemplateParameters& declared,
                                           const std::vector<uint64_t>& values);

}  // namespace ksan::op
