// The text of DumpTensor.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "runtime/abi/print.h"

namespace ksan::runtime {

const char* TypeName(KsanType type);

std::string DumpHeading(const KsanDump& dump);

// `bytes` holds the dump's elements. The text ends with a newline.
std::string DumpElements(const KsanDump& dump, std::span<const std::byte> bytes);

}  // namespace ksan::runtime
