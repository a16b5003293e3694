// An installed toolkit has aliases and generated headers that a source tree lacks. Those are made
// in a cache folder, named by its contents, where any compiler can find them.
#include "instrument/driver/vendor_headers.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <map>

namespace ksan::driver {
namespace {

namespace fs = std::filesystem;

// Texts by their paths within the cache folder.
using Files = std::map<fs::path, std::string>;

// The places of a toolkit's parts, from an installation's top down to a source tree.
std::vector<fs::path> Candidates(const fs::path& folder) {
  std::vector<fs::path> places;
  for (const char* version : {"", "latest", "cann"}) {
    for (const char* part : {"", "x86_64-linux", "aarch64-linux", "compiler"}) {
      places.push_back(folder / version / part);
    }
  }
  return places;
}

std::string Quoted(const fs::path& path) {
  if (path.string().find_first_of("\"\n") != std::string::npos) {
    throw std::runtime_error("#include cannot name the path '" + path.string() + "'");
  }
  return '"' + path.string() + '"';
}

void Forward(Files& files, const fs::path& name, const fs::path& target) {
  if (fs::is_regular_file(target)) {
    files.try_emplace("include" / name, "#include " + Quoted(target) + "\n");
  }
}

std::vector<fs::path> FilesUnder(const fs::path& folder) {
  std::vector<fs::path> files;
  if (fs::is_directory(folder)) {
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
      files.push_back(entry.path().lexically_relative(folder));
    }
  }
  std::ranges::sort(files);
  return files;
}

void AddIncludes(VendorHeaders& headers, const fs::path& root,
                 std::initializer_list<const char*> folders) {
  for (const char* folder : folders) {
    if (fs::is_directory(root / folder)) {
      headers.include_folders.push_back(root / folder);
    }
  }
}

void AddAliases(const fs::path& advanced, Files& files) {
  const std::vector<fs::path> names = FilesUnder(advanced);
  for (const fs::path& name : names) {
    Forward(files, "lib" / name, advanced / name);
  }
  for (const fs::path& name : names) {
    Forward(files, "lib" / name.filename(), advanced / name);
  }
  Forward(files, "tiling/tiling_api.h", advanced / "tiling_api.h");
  Forward(files, "kernel_tiling/kernel_tiling.h", advanced / "kernel_tiling.h");
  if (!files.contains("include/kernel_tiling/kernel_tiling.h")) {
    files["include/kernel_tiling/kernel_tiling.h"] = KernelTilingHeader(advanced);
  }
}

bool AddAscendC(const fs::path& place, VendorHeaders& headers, Files& files) {
  for (const fs::path& tree : {place / "asc", place}) {
    if (fs::is_regular_file(tree / "include/kernel_operator.h") &&
        fs::is_directory(tree / "impl")) {
      const fs::path root = fs::canonical(tree);
      AddIncludes(
          headers, root,
          {"impl/adv_api", "impl/basic_api", "impl/c_api", "impl/basic_api/reg_compute",
           "impl/simt_api", "impl/utils", "", "include", "include/adv_api", "include/basic_api",
           "include/c_api", "include/basic_api/reg_compute", "include/simt_api", "include/utils"});
      headers.roots.insert(headers.roots.end(), {root / "include", root / "impl"});
      AddAliases(root / "include/adv_api", files);
      return true;
    }
  }
  return false;
}

// Its parent may hold a toolkit's host headers too, which must not hide ksan's.
bool AddTiles(const fs::path& place, VendorHeaders& headers, Files& files) {
  if (!fs::is_directory(place / "include/pto")) {
    return false;
  }
  const fs::path root = fs::canonical(place / "include/pto");
  for (const fs::path& name : FilesUnder(root)) {
    Forward(files, "pto" / name, root / name);
  }
  headers.roots.push_back(root);
  return true;
}

std::string InstalledTilingLibrary(const fs::path& place) {
  for (const char* name : {"lib64/libtiling_api.a", "lib64/libtiling_api.so"}) {
    if (fs::is_regular_file(place / name)) {
      return place / name;
    }
  }
  return "";
}

fs::path CacheFolder() {
  for (const auto& [variable, below] :
       {std::pair{"XDG_CACHE_HOME", "ksan"}, std::pair{"HOME", ".cache/ksan"}}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && value[0] == '/') {
      return fs::path(value) / below / "vendor-headers";
    }
  }
  throw std::runtime_error("--vendor-headers needs a cache folder; set XDG_CACHE_HOME");
}

// Compilers that run at once each write a draft, and the first one's is kept.
fs::path Store(const Files& files) {
  std::string contents;
  for (const auto& [name, text] : files) {
    contents += name.string() + '\0' + text + '\0';
  }
  const fs::path folder = CacheFolder() / std::to_string(std::hash<std::string>()(contents));
  if (fs::exists(folder)) {
    return folder;
  }
  const fs::path draft = folder.string() + "." + std::to_string(getpid());
  for (const auto& [name, text] : files) {
    fs::create_directories((draft / name).parent_path());
    if (!(std::ofstream(draft / name) << text << std::flush)) {
      throw std::runtime_error("cannot write '" + (draft / name).string() + "'");
    }
  }
  std::error_code lost_the_race;
  fs::rename(draft, folder, lost_the_race);
  fs::remove_all(draft);
  return folder;
}

}  // namespace

void AdoptTileFolders(Arguments& flags, Arguments& folders) {
  Arguments adopted;
  for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
    const bool is_separate = *flag == "-I" || *flag == "-isystem";
    if (!is_separate && !flag->starts_with("-I")) {
      continue;
    }
    std::error_code error;
    const fs::path folder = fs::canonical(is_separate ? flag[1] : flag->substr(2), error);
    // A toolkit has ACL's headers too, be it ksan's or the vendor's.
    if (folder.filename() == "include" && fs::exists(folder / "pto/pto-inst.hpp", error) &&
        !fs::exists(folder / "acl", error)) {
      adopted.push_back(folder.parent_path());
      // The plugin knows the vendor's files by how their paths start.
      if (is_separate) {
        flag = flags.erase(flag);
      }
      *flag = "-isystem" + folder.string();
    }
  }
  folders.insert(folders.end(), adopted.begin(), adopted.end());
}

VendorHeaders FindVendorHeaders(const Arguments& folders, const std::string& tiling_library) {
  VendorHeaders headers;
  Files files;
  std::string library = tiling_library;
  bool has_tiles = false;
  for (const std::string& folder : folders) {
    bool found = false;
    for (const fs::path& place : Candidates(folder)) {
      VendorHeaders ignored;
      Files unused;
      // Of two folders that hold the same part, the first one's is used.
      if (headers.has_ascend_c ? AddAscendC(place, ignored, unused)
                               : AddAscendC(place, headers, files)) {
        found = headers.has_ascend_c = true;
        library = library.empty() ? InstalledTilingLibrary(place) : library;
      }
      if (has_tiles ? AddTiles(place, ignored, unused) : AddTiles(place, headers, files)) {
        found = has_tiles = true;
      }
    }
    if (!found) {
      throw std::runtime_error("'" + folder +
                               "' is no CANN install, and no source tree of asc-devkit or pto-isa");
    }
  }
  if (!library.empty() && !headers.has_ascend_c) {
    throw std::runtime_error(
        "the vendor's tiling library does not go with the bundled headers; "
        "name its Ascend C headers with --vendor-headers");
  }
  if (!library.empty() && !fs::is_regular_file(library)) {
    throw std::runtime_error("no such tiling library: '" + library + "'");
  }
  if (headers.has_ascend_c) {
    // As in ksan's lib64/, the name also brings PlatformAscendC.
    const std::string own = library.empty() ? "" : Quoted(fs::absolute(library)) + " ";
    files["lib/libtiling_api.so"] = "INPUT(" + own + "-lascendcl)\n";
  }
  if (!folders.empty()) {
    const fs::path cache = Store(files);
    headers.include_folders.insert(headers.include_folders.begin(), cache / "include");
    headers.roots.push_back(cache / "include");
    headers.library_folder = cache / "lib";
  }
  return headers;
}

}  // namespace ksan::driver
