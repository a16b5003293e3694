#include "report/source_tree.h"

#include <sstream>
#include <utility>

#include "report/files.h"
#include "report/names.h"

namespace ksan::report {
namespace {

namespace fs = std::filesystem;

// Empty when there is none.
fs::path CheckoutAround(fs::path folder) {
  std::error_code ignored;
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    if (fs::exists(folder / ".git", ignored)) {
      return folder;
    }
  }
  return {};
}

std::string RepositoryFile(const fs::path& path, const fs::path& given_root) {
  std::error_code ignored;
  const fs::path file = fs::weakly_canonical(path, ignored);
  const fs::path here = fs::current_path(ignored);
  const std::vector<fs::path> roots =
      given_root.empty() ? std::vector{CheckoutAround(here), CheckoutAround(file), here}
                         : std::vector{fs::canonical(given_root, ignored)};
  for (const fs::path& root : roots) {
    const fs::path relative = file.lexically_relative(root);
    if (!root.empty() && !relative.empty() && *relative.begin() != "..") {
      return relative;
    }
  }
  // -ffile-prefix-map leaves paths that are relative to the repository already.
  return path.is_relative() ? path : "";
}

// None for a file that cannot be read: the position is still worth printing.
std::vector<std::string> ReadLines(const fs::path& path) try {
  std::vector<std::string> lines;
  if (std::error_code ignored; fs::is_regular_file(path, ignored)) {
    std::istringstream text(ReadTextFile(path));
    for (std::string line; std::getline(text, line);) {
      lines.push_back(std::move(line));
    }
  }
  return lines;
} catch (const InputError&) {
  return {};
}

}  // namespace

SourceTree::SourceTree(fs::path root) : root_(std::move(root)) {}

void SourceTree::Complete(Source& source) {
  auto known = files_.find(source.file);
  if (known == files_.end()) {
    known = files_.emplace(source.file, Load(source.file)).first;
  }
  const File& file = known->second;
  source.repository_file = file.repository_file;
  if (source.line >= 1 && source.line <= file.lines.size()) {
    source.text = Printable(file.lines[source.line - 1]);
  }
}

SourceTree::File SourceTree::Load(const fs::path& path) const {
  return {RepositoryFile(path, root_), ReadLines(root_ / path)};
}

}  // namespace ksan::report
