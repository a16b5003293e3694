// Puts users' names and text into generated C++.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace ksan::opgen {

std::string StringLiteral(std::string_view text);

// The parameters of one function, which differ from each other and from the keywords.
class ParameterNames {
 public:
  explicit ParameterNames(std::set<std::string> taken) : taken_(std::move(taken)) {}

  std::string Add(std::string name);

 private:
  std::set<std::string> taken_;
};

}  // namespace ksan::opgen
