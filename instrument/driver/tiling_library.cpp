#include "instrument/driver/tiling_library.h"

#include <algorithm>

#include "instrument/driver/process.h"

namespace ksan::driver {
namespace {

namespace fs = std::filesystem;

// ksan/vendor/mark.h puts it into each object.
constexpr const char* kMark = "ksan: compiled with the vendor's Ascend C headers";

// ksan's own file of that name is a short linker script.
bool IsVendorLibrary(const fs::path& file) {
  return file.stem() == "libtiling_api" && fs::is_regular_file(file) &&
         !ReadFile(file).starts_with("INPUT(");
}

bool LinksVendorLibrary(const Options& options) {
  const bool by_name = std::ranges::count(options.inputs, "-ltiling_api", &Input::text) != 0;
  for (const Input& input : options.inputs) {
    if (input.kind == Input::Kind::kLinkerInput && IsVendorLibrary(input.text)) {
      return true;
    }
    if (by_name && input.text.starts_with("-L")) {
      for (const char* name : {"libtiling_api.so", "libtiling_api.a"}) {
        if (const fs::path file = fs::path(input.text.substr(2)) / name; fs::exists(file)) {
          return IsVendorLibrary(file);
        }
      }
    }
  }
  return false;
}

}  // namespace

void RefuseMixedTiling(const Options& options, const std::string& program) {
  if (!fs::is_regular_file(program)) {
    return;
  }
  const std::string bytes = ReadFile(program);
  const bool has_vendor_headers = bytes.find(kMark) != std::string::npos;
  const char* fault = nullptr;
  if (has_vendor_headers && bytes.find("libksan_tiling.so") != std::string::npos) {
    fault =
        "the bundled tiling library does not go with the vendor's headers; link with "
        "--vendor-headers, and name their library with --vendor-tiling";
  } else if (!has_vendor_headers && !options.vendor.has_ascend_c && LinksVendorLibrary(options)) {
    fault =
        "the vendor's tiling library does not go with the bundled headers; link ksan's "
        "-ltiling_api, or compile with --vendor-headers";
  }
  if (fault != nullptr) {
    fs::remove(program);
    throw std::runtime_error(fault);
  }
}

}  // namespace ksan::driver
