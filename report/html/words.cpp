#include "report/html/words.h"

#include <fmt/format.h>

#include "report/names.h"
#include "report/stacks.h"

namespace ksan::report::html {
namespace {

const Source* UsersSource(const Stack& stack) {
  const Frame* frame = UserFrame(stack);
  return frame != nullptr && frame->source.line != 0 ? &frame->source : nullptr;
}

}  // namespace

std::string Counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string_view Verb(Direction direction) {
  return direction == Direction::kRead ? "read" : direction == Direction::kWrite ? "write" : "";
}

std::string BlockName(const Block& block) {
  return fmt::format("{}({})", Name(block.type), block.index);
}

std::string FileOf(const Stack& stack) {
  const Source* source = UsersSource(stack);
  return source == nullptr ? "" : source->file.substr(source->file.rfind('/') + 1);
}

std::string FileAndLine(const Stack& stack) {
  const Source* source = UsersSource(stack);
  return source == nullptr ? "" : fmt::format("{}:{}", FileOf(stack), source->line);
}

std::string LineOf(const Stack& stack) {
  const Source* source = UsersSource(stack);
  return source == nullptr ? "" : fmt::format("line {}", source->line);
}

}  // namespace ksan::report::html
