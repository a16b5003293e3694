// The user's source files: their lines, and their paths within a repository.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "report/finding.h"

namespace ksan::report {

class SourceTree {
 public:
  // With an empty `root`, a file's root is the Git checkout around the working directory, or else
  // the one around the file, or else the working directory: the first of them that holds it.
  explicit SourceTree(std::filesystem::path root);

  // Fills in `text` and `repository_file`.
  void Complete(Source& source);

  // Files are read once, so call this when they may have changed.
  void Forget() { files_.clear(); }

 private:
  struct File {
    std::string repository_file;
    std::vector<std::string> lines;
    bool is_utf8 = true;
  };

  File Load(const std::filesystem::path& path) const;

  std::filesystem::path root_;
  std::map<std::string, File> files_;
};

}  // namespace ksan::report
