#include "sdk/opcheck/layout.h"

#include <fnmatch.h>

#include <algorithm>
#include <cctype>

namespace ksan::opcheck {
namespace {

// Code for other chips is in folders such as arch35. The aclnn interface is not called here.
bool IsSkipped(const std::string& folder) {
  const bool is_for_one_chip = folder.starts_with("arch") && ToInteger(folder.substr(4));
  return (is_for_one_chip && folder != "arch22" && folder != "arch32") || folder == "op_api" ||
         folder == "tests" || folder.starts_with('.');
}

std::vector<fs::path> SourcesUnder(const fs::path& folder) {
  std::vector<fs::path> sources;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    const fs::path& path = entry->path();
    if (IsSkipped(path.filename())) {
      entry.disable_recursion_pending();
    } else if (path.extension() == ".cpp" || path.extension() == ".cc") {
      sources.push_back(path);
    }
  }
  std::ranges::sort(sources);
  return sources;
}

// The folder and those above it, up to the top of its checkout.
std::vector<fs::path> Ancestors(fs::path folder) {
  std::vector<fs::path> ancestors = {folder};
  for (std::error_code ignored; !fs::exists(folder / ".git", ignored) &&
                                fs::exists(folder.parent_path() / "CMakeLists.txt", ignored) &&
                                folder.has_relative_path();) {
    ancestors.push_back(folder = folder.parent_path());
  }
  return ancestors;
}

fs::path Existing(const char* flag, const std::string& path) {
  if (!fs::exists(path)) {
    Refuse("{} {}: there is no such file or folder", flag, path);
  }
  return fs::canonical(path);
}

void AddIfThere(std::vector<fs::path>& paths, const fs::path& path) {
  if (std::error_code ignored; fs::exists(path, ignored)) {
    paths.push_back(path);
  }
}

}  // namespace

Layout::Layout(const Request& request) {
  for (const char* part : {"", "op_host", "op_kernel"}) {
    if (!fs::is_directory(fs::path(request.folder) / part)) {
      Refuse("there is no folder '{}'. An operator folder holds op_host/ and op_kernel/",
             (fs::path(request.folder) / part).string());
    }
  }
  folder = fs::canonical(request.folder);
  host_sources = SourcesUnder(folder / "op_host");
  std::erase_if(host_sources, [&](const fs::path& source) {
    return source.filename().string().starts_with("aclnn_") ||
           std::ranges::any_of(request.excluded, [&](const std::string& pattern) {
             return fnmatch(("*/" + pattern).c_str(), source.c_str(), 0) == 0;
           });
  });
  for (const std::string& source : request.host_sources) {
    if (std::ranges::count(host_sources, Existing("--host-source", source)) == 0) {
      host_sources.push_back(fs::canonical(source));
    }
  }
  if (host_sources.empty()) {
    Refuse("'{}' has no .cpp file to compile", Shown(folder / "op_host"));
  }

  for (const std::string& include : request.include_folders) {
    include_folders.push_back(Existing("-I", include));
  }
  for (const fs::path& ancestor : Ancestors(folder)) {
    const size_t before = include_folders.size();
    for (const char* shared : {"common/inc", "common/include", "utils/inc"}) {
      AddIfThere(include_folders, ancestor / shared);
    }
    // Operators name each other's headers from the top of the repository.
    if (include_folders.size() != before) {
      include_folders.push_back(ancestor);
    }
    AddIfThere(option_files, ancestor / "scripts/kernel/binary_config/ascendc_config.json");
  }
  for (const char* part : {"", "op_host", "op_kernel"}) {
    AddIfThere(option_files, folder / part / "CMakeLists.txt");
  }
  for (const std::string& file : request.option_files) {
    option_files.push_back(Existing("--options-from", file));
  }
}

fs::path Layout::FindKernel(const Words& names) const {
  const std::vector<fs::path> sources = SourcesUnder(folder / "op_kernel");
  for (const std::string& name : names) {
    if (fs::is_regular_file(folder / "op_kernel" / name)) {
      return folder / "op_kernel" / name;
    }
    const auto found = std::ranges::find(sources, fs::path(name), &fs::path::filename);
    if (found != sources.end()) {
      return *found;
    }
  }
  Refuse("'{}' has no {} for this chip; name the kernel's file with --kernel-file",
         Shown(folder / "op_kernel"), names.back());
}

}  // namespace ksan::opcheck
