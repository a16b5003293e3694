// How an operator's own build files have its kernel compiled.
#pragma once

#include "sdk/opcheck/text.h"

namespace ksan::opcheck {

struct OwnOptions {
  Words options;  // Without --cce-auto-sync.
  bool auto_sync = true;
  std::string auto_sync_origin = "the default";
  std::string kernel_file;  // Under op_kernel/; empty if none is named.
  Words notes;              // What was left out, and why.
};

// Reads CMake files and ascendc_config.json files, in order. `family` is as FamilyOf gives it.
OwnOptions ReadOwnOptions(const std::vector<fs::path>& files, const std::string& op_name,
                          const std::string& family);

// What a --cce-auto-sync option says; none for any other option.
std::optional<bool> AutoSyncOf(const std::string& option);

}  // namespace ksan::opcheck
