#include "report/source_tree.h"

#include <iconv.h>
#include <llvm/Support/JSON.h>

#include <algorithm>
#include <optional>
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

// Most sources that are not UTF-8 are GBK, which is a part of GB18030. None if the text is not.
std::optional<std::string> FromGb18030(std::string text) {
  iconv_t converter = iconv_open("UTF-8", "GB18030");
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    return std::nullopt;
  }
  std::string decoded(2 * text.size(), '\0');
  char* from = text.data();
  char* to = decoded.data();
  size_t unread = text.size();
  size_t room = decoded.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  decoded.resize(decoded.size() - room);
  return unread == 0 ? std::optional(decoded) : std::nullopt;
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
    std::string line = file.lines[source.line - 1];
    if (const auto decoded = file.is_utf8 ? std::nullopt : FromGb18030(line)) {
      // The column counts bytes, and must go on pointing at the same character.
      if (const auto before = FromGb18030(line.substr(0, source.column - 1));
          before && source.column != 0) {
        source.column = before->size() + 1;
      }
      line = *decoded;
    }
    source.text = Printable(line);
  }
}

SourceTree::File SourceTree::Load(const fs::path& path) const {
  File file{RepositoryFile(path, root_), ReadLines(root_ / path)};
  file.is_utf8 =
      std::ranges::all_of(file.lines, [](const auto& line) { return llvm::json::isUTF8(line); });
  return file;
}

}  // namespace ksan::report
