#include "sdk/opbuild/kernel_builder.h"

#include <algorithm>
#include <cctype>
#include <sstream>

#include "sdk/opbuild/host_library.h"
#include "sdk/opbuild/tiling_structs.h"
#include "sdk/operator/error.h"
#include "sdk/operator/types.h"

namespace ksan::op {
namespace {

namespace fs = std::filesystem;

// The vendor's build scripts read these, and no compiler does.
bool IsForBuildScripts(std::string_view option) {
  constexpr std::string_view kOptions[] = {"--save-temp-files", "--op_relocatable_kernel_binary",
                                           "--kernel-template-input", "--op_super_kernel_options"};
  return std::ranges::any_of(kOptions, [&](auto known) { return option.starts_with(known); });
}

std::string UpperCase(std::string name) {
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::toupper(c); });
  return name;
}

std::string Define(std::string_view name, std::string_view value) {
  return fmt::format("#define {} {}\n", name, value);
}

}  // namespace

KernelBuilder::KernelBuilder(const Operator& op, const fs::path& source, const Command& options,
                             const fs::path& folder)
    : op_(op), source_(fs::absolute(source).lexically_normal()), folder_(fs::absolute(folder)) {
  if (!fs::is_regular_file(source_)) {
    throw Error(ACLNN_ERR_INNER, "the kernel of {} is missing: there is no file '{}'", op.name,
                source_.string());
  }
  if (source_.string().find_first_of("\"\n") != std::string::npos) {
    throw Error(ACLNN_ERR_INNER, "#include cannot name the path '{}'", source_.string());
  }
  for (const std::string& option : options) {
    if (option.starts_with("--tiling_key=")) {
      std::istringstream keys(option.substr(option.find('=') + 1));
      for (std::string key; std::getline(keys, key, ',');) {
        wanted_keys_.push_back(ParseConstant(key, "--tiling_key"));
      }
    } else if (!IsForBuildScripts(option) && !option.starts_with("-Werror")) {
      // Warnings differ from the vendor's compiler's, so they stay warnings.
      options_.push_back(option);
    }
  }
}

std::string KernelBuilder::CombinationName(size_t combination) const {
  return fmt::format("{}_{}", op_.name, combination);
}

std::string KernelBuilder::EntryName(const Variant& variant) const {
  return fmt::format("{}_{}", CombinationName(variant.combination), variant.key.value_or(0));
}

std::string KernelBuilder::TypeMacros(size_t combination) const {
  std::string text = "#define KSAN_OPERATOR_KERNEL\n#define HAVE_WORKSPACE\n#define HAVE_TILING\n";
  const Combination& chosen = op_.combinations.at(combination);
  for (size_t i = 0; i < chosen.types.size(); ++i) {
    // An output that has an input's name is that tensor.
    if (i >= op_.inputs.size() && op_.FindInput(op_.At(i).name) < op_.inputs.size()) {
      continue;
    }
    const std::string name = UpperCase(op_.At(i).name.GetString());
    if (const std::string_view type = KernelTypeName(chosen.types[i]); !type.empty()) {
      text += Define("DTYPE_" + name, type);
    }
    text += Define("ORIG_DTYPE_" + name, std::to_string(chosen.types[i]));
    // A tensor that is called "nd" must not redefine the format of that name.
    text += fmt::format("#ifndef FORMAT_{0}\n#define FORMAT_{0} {1}\n#endif\n", name,
                        static_cast<int>(chosen.formats[i]));
  }
  return text;
}

std::string KernelBuilder::EntryMacros(const Variant& variant) const {
  std::string parameters;
  std::string arguments;
  const size_t tensors = op_.inputs.size() + op_.outputs.size() + (op_.HasComputedShapes() ? 1 : 0);
  for (size_t i = 0; i < tensors; ++i) {
    parameters += fmt::format("GM_ADDR ksan_tensor_{}, ", i);
    arguments += fmt::format("ksan_tensor_{}, ", i);
  }
  return "#undef TILING_KEY_VAR\n" +
         Define("TILING_KEY_VAR", fmt::format("{}UL", variant.key.value_or(0))) +
         Define("KSAN_ENTRY", EntryName(variant)) +
         Define("KSAN_KERNEL", op_.kernel_function + variant.template_arguments) +
         Define("KSAN_KERNEL_CORES", variant.kernel_type.empty() ? variant.core_attribute : "") +
         (variant.kernel_type.empty() ? "" : Define("KSAN_KERNEL_TYPE", variant.kernel_type)) +
         Define("KSAN_TENSOR_PARAMETERS", parameters) + Define("KSAN_TENSOR_ARGUMENTS", arguments);
}

void KernelBuilder::RunCompiler(const fs::path& file, const Command& goal) const {
  Command command = {Installed("bin/ksan-cc"), "--cce-aicore-only", "-I", source_.parent_path()};
  command.insert(command.end(), options_.begin(), options_.end());
  command.insert(command.end(), goal.begin(), goal.end());
  command.insert(command.end(), {"-x", "asc", file});
  RunTool(command, fmt::format("compile the kernel of {}, '{}'", op_.name, source_.string()));
}

std::vector<Variant> KernelBuilder::Scan(size_t combination) const {
  const fs::path file = folder_ / (CombinationName(combination) + "_scan.cpp");
  const fs::path output = fs::path(file).replace_extension(".ii");
  WriteText(file, fmt::format("#define KSAN_OPERATOR_SCAN\n{}"
                              "#include \"ksan/operator/kernel_prologue.h\"\n#include \"{}\"\n",
                              TypeMacros(combination), source_.string()));
  RunCompiler(file, {"-E", "-P", "-w", "-o", output});
  std::vector<Variant> variants = ListVariants(op_, combination, ReadText(output));
  fs::remove(output);
  std::erase_if(variants, [&](const Variant& variant) {
    return variant.key && !wanted_keys_.empty() &&
           std::ranges::count(wanted_keys_, *variant.key) == 0;
  });
  return variants;
}

fs::path KernelBuilder::Compile(const Variant& variant) const {
  const TilingStructs structs =
      variant.defines_tiling_structs ? TilingStructs() : WriteTilingStructs(op_);
  std::string tiling_struct = variant.tiling_struct;
  if (tiling_struct.empty()) {
    tiling_struct = structs.default_name.empty()
                        ? "no_REGISTER_TILING_DEFAULT_or_REGISTER_TILING_DATA_CLASS_names_a_struct"
                        : "::" + structs.default_name;
  }
  const fs::path file = folder_ / (EntryName(variant) + ".cpp");
  WriteText(file, fmt::format("{}{}{}#include \"ksan/operator/kernel_prologue.h\"\n"
                              "#include \"kernel_tiling/kernel_tiling.h\"\n{}#include \"{}\"\n"
                              "#include \"ksan/operator/kernel_entry.h\"\n",
                              TypeMacros(variant.combination), EntryMacros(variant),
                              Define("KSAN_TILING_STRUCT", tiling_struct), structs.definitions,
                              source_.string()));
  fs::path object = fs::path(file).replace_extension(".o");
  RunCompiler(file, {"-c", "-o", object, "-MD", "-MT", "kernel"});
  return object;
}

const KsanKernel& KernelBuilder::Load(const Variant& variant) const {
  const fs::path object = Compile(variant);
  const fs::path finder = fs::path(object).replace_extension(".c");
  const fs::path library = fs::path(object).replace_extension(".so");
  WriteText(finder, fmt::format("extern const char code __asm__(\"{}.device_code\");\n"
                                "const void* const ksan_kernel = &code;\n",
                                EntryName(variant)));
  RunTool(
      {Installed("bin/ksan-cc"), "-shared", "-Wl,--no-undefined", "-o", library, finder, object},
      "link the kernel of " + op_.name);
  return **static_cast<const KsanKernel* const*>(LoadSymbol(library, "ksan_kernel"));
}

}  // namespace ksan::op
