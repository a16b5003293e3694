// Short names for what the page and its drawings show.
#pragma once

#include <string>
#include <string_view>

#include "report/finding.h"

namespace ksan::report::html {

// "1 byte", "2 bytes".
std::string Counted(uint64_t count, std::string_view noun);

// "read" or "write"; empty for neither.
std::string_view Verb(Direction direction);

// "aiv(3)".
std::string BlockName(const Block& block);

// Of the user's frame: "add.asc" without folders, "add.asc:18" and "line 18". Empty without line
// tables.
std::string FileOf(const Stack& stack);
std::string FileAndLine(const Stack& stack);
std::string LineOf(const Stack& stack);

}  // namespace ksan::report::html
