#include "cli/outputs.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <map>
#include <random>

#include "report/files.h"
#include "report/formats.h"
#include "report/suppressions.h"
#include "report/verdict.h"

namespace ksan::cli {
namespace {

namespace fs = std::filesystem;
using report::InputError;

constexpr std::string_view kStdout = "-";
constexpr const char* kSuppressionsFlag = "--gen-suppressions";

std::string CannotWrite(std::string_view flag, std::string_view path) {
  return fmt::format("cannot write {}={}: {}", flag, path, std::strerror(errno));
}

// The functions that return bool leave errno set when they fail.
bool WriteAll(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (errno == EAGAIN) {
      // The program shares our stdout, and may have made it non-blocking.
      pollfd writable{descriptor, POLLOUT};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

bool WriteAndClose(const std::string& path, int flags, std::string_view text) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666);
  if (descriptor < 0) {
    return false;
  }
  const bool is_written = WriteAll(descriptor, text);
  return close(descriptor) == 0 && is_written;
}

// A device or a pipe, which must be written in place. /dev/stdout may lead to a regular file.
bool IsStream(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || path.starts_with("/dev/std") ||
         path.starts_with("/dev/fd/");
}

fs::path Resolved(const std::string& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? fs::path(path) : resolved;
}

// Writes the text beside `path`, and only then, if `replace` is set, gives it that name.
bool WriteBeside(const std::string& path, std::string_view text, bool replace) {
  const fs::path target = Resolved(path);
  // Not by our pid, which runs in other containers may have too.
  std::random_device random;
  const fs::path draft =
      target.parent_path() / fmt::format(".ksan-{:x}{:x}.tmp", random(), random());
  const bool is_done = WriteAndClose(draft, O_CREAT | O_EXCL, text) &&
                       (!replace || rename(draft.c_str(), target.c_str()) == 0);
  const int error = errno;
  unlink(draft.c_str());
  errno = error;
  return is_done;
}

bool CanWrite(const std::string& path) {
  if (std::error_code ignored; fs::is_directory(path, ignored)) {
    errno = EISDIR;
    return false;
  }
  if (IsStream(path)) {
    return access(path.c_str(), W_OK) == 0;
  }
  return (access(path.c_str(), W_OK) == 0 || errno == ENOENT) &&
         WriteBeside(path, "", /*replace=*/false);
}

bool Write(const std::string& path, std::string_view text) {
  if (path == kStdout) {
    return WriteAll(STDOUT_FILENO, text);
  }
  return IsStream(path) ? WriteAndClose(path, O_APPEND, text)
                        : WriteBeside(path, text, /*replace=*/true);
}

bool WantsColour(int descriptor) {
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return isatty(descriptor) != 0 && (no_colour == nullptr || *no_colour == '\0') &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

Outputs::Outputs(const OutputFlags& flags, const std::vector<std::string>& inputs)
    : files_{{"--json", flags.json, report::FormatJson},
             {"--sarif", flags.sarif, report::FormatSarif},
             {"--junit", flags.junit, report::FormatJunit},
             {"--html", flags.html,
              [style = report::HtmlStyle{flags.style, flags.source_root}](const auto& report) {
                return report::FormatHtml(report, style);
              }},
             {kSuppressionsFlag, flags.generated_suppressions, report::GenerateSuppressions}},
      style_(flags.style) {
  std::erase_if(files_, [](const File& file) { return file.path.empty(); });

  std::map<fs::path, std::string> uses;
  for (const std::string& input : inputs) {
    uses.emplace(Resolved(input), "an input");
  }
  const auto claim = [&](const std::string& flag, const std::string& path) {
    const auto [use, is_new] = uses.emplace(Resolved(path), "the file of " + flag);
    if (!is_new && !IsStream(path)) {
      throw InputError(fmt::format("{}={} would overwrite {}", flag, path, use->second));
    }
  };
  for (const File& file : files_) {
    claim(file.flag, file.path);
    if (file.path != kStdout && !CanWrite(file.path)) {
      throw InputError(CannotWrite(file.flag, file.path));
    }
    if (file.path == kStdout && file.flag != kSuppressionsFlag) {
      text_ = STDERR_FILENO;
    }
  }
  if (!flags.log_file.empty() && flags.log_file != kStdout) {
    claim("--log-file", flags.log_file);
    const int mode = IsStream(flags.log_file) ? O_APPEND : O_CREAT | O_TRUNC;
    text_ = open(flags.log_file.c_str(), O_WRONLY | O_CLOEXEC | mode, 0666);
    if (text_ < 0) {
      throw InputError(CannotWrite("--log-file", flags.log_file));
    }
  }
  style_.colour = WantsColour(text_);
}

Outputs::~Outputs() {
  if (text_ > STDERR_FILENO) {
    close(text_);
  }
}

std::string Outputs::TextIdentity() const {
  struct stat status{};
  fstat(text_, &status);
  return fmt::format("{}:{}", status.st_dev, status.st_ino);
}

void Outputs::Print(std::string_view text) {
  if (is_text_broken_ || WriteAll(text_, text)) {
    return;
  }
  is_text_broken_ = true;
  // A reader such as `head` may leave when it has seen enough, but a full disk is a failure.
  has_failed_ = has_failed_ || errno != EPIPE;
  LogError(fmt::format("cannot print the rest of the report: {}", std::strerror(errno)));
}

int Outputs::Finish(const report::Report& report) {
  Print(report::FormatSummary(report));
  for (const File& file : files_) {
    if (!Write(file.path, file.format(report))) {
      LogError(CannotWrite(file.flag, file.path));
      has_failed_ = true;
    }
  }
  const int status = report::ExitStatus(report);
  return status == 0 && has_failed_ ? report::kBadUsageStatus : status;
}

}  // namespace ksan::cli
