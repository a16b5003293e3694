// A folder that ksan fills and keeps up to date, without ever replacing what someone else made.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace ksan::cli {

struct FolderEntry {
  enum class Type { kLink, kFile, kOpenFolder } type;  // Others may put anything in an open folder.
  std::string content;                                 // A link's target, or a file's text.
};

// By relative path. The folders on the way are implied.
using Layout = std::map<std::filesystem::path, FolderEntry>;

// Whether LayOut has been there.
bool IsOwned(const std::filesystem::path& folder);

// Throws report::InputError if the folder holds something that LayOut did not leave there.
void CheckReplaceable(const std::filesystem::path& folder);

// Makes the folder match the layout. Throws report::InputError, before any change, if it holds
// something that an earlier call did not leave there.
void LayOut(const std::filesystem::path& folder, const Layout& layout);

}  // namespace ksan::cli
