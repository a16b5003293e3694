// The command line of `ksan op`.
#pragma once

#include "sdk/opcheck/tensor_spec.h"

namespace ksan::opcheck {

struct Request {
  std::string folder;
  std::string op_name;
  std::vector<TensorSpec> tensors;
  Words attributes;
  uint32_t seed = 0;
  std::string save_folder;
  bool describes = false;

  Words include_folders;
  Words definitions;
  Words host_sources;
  Words excluded;
  Words kernel_options;
  Words option_files;
  std::string kernel_file;
  std::string auto_sync;  // "on", "off", or empty for what the operator says.
  std::string build_folder;

  bool sweeps = false;
  std::vector<int64_t> swept_extents;  // Empty for all.
  uint32_t sweep_timeout = 120;

  Words ksan_flags;  // Each is one word.
};

// None after --help.
std::optional<Request> ParseRequest(const Words& arguments);

// The arguments that make this one call again, without ksan's flags.
Words CallArguments(const Request& request);

// Whether a word of ksan_flags is `name`, which may have been shortened.
bool IsFlag(const std::string& word, std::string_view name);

}  // namespace ksan::opcheck
