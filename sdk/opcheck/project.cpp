#include "sdk/opcheck/project.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "sdk/opbuild/host_library.h"
#include "sdk/opbuild/kernel_builder.h"
#include "sdk/opbuild/tiling_structs.h"
#include "sdk/opcheck/build_folder.h"

namespace ksan::opcheck {
namespace {

// Runs as many at once as there are cores, and starts none after a failure.
void CompileAll(const std::vector<op::Command>& commands) {
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = 0; (i = next++) < commands.size();) {
      try {
        op::RunTool(commands[i], fmt::format("compile '{}'", Shown(commands[i].back())));
      } catch (const op::Error& error) {
        next = commands.size();
        Refuse(
            "{}. -I adds a folder of headers, and --exclude leaves out a file that neither "
            "defines nor tiles the operator",
            error.what());
      }
    }
  };
  std::vector<std::future<void>> workers(std::max(1U, std::thread::hardware_concurrency()));
  std::ranges::generate(workers, [&] { return std::async(std::launch::async, work); });
  std::ranges::for_each(workers, &std::future<void>::get);
}

std::string ChooseOperator(const op::Registry& registry, const std::string& wanted) {
  const Words names = op::OperatorNames(registry);
  if (wanted.empty() && names.size() == 1) {
    return names[0];
  }
  const auto found = std::ranges::find(names, op::SnakeCase(wanted), op::SnakeCase);
  if (found == names.end()) {
    Refuse("choose one of the folder's operators with --op: {}", Join(names, ", "));
  }
  return *found;
}

void AddRequestedOptions(const Request& request, OwnOptions& options) {
  for (const std::string& option : request.kernel_options) {
    if (const std::optional<bool> is_on = AutoSyncOf(option)) {
      options.auto_sync = *is_on;
      options.auto_sync_origin = "--kernel-option";
    } else {
      options.options.push_back(option);
    }
  }
  if (!request.auto_sync.empty()) {
    options.auto_sync = request.auto_sync == "on";
    options.auto_sync_origin = "--auto-sync";
  }
}

}  // namespace

Project::Project(const Request& request, fs::path work, const std::string& chip)
    : layout_(request), work_(std::move(work)) {
  for (const fs::path& folder : layout_.include_folders) {
    shared_flags_.push_back("-I" + folder.string());
  }
  for (const std::string& definition : request.definitions) {
    shared_flags_.push_back("-D" + definition);
  }
  const op::Registry& registry = op::LoadHostLibrary(BuildHost());
  const std::string family = op::FamilyOf(chip);
  op_ = op::FindOperator(registry, ChooseOperator(registry, request.op_name), family);
  options_ = ReadOwnOptions(layout_.option_files, op_.name, family);
  AddRequestedOptions(request, options_);
  kernel_file_ = !request.kernel_file.empty()
                     ? fs::absolute(request.kernel_file)
                     : layout_.FindKernel({options_.kernel_file, op_.kernel_file + ".cpp"});
}

fs::path Project::BuildHost() const {
  // The vendor builds host code with g++, which accepts more than clang does.
  Words flags = {"-c",
                 "-std=gnu++17",
                 "-g1",
                 "-O0",
                 "-fPIC",
                 "-w",
                 "-Wno-c++11-narrowing",
                 "-Wno-non-pod-varargs",
                 "-DOP_TILING_LIB",
                 "-I",
                 layout_.folder / "op_host"};
  Append(flags, shared_flags_);
  Append(flags, {"-I", layout_.folder / "op_kernel", "-I", layout_.folder, "-idirafter",
                 op::Installed("include/op_common"), "-idirafter",
                 op::Installed("include/op_common/op_host")});
  const fs::path folder = work_ / ("host-" + Fingerprint(flags));
  fs::create_directories(folder);
  // clang takes NAME.pch in place of a header NAME that -include gives.
  const std::string prologue = folder / "prologue.h";
  op::WriteText(prologue, "#include \"ksan/operator/host_prologue.h\"\n");
  const auto compile = [&](const std::string& product, const Words& input) {
    op::Command command = {
        op::Installed("bin/ksan-cc"), "-o", product, "-MD", "-MT", "host", "-MF", product + ".d"};
    Append(command, flags);
    Append(command, input);
    return command;
  };
  Words objects;
  std::vector<op::Command> commands;
  for (const fs::path& source : layout_.host_sources) {
    const std::string object =
        folder / (source.stem().string() + "-" + Fingerprint({source}) + ".o");
    objects.push_back(object);
    if (!IsUpToDate(object, object + ".d")) {
      commands.push_back(compile(object, {"-include", prologue, "-x", "c++", source}));
    }
  }
  fs::path library = folder / (Fingerprint(objects) + ".so");
  if (!commands.empty()) {
    Say(fmt::format("Compiling {} host file(s)", commands.size()));
    if (!IsUpToDate(prologue + ".pch", prologue + ".pch.d")) {
      op::RunTool(
          compile(prologue + ".pch", {"-fpch-instantiate-templates", "-x", "c++-header", prologue}),
          "compile ksan's headers for host code");
    }
    CompileAll(commands);
  }
  if (!fs::exists(library) || std::ranges::any_of(objects, [&](const std::string& object) {
        return fs::last_write_time(object) >= fs::last_write_time(library);
      })) {
    objects.insert(objects.begin(), {"-x", "none"});
    op::BuildHostLibrary(objects, library);
  }
  return library;
}

const KsanKernel& Project::LoadKernel(size_t combination, uint64_t key) const {
  Words flags = shared_flags_;
  Append(flags, options_.options);
  Append(flags,
         {"-I", layout_.folder / "op_kernel", "-idirafter", op::Installed("include/op_common"),
          "-sanitizer", "-g", options_.auto_sync ? "--cce-auto-sync=on" : "--cce-auto-sync=off"});
  // All that the host code tells the kernel's compiler.
  Words identity = {kernel_file_,
                    op_.name,
                    op_.kernel_function,
                    std::to_string(key),
                    op::WriteTilingStructs(op_).definitions,
                    op_.HasComputedShapes() ? "computes shapes" : ""};
  const op::Combination& chosen = op_.combinations[combination];
  for (size_t i = 0; i < chosen.types.size(); ++i) {
    identity.push_back(
        fmt::format("{} {} {}", op_.At(i).name.GetString(), +chosen.types[i], +chosen.formats[i]));
  }
  Append(identity, flags);
  const fs::path folder = work_ / ("kernel-" + Fingerprint(identity));
  const fs::path note = folder / "entry";
  if (fs::exists(note)) {
    const std::string stem = folder / op::ReadText(note);
    if (IsUpToDate(stem + ".so", stem + ".d")) {
      return **static_cast<const KsanKernel* const*>(op::LoadSymbol(stem + ".so", "ksan_kernel"));
    }
    fs::remove(note);
  }
  Say(fmt::format("Compiling the kernel for tiling key {}", key));
  const op::KernelBuilder builder(op_, kernel_file_, flags, folder);
  const std::vector<op::Variant> variants = builder.Scan(combination);
  const op::Variant& variant = op::FindVariant(op_, variants, key);
  const KsanKernel& kernel = builder.Load(variant);
  op::WriteText(note, builder.EntryName(variant));
  return kernel;
}

}  // namespace ksan::opcheck
