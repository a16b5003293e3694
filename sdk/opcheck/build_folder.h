// The folder in which an operator is built, and what can be reused from it.
#pragma once

#include "sdk/opcheck/text.h"

namespace ksan::opcheck {

class BuildFolder {
 public:
  // With no path, it makes a temporary folder and removes it at the end. Else it waits until no
  // other run uses the folder.
  explicit BuildFolder(const std::string& path);
  BuildFolder(const BuildFolder&) = delete;
  ~BuildFolder();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
  int lock_ = -1;
};

// A name for what is built from these words.
std::string Fingerprint(const Words& words);

// Whether `product` is newer than ksan's compiler and than all that the make rule in `rule` lists.
bool IsUpToDate(const fs::path& product, const fs::path& rule);

}  // namespace ksan::opcheck
