#include "cli/profile_folder.h"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <chrono>
#include <random>

#include "cli/log.h"
#include "report/files.h"
#include "report/names.h"
#include "report/profile/views.h"

namespace ksan::cli {
namespace {

namespace fs = std::filesystem;
using report::InputError;

constexpr const char* kSummaryFile = "summary.txt";
constexpr size_t kMostBytes = size_t{256} << 20;
constexpr size_t kLongestFolderName = 100;

// To the millisecond, as in 20240603022812284.
std::string TimeStamp() {
  const auto now = std::chrono::system_clock::now();
  return fmt::format("{:%Y%m%d%H%M%S}{:03}",
                     fmt::localtime(std::chrono::system_clock::to_time_t(now)),
                     now.time_since_epoch() / std::chrono::milliseconds(1) % 1000);
}

std::string NewSubfolderName() {
  constexpr size_t kToTheSecond = 14;
  std::string name = "OPPROF_" + TimeStamp().substr(0, kToTheSecond) + '_';
  std::random_device random;
  std::generate_n(std::back_inserter(name), 16, [&] { return 'A' + random() % 26; });
  return name;
}

std::string FolderNameOf(const std::string& symbol) {
  std::string name =
      report::KernelName(symbol, report::Demangle::kSimple).substr(0, kLongestFolderName);
  std::replace_if(
      name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name.empty() ? "_" : name;
}

void CheckWritable(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error && access(folder.c_str(), W_OK | X_OK) != 0) {
    error = {errno, std::generic_category()};
  }
  if (error) {
    throw InputError(fmt::format("cannot write --output={}: {}", folder.native(), error.message()));
  }
}

}  // namespace

bool IsProfileFolder(const fs::path& folder) {
  std::error_code ignored;
  return IsOwned(folder) && fs::exists(folder / kSummaryFile, ignored);
}

ProfileFolder::ProfileFolder(const ProfileFlags& flags)
    : flags_(flags),
      output_(flags.output.empty() ? "." : flags.output),
      needs_subfolder_(flags.profiler != Profiler::kKsan || flags.output.empty()) {
  CheckWritable(output_);
  if (needs_subfolder_) {
    return;
  }
  if (IsOwned(output_) && !IsProfileFolder(output_)) {
    throw InputError(
        fmt::format("{} holds files of ksan's that are no profile; name a new or empty folder",
                    output_.native()));
  }
  CheckReplaceable(output_);
}

bool ProfileFolder::is_full() const { return bytes_ >= kMostBytes; }

std::set<uint32_t> ProfileFolder::TracedCores(const profile::KernelProfile& profile) const {
  std::set<uint32_t> cores;
  for (uint32_t core = 0; core < profile.cores.size(); ++core) {
    const auto is_named = [&](uint32_t id) {
      return profile.cores[core].name.starts_with(fmt::format("core{}.", id));
    };
    if (flags_.core_ids.empty() ||
        std::any_of(flags_.core_ids.begin(), flags_.core_ids.end(), is_named)) {
      cores.insert(core);
    }
  }
  if (cores.empty()) {
    LogNotice(fmt::format("--core-id names no core that kernel {} runs on, so its trace is empty.",
                          FolderNameOf(profile.symbol)));
  }
  return cores;
}

void ProfileFolder::Add(const profile::KernelProfile& profile, const std::string& summary) {
  const auto csv = [](const profile::Table& table) {
    return FormatCsv(table, profile::Quoting::kWhereNeeded);
  };
  const bool is_simulator = flags_.profiler == Profiler::kSimulator;
  const fs::path traces = is_simulator ? "simulator" : "";
  const std::set<uint32_t> cores = TracedCores(profile);
  std::vector<File> files;
  files.push_back({kSummaryFile, summary});
  files.push_back({traces / profile::kTraceFile, FormatTrace(TraceOf(profile, cores))});
  files.push_back({profile::kInstructionStatisticFile, csv(InstructionStatistic(profile))});
  files.push_back({profile::kPipeStatisticFile, csv(PipeStatistic(profile))});
  files.push_back({"PipeUtilization.csv", csv(PipeUtilization(profile)), true});
  files.push_back({"MemoryUB.csv", csv(MemoryUb(profile)), true});
  files.push_back({"OpBasicInfo.csv", csv(BasicInformation(profile)), true});
  for (const uint32_t core : is_simulator ? cores : std::set<uint32_t>()) {
    const std::string name = fs::path(profile.cores[core].name).filename();
    const fs::path folder = traces / name;
    files.push_back({folder / profile::kTraceFile, FormatTrace(TraceOf(profile, {core}))});
    files.push_back({folder / (name + "_code_exe.csv"), csv(CodeTable(profile, core)), true});
    files.push_back(
        {folder / (name + "_instr_exe.csv"), csv(InstructionTable(profile, core)), true});
  }
  for (const File& file : files) {
    bytes_ += file.text.size();
  }
  const int32_t device = profile.launch.device;
  const std::string kernel = FolderNameOf(profile.symbol);
  devices_.insert(device);
  launches_.push_back({device,
                       fs::path(kernel) / std::to_string(launches_by_kernel_[{device, kernel}]++),
                       TimeStamp(), std::move(files)});
}

fs::path ProfileFolder::PlaceOf(size_t number) const {
  const Launch& launch = launches_[number];
  if (devices_.size() > 1) {
    return fmt::format("device{}", launch.device) / launch.place;
  }
  return launches_.size() > 1 ? launch.place : fs::path();
}

Layout ProfileFolder::TakeLayout() {
  const bool has_time_stamps = flags_.profiler != Profiler::kKsan && launches_.size() > 1;
  Layout layout;
  for (size_t number = 0; number < launches_.size(); ++number) {
    for (File& file : launches_[number].files) {
      fs::path path = PlaceOf(number) / file.path;
      if (has_time_stamps && file.is_vendors) {
        path.replace_filename(path.stem().native() + '_' + launches_[number].time_stamp + ".csv");
      }
      layout[path] = {FolderEntry::Type::kFile, std::move(file.text)};
    }
  }
  return layout;
}

fs::path ProfileFolder::Write(const std::string& summary) {
  Layout layout = TakeLayout();
  layout[kSummaryFile] = {FolderEntry::Type::kFile, summary};
  fs::path folder = output_;
  try {
    if (needs_subfolder_) {
      folder /= NewSubfolderName();
    } else {
      CheckReplaceable(folder);
    }
  } catch (const InputError&) {
    LogNotice(fmt::format("{} has changed during the run, so the profile gets a folder within it.",
                          folder.native()));
    folder /= NewSubfolderName();
  }
  LayOut(folder, layout);
  return folder;
}

}  // namespace ksan::cli
