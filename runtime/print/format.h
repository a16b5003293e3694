// The device's printf format: C's, but an argument's own type says how wide it is.
#pragma once

#include <cstdarg>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/abi/print.h"

namespace ksan::runtime {

// Returns the string at an address, cut to a length.
using StringReader = std::function<std::string(uint64_t address, size_t limit)>;

struct Formatted {
  std::string text;
  bool lacks_arguments = false;
};

// A conversion that is unknown, or has no argument, is left in the text as it was written.
Formatted Format(std::string_view format, std::span<const KsanPrintArgument> arguments,
                 const StringReader& read_string);

// The arguments of a call to C's printf, typed by what `format` says of them.
std::vector<KsanPrintArgument> CollectArguments(std::string_view format, va_list list);

}  // namespace ksan::runtime
