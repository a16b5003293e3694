// The chips that can be modelled.
#pragma once

#include <optional>
#include <string_view>

#include "runtime/abi/host.h"

namespace ksan::runtime {

std::optional<KsanChip> FindChip(std::string_view soc_version);

}  // namespace ksan::runtime
