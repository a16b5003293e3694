#include "cli/owned_folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/xxhash.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <iterator>
#include <set>
#include <system_error>

#include "report/files.h"

namespace ksan::cli {
namespace {

namespace fs = std::filesystem;
using Type = FolderEntry::Type;

// Holds a line for each entry that was made, which changes when the entry does.
constexpr const char* kManifest = ".ksan-manifest";
constexpr const char* kDraft = ".ksan-draft";

using Lines = std::set<std::string>;

std::string Line(std::string_view type, const fs::path& path, std::string_view content = "") {
  return fmt::format("{} {:016x} {}", type, llvm::xxh3_64bits(content), path.native());
}

std::string Line(const fs::path& path, const FolderEntry& entry) {
  return Line(entry.type == Type::kLink   ? "link"
              : entry.type == Type::kFile ? "file"
                                          : "folder",
              path, entry.content);
}

// The line of what is there now.
std::string Describe(const fs::path& folder, const fs::path& path) {
  const fs::path whole = folder / path;
  switch (fs::symlink_status(whole).type()) {
    case fs::file_type::symlink:
      return Line("link", path, fs::read_symlink(whole).native());
    case fs::file_type::directory:
      return Line("folder", path);
    case fs::file_type::regular: {
      std::ifstream file(whole);
      return Line("file", path, std::string(std::istreambuf_iterator<char>(file), {}));
    }
    default:
      return "";
  }
}

Lines LinesOf(const Layout& layout) {
  Lines lines;
  for (const auto& [path, entry] : layout) {
    lines.insert(Line(path, entry));
    for (fs::path parent = path.parent_path(); !parent.empty(); parent = parent.parent_path()) {
      lines.insert(Line("folder", parent));
    }
  }
  return lines;
}

Lines ReadManifest(const fs::path& folder) {
  Lines lines;
  std::ifstream file(folder / kManifest);
  for (std::string line; std::getline(file, line);) {
    lines.insert(line);
  }
  return lines;
}

FolderEntry ManifestOf(const Lines& lines) {
  return {Type::kFile, fmt::format("{}\n", fmt::join(lines, "\n"))};
}

// All is written before anything is replaced, so a full disk leaves the folder as it was.
class Drafts {
 public:
  explicit Drafts(const fs::path& folder) : path_(folder / kDraft) { fs::remove_all(path_); }
  Drafts(const Drafts&) = delete;
  Drafts& operator=(const Drafts&) = delete;
  ~Drafts() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  fs::path Write(const FolderEntry& entry) {
    fs::create_directory(path_);
    const fs::path draft = path_ / std::to_string(count_++);
    if (entry.type == Type::kLink) {
      fs::create_symlink(entry.content, draft);
      return draft;
    }
    std::ofstream file(draft);
    file << entry.content;
    file.close();
    if (!file) {
      throw fs::filesystem_error("write", draft, {errno, std::generic_category()});
    }
    return draft;
  }

 private:
  fs::path path_;
  size_t count_ = 0;
};

// The entries that are there, parents first, with their lines.
std::map<fs::path, std::string> Survey(const fs::path& folder, const Layout& layout,
                                       const Lines& made) {
  std::map<fs::path, std::string> found;
  for (fs::recursive_directory_iterator walk(folder), end; walk != end; ++walk) {
    const fs::path path = walk->path().lexically_relative(folder);
    if (path == kManifest || path == kDraft) {
      walk.disable_recursion_pending();
      continue;
    }
    // A stranger's files are not even read.
    found[path] = made.empty() ? "" : Describe(folder, path);
    if (!made.contains(found[path])) {
      throw report::InputError(fmt::format(
          "{} holds {}, which ksan did not make or which has been changed; name a new or empty "
          "folder",
          folder.native(), path.native()));
    }
    if (layout.contains(path) && layout.at(path).type == Type::kOpenFolder) {
      walk.disable_recursion_pending();
    }
  }
  return found;
}

void Update(const fs::path& folder, const Layout& layout) {
  Lines made = ReadManifest(folder);
  const std::map<fs::path, std::string> found = Survey(folder, layout, made);
  const Lines wanted = LinesOf(layout);
  Drafts drafts(folder);
  std::map<fs::path, fs::path> changed;
  for (const auto& [path, entry] : layout) {
    if (entry.type != Type::kOpenFolder && Describe(folder, path) != Line(path, entry)) {
      changed[path] = drafts.Write(entry);
    }
  }
  const bool is_new = made != wanted;
  const fs::path manifest = is_new ? drafts.Write(ManifestOf(wanted)) : fs::path();
  if (is_new) {
    // Old and new alike, so that an update which is cut short can be run again.
    made.insert(wanted.begin(), wanted.end());
    fs::rename(drafts.Write(ManifestOf(made)), folder / kManifest);
  }
  for (auto old = found.rbegin(); old != found.rend(); ++old) {
    const auto& [path, line] = *old;
    if (!wanted.contains(line) && (!layout.contains(path) || line.starts_with("folder"))) {
      fs::remove(folder / path);
    }
  }
  for (const auto& [path, entry] : layout) {
    fs::create_directories(folder / (entry.type == Type::kOpenFolder ? path : path.parent_path()));
  }
  // Each in one step, since other shells may be using the folder.
  for (const auto& [path, draft] : changed) {
    fs::rename(draft, folder / path);
  }
  if (is_new) {
    fs::rename(manifest, folder / kManifest);
  }
}

}  // namespace

bool IsOwned(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / kManifest, ignored);
}

void CheckReplaceable(const fs::path& folder) try {
  Survey(folder, {}, ReadManifest(folder));
} catch (const fs::filesystem_error& error) {
  throw report::InputError(
      fmt::format("cannot read {}: {}", folder.native(), error.code().message()));
}

void LayOut(const fs::path& folder, const Layout& layout) try {
  fs::create_directories(folder);
  // Parallel jobs may all set up the same folder.
  const int lock = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  const auto unlock = llvm::make_scope_exit([lock] { close(lock); });
  flock(lock, LOCK_EX);
  Update(folder, layout);
} catch (const fs::filesystem_error& error) {
  throw report::InputError(
      fmt::format("cannot lay out {}: {}", folder.native(), error.code().message()));
}

}  // namespace ksan::cli
