// The files of the profiled launches, and where they go.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "cli/owned_folder.h"
#include "cli/profile_flags.h"
#include "report/profile/kernel_profile.h"

namespace ksan::cli {

// Whether the folder holds what `ksan profile` has written.
bool IsProfileFolder(const std::filesystem::path& folder);

class ProfileFolder {
 public:
  // Throws report::InputError if the files will have no place, so that no run is wasted.
  explicit ProfileFolder(const ProfileFlags& flags);

  size_t launches() const { return launches_.size(); }
  // The files wait in memory, since the layout depends on how many launches come.
  bool is_full() const;
  void Add(const profile::KernelProfile& profile, const std::string& summary);

  // Within the folder. Valid once all launches are added.
  std::filesystem::path PlaceOf(size_t launch) const;

  // Returns the folder. Throws report::InputError.
  std::filesystem::path Write(const std::string& summary);

 private:
  struct File {
    std::filesystem::path path;
    std::string text;
    bool is_vendors = false;  // Then msOpProf gives it a time stamp if there are several launches.
  };
  struct Launch {
    int32_t device = 0;
    std::filesystem::path place;  // "add/0".
    std::string time_stamp;
    std::vector<File> files;
  };

  std::set<uint32_t> TracedCores(const profile::KernelProfile& profile) const;
  Layout TakeLayout();

  const ProfileFlags& flags_;
  const std::filesystem::path output_;
  const bool needs_subfolder_;
  std::vector<Launch> launches_;
  std::map<std::pair<int32_t, std::string>, size_t> launches_by_kernel_;
  std::set<int32_t> devices_;
  size_t bytes_ = 0;
};

}  // namespace ksan::cli
