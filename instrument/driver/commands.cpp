#include "instrument/driver/commands.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "instrument/driver/clang_sanitizers.h"
#include "runtime/abi/compiler.h"

namespace ksan::driver {
namespace {

namespace fs = std::filesystem;

// The driver is bin/ksan-cc, in a build tree or an installation.
std::string Installed(const char* relative) {
  static const fs::path prefix = fs::canonical("/proc/self/exe").parent_path().parent_path();
  return prefix / relative;
}

Arguments CompilerCommand(const Options& options) {
  const bool colour = isatty(STDERR_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
  Arguments command = {KSAN_CLANG};
  for (const std::string& folder : options.vendor.include_folders) {
    Append(command, {"-isystem", folder});
  }
  Append(command, {"-isystem", Installed("include"),
                   colour ? "-fcolor-diagnostics" : "-fno-color-diagnostics",
                   "-Wno-unused-command-line-argument", "-fno-crash-diagnostics", "-fPIC"});
  if (options.vendor.has_ascend_c) {
    Append(command, {"-DKSAN_VENDOR_ASCENDC", "-include", "ksan/vendor/mark.h"});
  }
  return command;
}

// After the user's flags, which must not undo them.
Arguments StackFlags(const Options& options) {
  Arguments flags = {"-fno-omit-frame-pointer", "-gcolumn-info",
                     "-fdebug-prefix-map=" + Installed("include") + "=" KSAN_SDK_IN_DEBUG_INFO};
  for (const std::string& root : options.vendor.roots) {
    const std::string mapped = KSAN_SDK_IN_DEBUG_INFO "/vendor" + root + "/";
    flags.push_back(("-fdebug-prefix-map=" + root + "/=").append(mapped));
  }
  if (!options.has_debug_info) {
    flags.emplace_back("-gline-tables-only");
  }
  return flags;
}

// The same for all passes over a file, and for no other compilation in the program.
std::string UnitName(const Options& options, const std::string& source) {
  std::string identity = fs::absolute(source).string() + '\0' + options.output;
  for (const std::string& flag : options.common_flags) {
    identity += '\0' + flag;
  }
  return std::to_string(std::hash<std::string>()(identity));
}

Arguments PluginFlags(const Options& options, Pass pass, const std::string& source,
                      const fs::path& plan_file) {
  const uint32_t build_flags = (options.sanitize ? KSAN_BUILD_SANITIZED : 0) |
                               (options.auto_sync ? KSAN_BUILD_AUTO_SYNC : 0);
  Arguments settings = {"bundled=" + Installed("include"), "unit=" + UnitName(options, source),
                        "arch=" + std::to_string(options.arch),
                        "flags=" + std::to_string(build_flags), "plan=" + plan_file.string()};
  if (pass != Pass::kHost) {
    settings.emplace_back(pass == Pass::kVector ? "vector" : "cube");
  }
  if (options.core_types != CoreTypes::kBoth) {
    settings.emplace_back("one-core-type");
  }
  for (const std::string& root : options.vendor.roots) {
    settings.push_back("vendor=" + root);
  }
  if (options.relocatable) {
    settings.emplace_back("relocatable");
  }
  if (options.cpu_debug) {
    settings.emplace_back("cpu-debug");
  }
  if (!options.launch_headers.empty()) {
    settings.push_back("launch-headers=" + options.launch_headers);
  }
  const std::string plugin = Installed("lib/libksan_plugin.so");
  Arguments flags = {"-fplugin=" + plugin, "-fpass-plugin=" + plugin};
  for (const std::string& setting : settings) {
    flags.push_back("-fplugin-arg-ksan-" + setting);
  }
  return flags;
}

std::string CoreVersion(const Options& options) { return options.arch == 3510 ? "310" : "220"; }

Arguments ChipMacros(const Options& options) {
  return {"-D__NPU_ARCH__=" + std::to_string(options.arch),
          "-D__CCE_AICORE__=" + CoreVersion(options)};
}

// The vendor compiles such a file once, as host code that knows its chip.
Arguments CpuDebugFlags(const Options& options) {
  Arguments flags = ChipMacros(options);
  Append(flags, {"-DKSAN_CPU_DEBUG", "-DASCENDC_CPU_DEBUG=1", "-D__CCE_KT_TEST__=1", "-include",
                 "ksan/cpu_debug.h", "-Wno-macro-redefined"});
  return flags;
}

Arguments DeviceFlags(const Options& options, Pass pass) {
  const std::string core = pass == Pass::kVector ? "VEC" : "CUBE";
  Arguments flags = ChipMacros(options);
  Append(flags, {"-D__DAV_C" + CoreVersion(options) + "_" + core + "__", "-D__DAV_" + core + "__",
                 "-D__NPU_DEVICE__"});
  if (options.arch == 3510) {
    flags.emplace_back("-D__DAV_C310__");
  }
  Append(flags, options.device_flags);
  // Every call keeps a frame of its own.
  Append(flags, {"-mno-omit-leaf-frame-pointer", "-fno-optimize-sibling-calls", "-Xclang",
                 "-mno-constructor-aliases"});
  // A faulty kernel is run as it is written, and each operation rounds to its own type.
  Append(flags, {"-fno-strict-aliasing", "-fno-delete-null-pointer-checks", "-fno-finite-loops",
                 "-fno-strict-return", "-ffp-contract=off", "-fexcess-precision=16", "-fwrapv",
                 "-Xclang", "-no-enable-noundef-analysis"});
  // The host's hardening knows nothing of device memory or of the cores' stacks.
  Append(flags, {"-U_FORTIFY_SOURCE", "-fno-stack-protector", "-fstack-clash-protection"});
  Append(flags, DeviceSanitizerFlags(options));
  if (pass == Pass::kCube && options.core_types != CoreTypes::kCube) {
    // The vector pass has given most of them.
    flags.emplace_back("-w");
  }
  return flags;
}

}  // namespace

Arguments AscendCommand(const Options& options, Pass pass, const Input& source,
                        const fs::path& plan_file) {
  Arguments command = CompilerCommand(options);
  Append(command,
         {"-std=c++17", "-include", "ksan/language.h", "-D__CCE__",
          "-DKSAN_ARCH=" + std::to_string(options.arch), pass == Pass::kHost ? "-O0" : "-O1"});
  if (!options.vendor.roots.empty()) {
    Append(command, {"-include", "ksan/vendor/prologue.h"});
  } else if (!source.language.empty()) {
    // The vendor's compiler has them built in. A file that merely ends in .cpp keeps the names.
    Append(command, {"-include", "ksan/intrinsics.h"});
  }
  // The vendor's compiler, an older clang, accepts these.
  Append(command, {"-Wno-enum-constexpr-conversion", "-Wno-vla-cxx-extension",
                   "-Wno-missing-template-arg-list-after-template-kw", "-Wno-error=c++11-narrowing",
                   "-Wno-c++11-narrowing-const-reference"});
  if (options.cpu_debug) {
    Append(command, CpuDebugFlags(options));
  }
  if (!options.launch_headers.empty()) {
    command.emplace_back("-DKSAN_KERNEL_LIBRARY");
  }
  Append(command, PluginFlags(options, pass, source.text, plan_file));
  Append(command, options.common_flags);
  if (pass == Pass::kHost) {
    // The device pass reads host code too and gives its warnings. This one skips device code, and
    // would call much of the file unused.
    Append(command, {"-D__NPU_HOST__", "-D__ASC_NPU_HOST__", "-w"});
    Append(command, options.host_flags);
  } else {
    Append(command, DeviceFlags(options, pass));
  }
  Append(command, StackFlags(options));
  Append(command, {"-x", "c++", source.text});
  return command;
}

Arguments HostSourceCommand(const Options& options, const Input& source) {
  Arguments command = CompilerCommand(options);
  Append(command, options.common_flags);
  Append(command, options.host_flags);
  if (source.language == "c") {
    std::erase_if(command, [](const std::string& flag) {
      return flag.starts_with("-std=") && flag.find("++") != std::string::npos;
    });
  }
  Append(command, StackFlags(options));
  Append(command, {"-x", source.language.empty() ? "none" : source.language, source.text});
  return command;
}

Arguments JoinCommand(const Arguments& objects, const std::string& output) {
  Arguments command = {KSAN_LINKER, "-r", "-o", output};
  Append(command, objects);
  command.push_back(Installed("lib/libksan_builtins.a"));
  return command;
}

Arguments LinkCommand(const Options& options, const Arguments& inputs, const std::string& output) {
  Arguments command = {KSAN_CLANG, "-Wno-unused-command-line-argument", "-o", output};
  if (std::ranges::none_of(inputs,
                           [](const auto& flag) { return flag.starts_with("-fuse-ld="); })) {
    command.emplace_back("--ld-path=" KSAN_LINKER);
  }
  // First, so that these libraries win over those of an installed CANN.
  Append(command, {"-L" + Installed("lib"), "-Xlinker", "-rpath", "-Xlinker", Installed("lib")});
  Append(command, options.common_flags);
  Append(command, options.host_flags);
  if (options.vendor.has_ascend_c) {
    command.push_back("-L" + options.vendor.library_folder);
  }
  Append(command, inputs);
  Append(command,
         {"-Wl,--push-state,--as-needed",
          options.vendor.has_ascend_c ? "-ltiling_api" : "-lksan_tiling", "-Wl,--pop-state"});
  Append(command, {"-L" + Installed("lib64"), "-lascendcl", "-lksan_runtime"});
  return command;
}

Arguments ArchiveCommand(const Arguments& objects, const std::string& output) {
  Arguments command = {KSAN_ARCHIVER, "qcs", output};
  Append(command, objects);
  return command;
}

}  // namespace ksan::driver
