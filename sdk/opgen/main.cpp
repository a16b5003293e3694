// ksan-opgen: stands in for msopgen, and does the work behind the npu_op_* CMake functions.
#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "sdk/opbuild/host_library.h"
#include "sdk/operator/error.h"
#include "sdk/opgen/aclnn_writer.h"
#include "sdk/opgen/kernel_library.h"
#include "sdk/opgen/project.h"

namespace ksan::opgen {
namespace {

constexpr int kFailure = 1;
constexpr int kBadUsage = 2;

struct GenFlags {
  std::string input;
  std::vector<std::string> compute_units;
  std::string framework = "tf";
  std::string language;
  std::string output = ".";
  std::string op;
  int mode = 0;
};

std::vector<std::string> Families(const std::vector<std::string>& compute_units) {
  constexpr std::string_view kPrefix = "ai_core-";
  std::vector<std::string> families;
  for (const std::string& unit : compute_units) {
    const std::string family =
        unit.starts_with(kPrefix) ? op::FamilyOf(unit.substr(kPrefix.size())) : "";
    if (family.empty()) {
      fmt::print(stderr, "ksan-opgen: ksan does not model the compute unit '{}'\n", unit);
    } else if (std::ranges::count(families, family) == 0) {
      families.push_back(family);
    }
  }
  if (families.empty()) {
    throw CLI::ValidationError("-c", "name an Atlas A2 or A3 chip, such as ai_core-ascend910b");
  }
  return families;
}

void Generate(const GenFlags& flags) {
  if (flags.language != "cpp" && (!flags.language.empty() || flags.framework != "aclnn")) {
    throw CLI::ValidationError("-lan", "ksan does not model TBE or TIK operators; pass -lan cpp");
  }
  ProjectRequest request{.families = Families(flags.compute_units),
                         .folder = flags.output.empty() ? "." : flags.output,
                         .extends = flags.mode == 1};
  std::vector<std::string> names;
  for (Prototype& prototype : ReadPrototypes(flags.input)) {
    names.push_back(prototype.name);
    if (flags.op.empty() || flags.op == prototype.name) {
      request.operators.push_back(std::move(prototype));
    }
  }
  if (request.operators.empty()) {
    throw CLI::ValidationError("-op", fmt::format("'{}' describes {}, and no {}", flags.input,
                                                  fmt::join(names, ", "), flags.op));
  }
  WriteProject(request);
  for (const Prototype& prototype : request.operators) {
    fmt::print("Wrote {} to '{}'\n", prototype.name, request.folder.string());
  }
}

void AddGen(CLI::App& app, GenFlags& flags) {
  CLI::App* gen = app.add_subcommand("gen", "Write an operator project from its JSON description");
  gen->add_option("-i,--input", flags.input, "The JSON file")->required();
  gen->add_option("-c,--compute_unit", flags.compute_units, "Such as ai_core-ascend910b")
      ->required()
      ->delimiter(',');
  gen->add_option("--language", flags.language, "Or -lan. It must be cpp")
      ->transform([](const std::string& name) { return CLI::detail::to_lower(name); });
  gen->add_option("--output", flags.output, "Or -out. The project's folder [.]");
  gen->add_option("--operator", flags.op, "Or -op. One operator of the file [all]");
  gen->add_option("-m,--mode", flags.mode, "0 starts a project, and 1 adds to one [0]")
      ->check(CLI::IsMember({0, 1}));
  gen->add_option("-f,--framework", flags.framework, "No plugin is written for any of them")
      ->transform(
          CLI::IsMember({"aclnn", "tf", "tensorflow", "pytorch", "onnx"}, CLI::ignore_case));
  gen->callback([&flags] { Generate(flags); });
}

// Only the CMake functions run these, so the help leaves them out.
void AddBuildSteps(CLI::App& app, KernelLibraryRequest& request) {
  CLI::App* aclnn = app.add_subcommand("aclnn")->group("");
  CLI::App* kernels = app.add_subcommand("kernels")->group("");
  for (CLI::App* step : {aclnn, kernels}) {
    step->add_option("--host", request.host_library)->required();
    step->add_option("--soc", request.soc)->required();
    step->add_option("--into", request.folder)->required();
  }
  kernels->add_option("--sources", request.source_base)->required();
  kernels->add_option("--rules", request.rules)->required();
  kernels->add_option("--linker", request.linker)->required();
  kernels->add_option("--needs-config", request.needs_config);
  kernels->callback([&request] { BuildKernelLibrary(request); });
  aclnn->callback([&request] {
    const op::Registry& registry = op::LoadHostLibrary(request.host_library);
    for (const std::string& name : op::OperatorNames(registry)) {
      WriteAclnn(op::FindOperator(registry, name, request.soc), request.soc, request.folder);
    }
  });
}

// CLI11 takes them in reverse, and knows no long name after one dash.
std::vector<std::string> Arguments(int count, char** words) {
  const std::map<std::string, std::string> long_names = {
      {"-lan", "--language"}, {"-out", "--output"}, {"-op", "--operator"}};
  std::vector<std::string> arguments;
  for (int i = count - 1; i > 0; --i) {
    const std::string word = words[i];
    const std::string name = word.substr(0, word.find('='));
    arguments.push_back(long_names.contains(name) ? long_names.at(name) + word.substr(name.size())
                                                  : word);
  }
  return arguments;
}

int Run(int count, char** words) {
  CLI::App app("ksan's operator project generator, which stands in for msopgen.", "ksan-opgen");
  app.set_version_flag("-V,--version", "ksan-opgen (ksan) " KSAN_VERSION);
  GenFlags flags;
  KernelLibraryRequest request;
  AddGen(app, flags);
  AddBuildSteps(app, request);
  for (const char* name : {"compile", "sim"}) {
    app.add_subcommand(name)->group("")->allow_extras()->callback([name] {
      throw CLI::ValidationError(fmt::format("ksan does not model msopgen {}", name));
    });
  }
  app.require_subcommand(1);
  try {
    app.parse(Arguments(count, words));
    return 0;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadUsage;
  } catch (const std::exception& error) {
    fmt::print(stderr, "ksan-opgen: error: {}\n", error.what());
    return kFailure;
  }
}

}  // namespace
}  // namespace ksan::opgen

int main(int count, char** words) { return ksan::opgen::Run(count, words); }
