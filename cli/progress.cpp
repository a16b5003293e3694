#include "cli/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

namespace ksan::cli {
namespace {

constexpr const char* kEraseLine = "\r\033[K";
constexpr const char* kStopWrapping = "\033[?7l";
constexpr const char* kResumeWrapping = "\033[?7h";

bool is_shown = false;

}  // namespace

bool CanShowProgress() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && terminal != nullptr && std::string_view(terminal) != "dumb";
}

void ShowProgress(std::string_view kernel, const report::Progressed& progress) {
  if (progress.blocks != 0) {
    // A line that wrapped could not be erased.
    const std::string line = fmt::format("{}[ksan] {} s, {} of {} block(s) done in kernel {}{}\r",
                                         kStopWrapping, progress.seconds, progress.ended_blocks,
                                         progress.blocks, kernel, kResumeWrapping);
    std::fputs(line.c_str(), stderr);
    is_shown = true;
  }
}

void HideProgress() {
  if (std::exchange(is_shown, false)) {
    std::fputs(kEraseLine, stderr);
  }
}

}  // namespace ksan::cli
