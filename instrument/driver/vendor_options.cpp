#include "instrument/driver/vendor_options.h"

#include <algorithm>
#include <regex>
#include <stdexcept>
#include <string_view>

namespace ksan::driver {
namespace {

// They tune, package or describe the chip's machine code, which is not made here.
constexpr std::string_view kWithoutEffect[] = {"--cce-fatobj-link",
                                               "--cce-res-usage",
                                               "--cce-mask-opt",
                                               "--cce-long-call",
                                               "--cce-enable-print",
                                               "--cce-auto-sync-log",
                                               "--cce-simd-vf-fusion",
                                               "--cce-ignore-always-inline",
                                               "--cce-disable-kernel-global-attr-check",
                                               "--cce-disable-asc-reserved-ubuf",
                                               "--cce-disable-vf-stack-reserved-ubuf",
                                               "--cce-aicore-lang",
                                               "--asc-aicore-lang",
                                               "--run-mode"};

[[noreturn]] void RefuseChip(const std::string& argument) {
  throw std::runtime_error("ksan does not model the target of '" + argument +
                           "'; it models dav-2201 (Atlas A2 and A3) and dav-3510 (Ascend 950)");
}

bool IsOn(const std::string& argument, const std::string& value) {
  if (value.empty() || value == "on" || value == "true") {
    return true;
  }
  if (value == "off" || value == "false") {
    return false;
  }
  throw std::runtime_error("'" + argument + "': the value must be on or off");
}

}  // namespace

bool ParseVendorOption(const std::string& argument, Options& options) {
  const std::string name = argument.substr(0, argument.find('='));
  const std::string value = argument.substr(std::min(name.size() + 1, argument.size()));
  if (name == "-sanitizer" || name == "--sanitizer" || name == "--cce-enable-sanitizer") {
    options.sanitize = IsOn(argument, value);
  } else if (name == "--cce-auto-sync") {
    options.auto_sync = IsOn(argument, value);
  } else if (name == "--npu-arch" || name == "--cce-aicore-arch") {
    if (!std::regex_match(value, std::regex("dav-(2201|3510|c(220|310)(-vec|-cube)?)"))) {
      RefuseChip(argument);
    }
    options.arch = value == "dav-3510" || value.starts_with("dav-c310") ? 3510 : 2201;
    options.core_types = value.ends_with("-vec")    ? CoreTypes::kVector
                         : value.ends_with("-cube") ? CoreTypes::kCube
                                                    : CoreTypes::kBoth;
  } else if (name == "--npu-soc" || name == "--cce-soc-version") {
    if (!std::regex_match(value, std::regex("ascend(910b|910_93|950).*", std::regex::icase))) {
      RefuseChip(argument);
    }
    options.arch = value.substr(std::string_view("ascend").size()).starts_with("950") ? 3510 : 2201;
  } else if (name == "--cce-soc-core-type") {
    if (value != "VecCore" && value != "CubeCore") {
      RefuseChip(argument);
    }
    options.core_types = value == "VecCore" ? CoreTypes::kVector : CoreTypes::kCube;
  } else if (name == "--cce-host-only" || name == "--cce-aicore-only") {
    options.sides = name == "--cce-host-only" ? Sides::kHost : Sides::kDevice;
  } else if (name == "--enable-simt" || name == "--cce-no-dcache-flush" ||
             name.starts_with("--cce-aicpu")) {
    throw std::runtime_error("ksan does not model '" + name + "'");
  } else if (std::ranges::count(kWithoutEffect, name) == 0) {
    if (name.starts_with("--cce-") || name.starts_with("--npu-")) {
      throw std::runtime_error("unknown option '" + argument + "'; see ksan-cc --help");
    }
    return false;
  }
  return true;
}

}  // namespace ksan::driver
