// The line on the terminal that says how far a long launch has come.
#pragma once

#include <string_view>

#include "report/message.h"

namespace ksan::cli {

// Whether stderr is a terminal that can take the line away again.
bool CanShowProgress();

void ShowProgress(std::string_view kernel, const report::Progressed& progress);
void HideProgress();

}  // namespace ksan::cli
