#include "sdk/opbuild/tools.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

#include "sdk/operator/error.h"

namespace ksan::op {

namespace fs = std::filesystem;

fs::path Installed(const fs::path& relative) {
  static const fs::path prefix = fs::canonical("/proc/self/exe").parent_path().parent_path();
  return prefix / relative;
}

void RunTool(const Command& command, std::string_view purpose) {
  std::vector<char*> words;
  for (const std::string& word : command) {
    words.push_back(const_cast<char*>(word.c_str()));
  }
  words.push_back(nullptr);
  pid_t child = 0;
  if (const int error = posix_spawnp(&child, words[0], nullptr, nullptr, words.data(), environ)) {
    throw Error(ACLNN_ERR_INNER, "could not start {}: {}", command[0], std::strerror(error));
  }
  int status = -1;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (status != 0) {
    throw Error(ACLNN_ERR_INNER, "could not {}", purpose);
  }
}

std::string ReadText(const fs::path& path, uint32_t most_gib) {
  std::ifstream file(path, std::ios::binary);
  if (!file || fs::is_directory(path)) {
    throw Error(ACLNN_ERR_INNER, "cannot read '{}': {}", path.string(),
                std::strerror(file ? EISDIR : errno));
  }
  const auto require_room = [&](uintmax_t size) {
    if (size > uintmax_t{most_gib} << 30) {
      throw Error(ACLNN_ERR_INNER, "cannot read '{}': it is larger than {} GiB", path.string(),
                  most_gib);
    }
  };
  require_room(fs::is_regular_file(path) ? fs::file_size(path) : 0);
  std::string text;
  for (char piece[1 << 16]; file.read(piece, sizeof piece).gcount() > 0;) {
    require_room(text.size() + file.gcount());
    text.append(piece, file.gcount());
  }
  return text;
}

void WriteText(const fs::path& path, std::string_view text) {
  if (fs::is_regular_file(path) && fs::file_size(path) == text.size() &&
      ReadText(path, UINT32_MAX) == text) {
    return;
  }
  fs::create_directories(fs::absolute(path).parent_path());
  std::ofstream file(path, std::ios::binary);
  if (!(file << text).flush()) {
    throw Error(ACLNN_ERR_INNER, "cannot write '{}': {}", path.string(), std::strerror(errno));
  }
}

}  // namespace ksan::op
