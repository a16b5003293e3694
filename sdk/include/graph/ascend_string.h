// A string whose layout does not depend on _GLIBCXX_USE_CXX11_ABI, which operator projects set
// either way. So no std::string is stored in what ksan's library reads.
#pragma once

#include <cstring>
#include <vector>

namespace ge {

class AscendString {
 public:
  AscendString(const char* text = "") : AscendString(text, text != nullptr ? strlen(text) : 0) {}
  AscendString(const char* text, size_t length) : text_(text, text + length) { text_.push_back(0); }

  const char* GetString() const { return text_.empty() ? "" : text_.data(); }
  size_t GetLength() const { return strlen(GetString()); }

  bool operator==(const AscendString& other) const { return Compare(other) == 0; }
  bool operator!=(const AscendString& other) const { return Compare(other) != 0; }
  bool operator<(const AscendString& other) const { return Compare(other) < 0; }

 private:
  int Compare(const AscendString& other) const { return strcmp(GetString(), other.GetString()); }

  std::vector<char> text_;
};

}  // namespace ge
