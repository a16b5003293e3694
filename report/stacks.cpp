#include "report/stacks.h"

#include <fmt/format.h>

#include <algorithm>

namespace ksan::report {
namespace {

bool HasUsersLine(const Frame* frame) {
  const Source& source = frame->source;
  return source.line != 0 && !source.file.starts_with("/usr/include/") &&
         !source.file.starts_with("/usr/lib/");
}

}  // namespace

std::vector<const Frame*> VisibleFrames(const Stack& stack, bool full) {
  const auto is_internal = [](const Frame& frame) { return frame.source.is_internal; };
  const bool show_all = full || std::all_of(stack.begin(), stack.end(), is_internal);
  std::vector<const Frame*> frames;
  for (const Frame& frame : stack) {
    if (show_all || !is_internal(frame)) {
      frames.push_back(&frame);
    }
  }
  return frames;
}

const Frame* UserFrame(const Stack& stack) {
  const std::vector<const Frame*> frames = VisibleFrames(stack, /*full=*/false);
  if (frames.empty()) {
    return nullptr;
  }
  const auto found = std::find_if(frames.begin(), frames.end(), HasUsersLine);
  return found == frames.end() ? frames.front() : *found;
}

std::string Position(const Frame& frame) {
  const Source& source = frame.source;
  if (source.line != 0) {
    return fmt::format("{}:{}:{}", source.file, source.line, source.column);
  }
  return fmt::format("{} ({}+0x{:x})", source.function.empty() ? "<unknown>" : source.function,
                     frame.module, frame.offset);
}

}  // namespace ksan::report
