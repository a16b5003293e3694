#include "sdk/opcheck/request.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <iostream>

namespace ksan::opcheck {
namespace {

constexpr const char* kIntroduction =
    R"(Usage: ksan op FOLDER [FLAG...]

Builds the operator in FOLDER (op_host/ and op_kernel/), runs its shape inference and
tiling, launches its kernel and reports the faults. For example:

  ksan op add_rms_norm -t all --input 'x=float16[8,2048]' --input gamma=g.npy --attr epsilon=1e-6)";

constexpr const char* kClosing =
    R"(A TENSOR is DTYPE[SHAPE], DTYPE[SHAPE]:VALUES, FILE.npy or DTYPE:FILE.npy. VALUES are:
  LOW..HIGH    random, with both ends          7  or  1,2,3   one value, or all of them
  index:N      random, from 0 to N-1           unique:N       the same, and no two alike
  offsets:N    even steps from 0 to N          iota           0, 1, 2, ...
N is a number, or an axis of another tensor such as x.0.

All flags of `ksan --help` work too, such as -t all, --html=FILE and --soc-version=NAME.
)";

class Help final : public CLI::Formatter {
 public:
  std::string make_usage(const CLI::App*, std::string) const override { return ""; }
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_expected_min() == 0 ? "" : " " + option->get_type_name();
  }
};

struct Flags {
  explicit Flags(Request& request) {
    app.formatter(std::make_shared<Help>());
    app.footer(kClosing)->allow_extras();
    app.option_defaults()->group("The call");
    Many("--input", inputs, "NAME=TENSOR", "An input. Repeat it for a list");
    Many("--attr", request.attributes, "NAME=VALUE", "An attribute");
    Many("--output", outputs, "NAME=TENSOR", "What the operator does not state, or none");
    One("--seed", request.seed, "N", "Of the random values [0]");
    One("--save", request.save_folder, "DIR", "Write each output to DIR/NAME.npy");
    One("--op", request.op_name, "NAME", "The operator, if the folder has several");
    app.add_flag("--describe", request.describes, "Only list the operator's parameters");
    app.option_defaults()->group("Other shapes");
    app.add_flag("--sweep", request.sweeps, "Repeat over awkward shapes around the given ones");
    One("--sweep-extents", extents, "N,...", "Sweep, and vary only the extents of these sizes");
    One("--sweep-timeout", request.sweep_timeout, "SECONDS", "For each shape; 0 for none [120]");
    app.option_defaults()->group("The build");
    Many("-I,--include", request.include_folders, "DIR", "For host and kernel code");
    Many("-D,--define", request.definitions, "NAME[=VALUE]", "For host and kernel code");
    Many("--host-source", request.host_sources, "FILE", "More host code");
    Many("--exclude", request.excluded, "PATTERN", "Leave out these files of op_host/");
    One("--kernel-file", request.kernel_file, "FILE", "If it is not op_kernel/OPERATOR.cpp");
    Many("--kernel-option", request.kernel_options, "OPTION", "Follows the operator's own");
    Many("--options-from", request.option_files, "FILE", "A further CMake or JSON file of options");
    One("--auto-sync", request.auto_sync, "on|off", "Overrides the operator's --cce-auto-sync");
    One("--build-dir", request.build_folder, "DIR", "Keep the build there, and reuse it");
  }

  void Many(const char* name, Words& values, const char* type, const char* help) {
    app.add_option(name)->description(help)->type_name(type)->take_all()->each(
        [&values](const std::string& value) { values.push_back(value); });
  }
  template <typename T>
  void One(const char* name, T& value, const char* type, const char* help) {
    app.add_option(name, value, help)->type_name(type)->take_last();
  }

  CLI::App app{kIntroduction, "ksan op"};
  Words inputs;
  Words outputs;
  std::string extents;
};

// The words that are not ours are the folder and ksan's flags.
void SortRest(const Words& rest, Request& request) {
  bool may_take_value = false;
  for (const std::string& word : rest) {
    std::error_code ignored;
    if (word == "--") {
      may_take_value = false;
    } else if (word.size() > 1 && word[0] == '-') {
      request.ksan_flags.push_back(word == "-t" ? "--tool" : word);
      may_take_value = request.ksan_flags.back().starts_with("--") && word.find('=') == word.npos;
    } else if (may_take_value &&
               (!request.folder.empty() || !fs::exists(fs::path(word) / "op_host", ignored))) {
      request.ksan_flags.back() += "=" + word;
      may_take_value = false;
    } else if (request.folder.empty()) {
      request.folder = word;
      may_take_value = false;
    } else {
      Refuse("unexpected argument '{}'. Each tensor needs an --input of its own", word);
    }
  }
}

}  // namespace

std::optional<Request> ParseRequest(const Words& arguments) {
  Request request;
  Flags flags(request);
  try {
    flags.app.parse(Words(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    std::cout << flags.app.help();
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    Refuse("{}. See `ksan op --help`", error.what());
  }
  SortRest(flags.app.remaining(), request);
  if (request.folder.empty()) {
    Refuse("no operator folder specified. See `ksan op --help`");
  }
  if (!request.auto_sync.empty() && request.auto_sync != "on" && request.auto_sync != "off") {
    Refuse("--auto-sync {}: it is on or off", request.auto_sync);
  }
  for (const std::string& text : flags.inputs) {
    request.tensors.push_back(ParseTensorSpec(text, false));
  }
  for (const std::string& text : flags.outputs) {
    request.tensors.push_back(ParseTensorSpec(text, true));
  }
  for (const std::string& extent : Split(flags.extents, ',')) {
    if (!ToInteger(extent)) {
      Refuse("--sweep-extents: '{}' is not an integer", extent);
    }
    request.swept_extents.push_back(*ToInteger(extent));
    request.sweeps = true;
  }
  return request;
}

Words CallArguments(const Request& request) {
  Words words = {request.folder};
  const auto add = [&](const std::string& flag, const Words& values) {
    for (const std::string& value : values) {
      if (value.starts_with('-')) {
        words.push_back(fmt::format("{}={}", flag, value));
      } else if (!value.empty()) {
        Append(words, {flag, value});
      }
    }
  };
  add("--op", {request.op_name});
  for (const TensorSpec& tensor : request.tensors) {
    add(tensor.Flag(), {tensor.Text()});
  }
  add("--attr", request.attributes);
  add("--seed", {request.seed == 0 ? "" : std::to_string(request.seed)});
  add("--save", {request.save_folder});
  add("--include", request.include_folders);
  add("--define", request.definitions);
  add("--host-source", request.host_sources);
  add("--exclude", request.excluded);
  add("--kernel-file", {request.kernel_file});
  add("--kernel-option", request.kernel_options);
  add("--options-from", request.option_files);
  add("--auto-sync", {request.auto_sync});
  add("--build-dir", {request.build_folder});
  return words;
}

bool IsFlag(const std::string& word, std::string_view name) {
  return word.size() > 2 && name.starts_with(word.substr(0, word.find('=')));
}

}  // namespace ksan::opcheck
