#include "sdk/opcheck/describe.h"

#include <algorithm>

#include "sdk/opcheck/attributes.h"
#include "sdk/opcheck/values.h"

namespace ksan::opcheck {
namespace {

void AddOnce(Words& words, const std::string& word) {
  if (std::ranges::count(words, word) == 0) {
    words.push_back(word);
  }
}

std::string Origin(const Plan::Entry& entry, uint32_t seed) {
  const TensorSpec& spec = entry.spec;
  if (entry.same_as) {
    return ", in place";
  }
  if (!entry.values) {
    return "";
  }
  if (!spec.file.empty()) {
    return " from " + spec.file;
  }
  const std::string values = spec.values.empty() ? DefaultValues(spec.type) : spec.values;
  if (values.find("..") != values.npos || values.starts_with("index") ||
      values.starts_with("unique")) {
    return fmt::format(", random {} (seed {})", values, seed);
  }
  return spec.values.empty() ? ", all 0 (add :LOW..HIGH or :index:N for other values)"
                             : " = " + values;
}

}  // namespace

std::string Signature(const op::Operator& op) {
  std::string text = op.name + " takes:";
  for (size_t i = 0; i < op.inputs.size() + op.outputs.size(); ++i) {
    Words types;
    for (const op::Combination& combination : op.combinations) {
      AddOnce(types, DtypeName(combination.types[i]));
    }
    const ops::Option option = op.At(i).option;
    text += fmt::format("\n  {:8} {}: {}{}", i < op.inputs.size() ? "--input" : "--output",
                        op.At(i).name.GetString(), Join(types, " | "),
                        option == ops::DYNAMIC    ? ", a list"
                        : option == ops::OPTIONAL ? ", optional"
                                                  : "");
  }
  for (const op::Attribute& attribute : op.attributes) {
    text += fmt::format(
        "\n  --attr   {}: {}{}", attribute.name.GetString(), KindName(attribute.default_value.kind),
        attribute.is_required ? "" : ", by default " + AttributeText(attribute.default_value));
  }
  return text;
}

size_t MatchTypes(const op::Operator& op, const op::Call& call) try {
  return op::MatchCombination(op, call);
} catch (const op::Error&) {
  constexpr size_t kMostShown = 16;
  Words given;
  std::vector<Words> rows(op.combinations.size());
  for (size_t i = 0; i < op.inputs.size() + op.outputs.size(); ++i) {
    const auto text = [&](ge::DataType type) {
      return fmt::format("{}={}", op.At(i).name.GetString(), DtypeName(type));
    };
    for (const op::Tensor& tensor : call.At(i)) {
      if (tensor.type != ge::DT_UNDEFINED) {
        AddOnce(given, text(tensor.type));
        for (size_t row = 0; row < rows.size(); ++row) {
          AddOnce(rows[row], text(op.combinations[row].types[i]));
        }
      }
    }
  }
  Words taken;
  for (const Words& row : rows) {
    AddOnce(taken, Join(row, " "));
  }
  if (std::ranges::count(taken, Join(given, " ")) != 0) {
    throw;  // The formats are at fault.
  }
  if (taken.size() > kMostShown) {
    taken.resize(kMostShown);
    taken.emplace_back("and more");
  }
  Refuse("{} does not take {}. It takes:\n  {}\nDTYPE:FILE.npy converts the values of a file.",
         op.name, Join(given, " "), Join(taken, "\n  "));
}

void SayProject(const Project& project, const std::string& chip) {
  Say(fmt::format("{} on {}, kernel {}", project.op().name, chip, Shown(project.kernel_file())));
  Words folders;
  for (const fs::path& folder : project.layout().include_folders) {
    folders.push_back(Shown(folder));
  }
  if (!folders.empty()) {
    Say("  includes  " + ShellCommand(folders));
  }
  const OwnOptions& options = project.options();
  if (!options.options.empty()) {
    Say("  options   " + ShellCommand(options.options));
  }
  Say(fmt::format("  auto-sync {} ({})", options.auto_sync ? "on" : "off",
                  options.auto_sync_origin));
  for (const std::string& note : options.notes) {
    Say("  note      " + note);
  }
}

void SayPlan(const op::Operator& op, const Plan& plan, uint32_t seed) {
  for (const Plan::Entry& entry : plan.entries) {
    Say(fmt::format("  {:9} {} {}{}{}", entry.spec.is_output ? "output" : "input", entry.label,
                    DtypeName(entry.spec.type), ShapeText(*entry.spec.shape), Origin(entry, seed)));
  }
  for (size_t i = 0; i < op.attributes.size(); ++i) {
    Say(fmt::format("  attribute {} = {}", op.attributes[i].name.GetString(),
                    AttributeText(plan.call.attributes[i])));
  }
  Say(plan.tiling ? fmt::format("  tiling    key {}, {} block(s), {} bytes of workspace",
                                plan.tiling->key, plan.tiling->blocks, plan.tiling->workspace_size)
                  : "  Every output is empty, so nothing is launched.");
}

}  // namespace ksan::opcheck
