// Suppression files. docs/command-line.md gives the syntax.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/report.h"

namespace ksan::report {

class Suppressions {
 public:
  // Both throw InputError, with the file and line, if an entry is malformed.
  static Suppressions Load(const std::vector<std::string>& paths);
  void Parse(std::string_view text, const std::string& file_name);

  // Marks the entry with the first suppression that matches it, if any does.
  void Apply(Entry& entry) const;

  // So that the report can name those that go unused.
  void ListIn(Report& report) const;

 private:
  struct Condition {
    enum class Field { kKernel, kFrame, kFunction } field;
    std::string pattern;
    uint32_t line = 0;  // Of a frame; zero for any.
  };

  struct Rule {
    SuppressionSource source;
    std::string id;
    std::vector<Condition> conditions;
  };

  static Rule ParseRule(const std::vector<std::string>& words);
  static Condition ParseCondition(const std::string& word);
  static bool Holds(const Condition& condition, const Entry& entry);

  std::vector<Rule> rules_;
};

// A suppression file that matches each finding that is not suppressed yet.
std::string GenerateSuppressions(const Report& report);

}  // namespace ksan::report
