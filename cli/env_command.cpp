// docs/toolkit.md describes the folder and the variables.
#include <fmt/format.h>
#include <sys/utsname.h>

#include <cstdio>
#include <filesystem>

#include "cli/commands.h"
#include "cli/installation.h"
#include "cli/owned_folder.h"
#include "cli/parser.h"
#include "cli/profile_folder.h"
#include "report/files.h"

namespace ksan::cli {
namespace {

namespace fs = std::filesystem;
using report::InputError;
using Type = FolderEntry::Type;

constexpr const char* kIntroduction =
    R"x(Lays out a folder in the shape of the CANN toolkit, and prints the shell commands that select it.
There the vendor's commands lead to ksan: bisheng, mssanitizer, msopgen, msdebug, msprof and
npu-smi.

Usage: eval "$(ksan env --dir DIR)")x";

constexpr std::pair<const char*, const char*> kVendorCommands[] = {
    {"bisheng", "ksan-cc"}, {"msdebug", "ksan"},     {"msopgen", "ksan-opgen"},
    {"msprof", "ksan"},     {"mssanitizer", "ksan"}, {"npu-smi", "ksan-smi"}};

std::string Quoted(std::string_view text) {
  std::string quoted = "'";
  for (const char c : text) {
    quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  }
  return quoted + '\'';
}

std::string Set(std::string_view name, const fs::path& value) {
  return fmt::format("export {}={}\n", name, Quoted(value.native()));
}

// Scripts source the settings again and again, often under `set -u`.
std::string Prepend(std::string_view name, const std::vector<std::string>& folders) {
  return fmt::format(
      "case \"${{{0}-}}:\" in {1}:*) ;; *) {0}={1}\"${{{0}:+:${0}}}\" ;; esac\nexport {0}\n", name,
      Quoted(fmt::to_string(fmt::join(folders, ":"))));
}

std::string Settings(const fs::path& home, const fs::path& prefix) {
  return Set("ASCEND_HOME_PATH", home) + Set("ASCEND_TOOLKIT_HOME", home) +
         Set("ASCEND_INSTALL_PATH", home) + Set("ASCEND_OPP_PATH", home / "opp") +
         Prepend("PATH", {home / "bin", prefix / "bin"}) +
         Prepend("LD_LIBRARY_PATH", {home / "lib64", home / "opp/vendors/customize/op_api/lib"}) +
         Prepend("CMAKE_PREFIX_PATH", {prefix}) + Prepend("PYTHONPATH", {prefix / "lib/python"});
}

Layout Toolkit(const fs::path& home, const fs::path& prefix) {
  const FolderEntry script{Type::kFile, "# Written by `ksan env`.\n" + Settings(home, prefix)};
  Layout layout{
      {"bin/setenv.bash", script}, {"set_env.sh", script}, {"opp/vendors", {Type::kOpenFolder}}};
  const auto link = [&](const fs::path& path, const fs::path& target) {
    layout[path] = {Type::kLink, prefix / target};
  };
  for (const auto& [name, program] : kVendorCommands) {
    link(fs::path("bin") / name, fs::path("bin") / program);
  }
  // Build scripts name the compiler by these paths too.
  for (const fs::path folder :
       {"compiler/ccec_compiler", "tools/ccec_compiler", "tools/bisheng_compiler"}) {
    link(folder / "bin/bisheng", "bin/ksan-cc");
  }
  for (const char* shared : {"compiler", "tools"}) {
    std::error_code absent;
    for (const fs::path& part : fs::directory_iterator(prefix / shared, absent)) {
      link(shared / part.filename(), shared / part.filename());
    }
  }
  utsname host{};
  uname(&host);
  const fs::path by_machine = std::string(host.machine) + "-linux";
  for (const char* folder : {"include", "lib64"}) {
    link(folder, folder);
    link(by_machine / folder, folder);
  }
  link(by_machine / "devlib", "lib64");
  return layout;
}

bool IsToolkit(const fs::path& folder) {
  const auto has = [&](const char* path) {
    std::error_code ignored;
    return fs::exists(folder / path, ignored);
  };
  return has("opp") && (has("bin/setenv.bash") || has("set_env.sh") || has("compiler"));
}

void CheckPlace(const fs::path& home) {
  if (home.native().find_first_of(":;\n") != std::string::npos) {
    throw InputError(
        fmt::format("{} cannot stand in PATH or LD_LIBRARY_PATH, since it holds a "
                    "colon, a semicolon or a line break",
                    home.native()));
  }
  if (IsProfileFolder(home)) {
    throw InputError(fmt::format("{} holds a profile; name a new or empty folder", home.native()));
  }
  for (fs::path folder = home; folder.has_relative_path(); folder = folder.parent_path()) {
    if (IsToolkit(folder) && !(folder == home && IsOwned(home))) {
      throw InputError(fmt::format("{} is {}; name a new or empty folder outside it",
                                   folder.native(),
                                   IsOwned(folder) ? "a toolkit folder of ksan's"
                                                   : "a CANN toolkit, which ksan leaves alone"));
    }
  }
}

}  // namespace

int EnvCommand(const std::vector<std::string>& arguments) try {
  std::string folder;
  Parser parser(kIntroduction, "See `ksan env --help`.");
  parser.Group("Folder");
  parser.Text("--dir", "DIR", "New, empty, or made by this command",
              [&](const std::string& value) { folder = value; });
  const auto rest = parser.Parse(arguments);
  if (!rest) {
    return 0;
  }
  if (folder.empty() || !rest->empty()) {
    throw InputError("`ksan env` takes --dir DIR alone. To run the program env, put `--` first.");
  }
  // With no slash at the end.
  const fs::path home = (fs::weakly_canonical(fs::absolute(folder)) / "").parent_path();
  CheckPlace(home);
  LayOut(home, Toolkit(home, Prefix()));
  fmt::print("{}", Settings(home, Prefix()));
  return 0;
} catch (const std::exception&) {
  // `eval` would succeed on empty output, and the script would go on with another toolkit.
  std::puts("false");
  throw;
}

}  // namespace ksan::cli
