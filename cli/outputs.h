// Where a report goes.
#pragma once

#include <unistd.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/flags.h"
#include "report/report.h"
#include "report/text.h"

namespace ksan::cli {

class Outputs {
 public:
  // Throws report::InputError if a file cannot be written, so that no run is wasted, or if it is
  // another output or one of the `inputs`.
  Outputs(const OutputFlags& flags, const std::vector<std::string>& inputs);
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;
  ~Outputs();

  const report::TextStyle& style() const { return style_; }

  // The same in every process that prints its text to the same file, pipe or terminal.
  std::string TextIdentity() const;

  void Print(std::string_view text);

  // Prints the summary and writes the files. Returns ksan's exit status.
  int Finish(const report::Report& report);

 private:
  struct File {
    std::string flag;
    std::string path;
    std::function<std::string(const report::Report&)> format;
  };

  std::vector<File> files_;
  report::TextStyle style_;
  int text_ = STDOUT_FILENO;
  bool is_text_broken_ = false;
  bool has_failed_ = false;
};

}  // namespace ksan::cli
