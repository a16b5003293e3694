// One finding on the page: a line that sums it up, and a body that opens under it.
#pragma once

#include "report/html/excerpts.h"
#include "report/text.h"

namespace ksan::report::html {

Markup CardSummary(const Entry& entry, const TextStyle& style);

Markup CardBody(const Entry& entry, const TextStyle& style, Excerpts& excerpts);

// What a search matches besides the summary.
std::string SearchWords(const Entry& entry);

// "error", "warning", "unsupported" or "suppressed".
std::string_view Standing(const Entry& entry);

}  // namespace ksan::report::html
