#include "report/page.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>

#include "report/stacks.h"

namespace ksan::report {
namespace {

constexpr std::string_view kHeadingPrefix = "====== ";
constexpr std::string_view kBodyPrefix = "======    ";

constexpr std::string_view kPlain;
constexpr std::string_view kBold = "\033[1m";
constexpr std::string_view kRed = "\033[1;31m";
constexpr std::string_view kGreen = "\033[1;32m";
constexpr std::string_view kYellow = "\033[1;33m";
constexpr std::string_view kMagenta = "\033[1;35m";
constexpr std::string_view kCyan = "\033[36m";
constexpr std::string_view kReset = "\033[0m";

// White space as wide as the text: tabs stay tabs, and Chinese characters take two columns.
std::string Blanked(std::string_view text) {
  std::string blank;
  for (const llvm::StringRef piece : llvm::split(text, '\t')) {
    const int width = llvm::sys::unicode::columnWidthUTF8(piece);
    blank.append(width < 0 ? piece.size() : width, ' ').push_back('\t');
  }
  blank.pop_back();
  return blank;
}

}  // namespace

void Page::Heading(Level level, std::string_view text) {
  std::string line(text);
  std::replace(line.begin(), line.end(), '\n', ' ');
  Put(kHeadingPrefix, line,
      level == Level::kError     ? kRed
      : level == Level::kWarning ? kYellow
                                 : kMagenta);
}

void Page::Summary(std::string_view text) {
  Put(kHeadingPrefix, fmt::format("SUMMARY: {}", text), kBold);
}

void Page::Line(std::string_view text) { Put(kBodyPrefix, text, kPlain); }

void Page::Hint(std::string_view text) { Put(kBodyPrefix, fmt::format("hint: {}", text), kCyan); }

void Page::Bare(std::string_view text) { Put("", text, kPlain); }

void Page::Frames(const Stack& stack) {
  int number = 0;
  for (const Frame* frame : VisibleFrames(stack, style_.full_backtrace)) {
    Line(fmt::format("#{} {}", number++, Position(*frame)));
  }
}

void Page::Excerpt(const Frame& frame) {
  const Source& source = frame.source;
  if (source.text.empty()) {
    return;
  }
  const std::string number = fmt::format("{:>5}", source.line);
  Line(fmt::format("{} | {}", number, source.text));
  if (source.column >= 1 && source.column <= source.text.size()) {
    const std::string indent = Blanked(std::string_view(source.text).substr(0, source.column - 1));
    Put(fmt::format("{}{} | {}", kBodyPrefix, Blanked(number), indent), "^", kGreen);
  }
}

void Page::Put(std::string_view prefix, std::string_view text, std::string_view colour) {
  const bool is_coloured = style_.colour && !colour.empty();
  const std::string printable = Printable(llvm::StringRef(text).rtrim('\n'));
  for (const std::string_view line : llvm::split(printable, '\n')) {
    text_ += is_coloured ? fmt::format("{}{}{}{}\n", prefix, colour, line, kReset)
                         : fmt::format("{}{}\n", prefix, line);
  }
}

}  // namespace ksan::report
