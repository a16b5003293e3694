// Reading the files that users give to `ksan`.
#pragma once

#include <stdexcept>
#include <string>

namespace ksan::report {

// A fault in what the user gave, with a message that is fit to show.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The file's text without a byte-order mark, with UTF-16 made UTF-8 and every line ending in '\n'.
// Throws InputError.
std::string ReadTextFile(const std::string& path);

}  // namespace ksan::report
