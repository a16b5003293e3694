// Text in a drawing. It is set in a monospaced font, so that its width is known here.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ksan::report::html {

// The font sizes of style.css, in pixels.
enum class Font { kSmall = 10, kNormal = 12 };

int WidthOf(std::string_view text, Font font);

// Ends in an ellipsis if it had to be cut, and is empty if too little would be left.
std::string Fitted(std::string_view text, Font font, int width);

// Keeps labels from covering one another.
class LabelRoom {
 public:
  // False if the room on the line at `y` is taken.
  bool Take(int left, int right, int y);

 private:
  struct Taken {
    int left;
    int right;
    int y;
  };

  std::vector<Taken> taken_;
};

}  // namespace ksan::report::html
