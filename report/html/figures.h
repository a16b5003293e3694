// The drawings of the page. Each is empty for a finding that it does not suit.
#pragma once

#include "report/finding.h"
#include "report/html/markup.h"

namespace ksan::report::html {

// A conflict that has no timeline is drawn from its two sites.
Markup TimelineFigure(const Finding& finding);

Markup MapFigure(const Finding& finding);

}  // namespace ksan::report::html
