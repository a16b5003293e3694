#include "sdk/opcheck/own_options.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sdk/opcheck/cmake_file.h"
#include "sdk/operator/operator.h"

namespace ksan::opcheck {
namespace {

// The arguments after each keyword; those before any are under "".
std::map<std::string, Words> ByKeyword(const Words& arguments) {
  static const Words kKeywords = {"OP_NAME",    "OP_TYPE",   "COMPUTE_UNIT",  "COMPUTE_UNITS",
                                  "OPTIONS",    "AUTO_SYNC", "KERNEL_SRC",    "KERNEL_FILE",
                                  "KERNEL_DIR", "IMPL_MODE", "SIMPLIFIED_KEY"};
  std::map<std::string, Words> groups;
  std::string keyword;
  for (const std::string& word : arguments) {
    if (std::ranges::count(kKeywords, word) != 0) {
      keyword = word;
    } else {
      groups[keyword].push_back(word);
    }
  }
  return groups;
}

class Collector {
 public:
  Collector(std::string op_name, std::string family)
      : op_name_(std::move(op_name)), family_(std::move(family)) {
    variables_["ASCEND_COMPUTE_UNIT"] = family_;
  }

  void ReadCmake(const fs::path& file) {
    for (const CmakeCall& call : ReadCmakeCalls(file, variables_)) {
      if (call.name == "add_ops_compile_options" || call.name == "npu_op_kernel_options" ||
          call.name == "add_kernel_sources" || call.name == "npu_op_kernel_sources") {
        origin_ = fmt::format("{}:{}", Shown(file), call.line);
        is_certain_ = call.is_certain;
        TakeCall(call);
      }
    }
  }

  void ReadJson(const fs::path& file) try {
    origin_ = Shown(file);
    is_certain_ = true;
    const auto entries = nlohmann::json::parse(ReadUserText(file));
    if (!entries.is_array()) {
      Refuse("{}: it must hold a list of operators", origin_);
    }
    for (const auto& entry : entries) {
      if (entry.value("name", "") != op_name_ ||
          !IsOurChip(entry.value("compute_units", Words()))) {
        continue;
      }
      if (const auto* options = ForChip(entry, "compile_options")) {
        TakeOptions(options->get<Words>());
      }
      if (const auto* auto_sync = ForChip(entry, "auto_sync")) {
        SetAutoSync(auto_sync->get<bool>());
      }
    }
  } catch (const nlohmann::json::exception& error) {
    const std::string_view why = error.what();
    Refuse("{}:{}", origin_, why.substr(why.find(']') + 1));
  }

  OwnOptions result;

 private:
  // A field is the same for all chips, or an object with an entry for each.
  const nlohmann::json* ForChip(const nlohmann::json& entry, const char* field) const {
    if (!entry.contains(field)) {
      return nullptr;
    }
    const nlohmann::json& value = entry[field];
    return !value.is_object() ? &value : value.contains(family_) ? &value[family_] : nullptr;
  }

  bool IsOurChip(const Words& chips) const {
    return chips.empty() || std::ranges::any_of(chips, [&](const std::string& chip) {
             return op::FamilyOf(chip) == family_ || chip.find("${") != std::string::npos;
           });
  }

  bool IsOurOperator(const std::string& name) const {
    return name == "ALL" || name.find("${") != std::string::npos ||
           op::SnakeCase(name) == op::SnakeCase(op_name_);
  }

  void TakeCall(const CmakeCall& call) {
    std::map<std::string, Words> given = ByKeyword(call.arguments);
    // The npu_op_ functions take a target first.
    Words names = given[""];
    if (call.name.starts_with("npu_op_") && !names.empty()) {
      names.erase(names.begin());
    }
    Append(names, given["OP_NAME"]);
    Append(names, given["OP_TYPE"]);
    if ((!names.empty() && !IsOurOperator(names[0])) || !IsOurChip(given["COMPUTE_UNIT"]) ||
        !IsOurChip(given["COMPUTE_UNITS"])) {
      return;
    }
    TakeOptions(given["OPTIONS"]);
    for (const std::string& value : given["AUTO_SYNC"]) {
      SetAutoSync(LowerCase(value) != "false");
    }
    Append(given["KERNEL_FILE"], given["KERNEL_SRC"]);
    for (const std::string& file : given["KERNEL_FILE"]) {
      result.kernel_file =
          (fs::path(Join(given["KERNEL_DIR"], "")) / file).replace_extension(".cpp");
    }
  }

  void TakeOptions(const Words& options) {
    for (const std::string& group : options) {
      // One argument may hold several words, as "-mllvm -x" does; a folder may hold spaces.
      for (const std::string& option : group.starts_with("-I") ? Words{group} : Split(group, ' ')) {
        if (option.find("${") != std::string::npos || option.find("$ENV{") != std::string::npos) {
          result.notes.push_back(fmt::format(
              "{}: left out {}, whose variable is set elsewhere; give it with --kernel-option",
              origin_, option));
          if (!result.options.empty() &&
              (result.options.back() == "-I" || result.options.back() == "-include")) {
            result.options.pop_back();
          }
        } else if (const std::optional<bool> is_on = AutoSyncOf(option)) {
          SetAutoSync(*is_on);
        } else if (!option.empty()) {
          result.options.push_back(option);
        }
      }
    }
  }

  // In doubt it stays off, since "on" hides races.
  void SetAutoSync(bool is_on) {
    if (is_certain_ || result.auto_sync) {
      result.auto_sync = is_on;
      result.auto_sync_origin = origin_ + (is_certain_ ? "" : ", if its condition holds");
    }
  }

  std::string op_name_;
  std::string family_;
  CmakeVariables variables_;
  std::string origin_;
  bool is_certain_ = true;
};

}  // namespace

std::optional<bool> AutoSyncOf(const std::string& option) {
  if (option != "--cce-auto-sync" && !option.starts_with("--cce-auto-sync=")) {
    return std::nullopt;
  }
  const std::string value = LowerCase(option.substr(option.find('=') + 1));
  if (value != "on" && value != "off" && value != "true" && value != "false" && value != option) {
    Refuse("'{}': the value must be on or off", option);
  }
  return value != "off" && value != "false";
}

OwnOptions ReadOwnOptions(const std::vector<fs::path>& files, const std::string& op_name,
                          const std::string& family) {
  Collector collector(op_name, family);
  for (const fs::path& file : files) {
    if (LowerCase(file.extension()) == ".json") {
      collector.ReadJson(file);
    } else {
      collector.ReadCmake(file);
    }
  }
  return collector.result;
}

}  // namespace ksan::opcheck
