// HTML or SVG that is safe by construction: whatever is put into it is escaped, but for other
// Markup.
#pragma once

#include <fmt/format.h>

#include <iterator>
#include <string>
#include <string_view>
#include <type_traits>

namespace ksan::report::html {

// Also makes the text Printable. The result may stand between tags or in a quoted attribute.
std::string Escaped(std::string_view text);

class Markup {
  template <typename T>
  using Safe = std::conditional_t<std::is_arithmetic_v<T>, T, std::string>;

 public:
  Markup() = default;
  template <typename... Values>
  explicit Markup(fmt::format_string<Safe<Values>...> pattern, const Values&... values) {
    Add<Values...>(pattern, values...);
  }

  template <typename... Values>
  void Add(fmt::format_string<Safe<Values>...> pattern, const Values&... values) {
    fmt::format_to(std::back_inserter(text_), pattern, MakeSafe(values)...);
  }
  void Add(const Markup& other) { text_ += other.text_; }
  // For ksan's own style sheet and script.
  void AddVerbatim(std::string_view code) { text_ += code; }

  bool empty() const { return text_.empty(); }
  std::string Take() && { return std::move(text_); }

 private:
  template <typename T>
  static Safe<T> MakeSafe(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
      return value;
    } else if constexpr (std::is_same_v<T, Markup>) {
      return value.text_;
    } else {
      return Escaped(value);
    }
  }

  std::string text_;
};

}  // namespace ksan::report::html
