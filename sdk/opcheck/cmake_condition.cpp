// The conditions of if(), with a third answer: unknown.
#include <algorithm>

#include "sdk/opcheck/cmake_file.h"
#include "sdk/opcheck/cmake_regex.h"

namespace ksan::opcheck {
namespace {

using Truth = std::optional<bool>;

// A condition is read by recursion, so a longer one is unknown.
constexpr size_t kMostWords = 4096;

class Condition {
 public:
  Condition(const Words& words, const CmakeVariables& variables)
      : words_(words), variables_(variables) {}

  // AND and OR have one precedence, and go from left to right.
  Truth Chain() {
    Truth left = Term();
    for (bool is_or = false; (is_or = Accept("OR")) || Accept("AND");) {
      const Truth right = Term();
      left = left == is_or || right == is_or ? is_or : left && right ? Truth(!is_or) : Truth();
    }
    return left;
  }

 private:
  bool Accept(std::string_view word) {
    const bool is_next = at_ < words_.size() && words_[at_] == word;
    at_ += is_next ? 1 : 0;
    return is_next;
  }

  Truth Term() {
    if (Accept("NOT")) {
      const Truth inner = Term();
      return inner ? Truth(!*inner) : inner;
    }
    if (Accept("(")) {
      const Truth inner = Chain();
      Accept(")");
      return inner;
    }
    Words test;
    for (; at_ < words_.size() && words_[at_] != "AND" && words_[at_] != "OR" && words_[at_] != ")";
         ++at_) {
      test.push_back(words_[at_]);
    }
    if (test.size() == 1) {
      return Constant(variables_.contains(test[0]) ? variables_.at(test[0]) : test[0]);
    }
    return test.size() == 3 ? Compare(Value(test[0]), test[1], Value(test[2])) : Truth();
  }

  static Truth Constant(const std::string& text) {
    const std::string word = LowerCase(text);
    if (word == "1" || word == "on" || word == "true" || word == "yes") {
      return true;
    }
    const bool is_false = word == "0" || word == "off" || word == "false" || word == "no";
    return is_false ? Truth(false) : Truth();
  }

  // A word in capitals is taken for a variable of the repository.
  std::optional<std::string> Value(const std::string& word) const {
    const bool is_known = variables_.contains(word);
    const std::string& text = is_known ? variables_.at(word) : word;
    const bool is_name =
        !word.empty() && (word[0] < '0' || word[0] > '9') &&
        word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789") == word.npos;
    if (text.find("${") != text.npos || (!is_known && is_name)) {
      return std::nullopt;
    }
    return text;
  }

  static Truth Compare(const std::optional<std::string>& left, const std::string& how,
                       const std::optional<std::string>& right) {
    if (!left || !right) {
      return std::nullopt;
    }
    if (how == "IN_LIST") {
      return std::ranges::count(Split(*right, ';'), *left) != 0;
    }
    if (how == "MATCHES") {
      return CmakeRegexFinds(*right, *left);
    }
    return how == "STREQUAL" ? Truth(*left == *right) : Truth();
  }

  const Words& words_;
  const CmakeVariables& variables_;
  size_t at_ = 0;
};

}  // namespace

std::optional<bool> EvaluateCmakeCondition(const Words& words, const CmakeVariables& variables) {
  return words.size() > kMostWords ? Truth() : Condition(words, variables).Chain();
}

}  // namespace ksan::opcheck
