// A frame's source line, with the lines around it if its file is still there.
#pragma once

#include <filesystem>

#include "report/html/markup.h"
#include "report/source_tree.h"

namespace ksan::report::html {

class Excerpts {
 public:
  explicit Excerpts(std::filesystem::path source_root) : sources_(std::move(source_root)) {}

  // Empty if the report lacks the line.
  Markup Of(const Source& source, uint32_t context);

 private:
  std::string LineOf(const std::string& file, uint32_t line);

  SourceTree sources_;
};

}  // namespace ksan::report::html
