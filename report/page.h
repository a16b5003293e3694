// The kinds of line that make up a finding's text.
#pragma once

#include <string>
#include <string_view>

#include "report/finding.h"
#include "report/text.h"

namespace ksan::report {

class Page {
 public:
  explicit Page(const TextStyle& style) : style_(style) {}

  const std::string& text() const { return text_; }

  // "====== TEXT", in the level's colour.
  void Heading(Level level, std::string_view text);
  void Summary(std::string_view text);
  // "======    TEXT". Every line of the text gets the prefix, so none can pass for a heading.
  void Line(std::string_view text);
  void Hint(std::string_view text);
  // The text as it is.
  void Bare(std::string_view text);

  // "#0 file:line:column" for each visible frame.
  void Frames(const Stack& stack);
  // The frame's source line, with a caret under its column.
  void Excerpt(const Frame& frame);

 private:
  void Put(std::string_view prefix, std::string_view text, std::string_view colour);

  const TextStyle& style_;
  std::string text_;
};

}  // namespace ksan::report
