#include "sdk/opcheck/build_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "sdk/opbuild/tools.h"

namespace ksan::opcheck {
namespace {

Words Prerequisites(const std::string& rule) {
  Words files(1);
  for (size_t at = 0; at < rule.size(); ++at) {
    const std::string_view pair = std::string_view(rule).substr(at, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      files.back() += rule[++at];
    } else if (pair == "\\\n" || rule[at] == ' ' || rule[at] == '\n') {
      files.emplace_back();
    } else {
      files.back() += rule[at];
    }
  }
  // Each of the compiler's passes adds a rule, which starts with its target.
  std::erase_if(files, [](const std::string& file) { return file.empty() || file.ends_with(':'); });
  return files;
}

}  // namespace

BuildFolder::BuildFolder(const std::string& path) {
  if (path.empty()) {
    std::string name = fs::temp_directory_path() / "ksan-op-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
      Refuse("cannot make '{}': {}", name, std::strerror(errno));
    }
    path_ = fs::absolute(name);
    return;
  }
  std::error_code ignored;
  path_ = fs::absolute(path);
  fs::create_directories(path_, ignored);
  lock_ = open((path_ / "ksan-op.lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666);
  if (lock_ < 0 || flock(lock_, LOCK_EX) != 0) {
    Refuse("--build-dir {}: {}", path, std::strerror(errno));
  }
}

BuildFolder::~BuildFolder() {
  if (lock_ >= 0) {
    close(lock_);
  } else {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
}

std::string Fingerprint(const Words& words) {
  return fmt::format("{:016x}", std::hash<std::string>()(ShellCommand(words)));
}

bool IsUpToDate(const fs::path& product, const fs::path& rule) {
  if (!fs::exists(product) || !fs::exists(rule)) {
    return false;
  }
  Words sources = Prerequisites(op::ReadText(rule));
  Append(sources, {op::Installed("bin/ksan-cc"), op::Installed("lib/libksan_plugin.so")});
  return std::ranges::all_of(sources, [made = fs::last_write_time(product)](const auto& source) {
    std::error_code error;
    return fs::last_write_time(source, error) < made && !error;
  });
}

}  // namespace ksan::opcheck
