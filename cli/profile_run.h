// The launches of one run of `ksan profile`: which get files, and what all of them come to.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/profile_folder.h"
#include "report/report.h"

namespace ksan::cli {

class ProfileRun {
 public:
  ProfileRun(const ProfileFlags& flags, ProfileFolder& folder, report::Symbolizer& symbolizer)
      : flags_(flags), folder_(folder), symbolizer_(symbolizer) {}

  // False if the message cannot be read.
  bool Take(const report::Profiled& message);

  std::string Summary() const;
  // A sentence for each way in which the profile falls short.
  std::vector<std::string> Gaps(const report::Report& report) const;

 private:
  struct Kernel {
    uint64_t launches = 0;
    double microseconds = 0;
  };
  struct Chosen {
    std::string symbol;
    double microseconds = 0;
    std::string summary;
  };

  bool Matches(const std::string& symbol) const;
  std::string Overview() const;

  const ProfileFlags& flags_;
  ProfileFolder& folder_;
  report::Symbolizer& symbolizer_;
  std::map<std::string, Kernel> kernels_;  // By symbol.
  std::vector<Chosen> chosen_;
  uint64_t launches_ = 0;
  uint64_t failed_ = 0;
  uint64_t beyond_count_ = 0;
  uint64_t beyond_size_ = 0;
};

}  // namespace ksan::cli
