// ksan-cc stands in for the vendor's compiler. It runs clang over each source once for the host
// and once for each type of core that its kernels need, and joins the objects.
#include <cstdio>
#include <fstream>
#include <iomanip>
#include <iterator>
#include <sstream>

#include "instrument/driver/build.h"
#include "instrument/driver/options.h"
#include "instrument/driver/process.h"

namespace ksan::driver {
namespace {

// Build tools pass a long command line as @FILE.
Arguments ExpandResponseFiles(int argc, char** argv) {
  Arguments arguments;
  for (int i = 1; i < argc; ++i) {
    if (argv[i][0] != '@') {
      arguments.emplace_back(argv[i]);
      continue;
    }
    std::ifstream file(argv[i] + 1);
    if (!file) {
      throw std::runtime_error(std::string("cannot read '") + argv[i] + "'");
    }
    constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
    const std::string text(std::istreambuf_iterator<char>(file), {});
    std::istringstream words(
        text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
    for (std::string word; words >> std::quoted(word);) {
      arguments.push_back(word);
    }
  }
  return arguments;
}

bool Run(const Options& options) {
  if (options.goal == Goal::kHelp) {
    std::fputs(kUsage, stdout);
  } else if (options.goal == Goal::kVersion || (options.verbose && options.inputs.empty())) {
    std::puts("ksan-cc " KSAN_VERSION " (" KSAN_CLANG ")");
  } else if (options.goal == Goal::kVendorFolders) {
    for (const std::string& folder : options.vendor.include_folders) {
      std::printf("-isystem%s\n", folder.c_str());
    }
    if (options.vendor.has_ascend_c) {
      std::printf("-L%s\n", options.vendor.library_folder.c_str());
    }
  } else {
    return Build(options);
  }
  return true;
}

}  // namespace
}  // namespace ksan::driver

int main(int argc, char** argv) {
  namespace driver = ksan::driver;
  driver::DeferSignals();
  bool succeeded = false;
  try {
    succeeded = driver::Run(driver::ParseOptions(driver::ExpandResponseFiles(argc, argv)));
  } catch (const std::exception& error) {
    driver::RaiseDeferredSignal();
    std::fprintf(stderr, "ksan-cc: error: %s\n", error.what());
  }
  driver::RaiseDeferredSignal();
  return succeeded ? 0 : 1;
}
