// The vector pass runs first, and finishes every kernel that has no use for cube cores. It lists
// the others in a file, whose presence makes ksan-cc run a cube pass, and that pass finishes them.
#include <fstream>
#include <iomanip>

#include "instrument/plugin/annotations.h"
#include "instrument/plugin/passes/passes.h"
#include "instrument/plugin/settings.h"

namespace ksan::plugin {
namespace {

constexpr Cores kVectorOnly{0, 1, false};
constexpr Cores kCubeOnly{1, 0, false};
constexpr Cores kInferredMix{1, 2, true};

void WritePlan(const std::vector<PlannedKernel>& kernels) {
  std::ofstream file(CurrentSettings().plan_file);
  for (const PlannedKernel& kernel : kernels) {
    const Cores& cores = kernel.needs.cores;
    file << std::quoted(kernel.symbol) << ' ' << std::quoted(kernel.descriptor) << ' '
         << kernel.is_weak << ' ' << cores.cube << ' ' << cores.vector << ' ' << cores.mixed << ' '
         << kernel.needs.declared << ' ' << kernel.has_vector_entry << ' '
         << kernel.awaits_cube_pass << '\n';
  }
  if (!file.flush()) {
    llvm::report_fatal_error(llvm::Twine("cannot write ") + CurrentSettings().plan_file, false);
  }
}

std::vector<PlannedKernel> ReadPlan() {
  std::ifstream file(CurrentSettings().plan_file);
  std::vector<PlannedKernel> kernels;
  PlannedKernel kernel;
  Cores& cores = kernel.needs.cores;
  while (file >> std::quoted(kernel.symbol) >> std::quoted(kernel.descriptor) >> kernel.is_weak >>
         cores.cube >> cores.vector >> cores.mixed >> kernel.needs.declared >>
         kernel.has_vector_entry >> kernel.awaits_cube_pass) {
    kernels.push_back(kernel);
  }
  return kernels;
}

void PlanVectorPass(std::vector<PlannedKernel>& kernels, bool exports_code) {
  const Settings& settings = CurrentSettings();
  const bool can_defer = !settings.plan_file.empty();
  // Code for cube cores may hide behind a test of the core type, and so may a whole kernel.
  const bool may_hide = settings.infers_cores && settings.user_tests_core_type;
  bool needs_cube_pass = (exports_code && settings.infers_cores) || (may_hide && kernels.empty());
  for (PlannedKernel& kernel : kernels) {
    auto& [cores, declared] = kernel.needs;
    const bool is_open = !declared && (may_hide || (settings.infers_cores && cores.cube != 0));
    kernel.awaits_cube_pass = can_defer && (is_open || (declared && cores.cube != 0));
    if (!declared && !kernel.awaits_cube_pass) {
      cores = kVectorOnly;
    }
    kernel.has_vector_entry = !declared || cores.vector != 0;
    if (!kernel.has_vector_entry) {
      kernel.code = nullptr;
    }
    needs_cube_pass |= kernel.awaits_cube_pass;
  }
  if (needs_cube_pass && can_defer) {
    WritePlan(kernels);
  }
}

// `own` is the same kernel as this pass sees it, or null.
void Settle(PlannedKernel& kernel, const PlannedKernel* own) {
  CoreNeeds& needs = kernel.needs;
  if (!needs.declared && own != nullptr && own->needs.declared) {
    needs = own->needs;
  } else if (!needs.declared && (own == nullptr || own->needs.cores.cube == 0)) {
    needs.cores = kVectorOnly;
  } else if (!needs.declared) {
    needs.cores = needs.cores.vector != 0 ? kInferredMix : kCubeOnly;
  }
  kernel.code = own != nullptr && needs.cores.cube != 0 ? own->code : nullptr;
}

void PlanCubePass(std::vector<PlannedKernel>& kernels) {
  std::vector<PlannedKernel> planned = ReadPlan();
  for (PlannedKernel& kernel : planned) {
    const auto own = std::ranges::find(kernels, kernel.descriptor, &PlannedKernel::descriptor);
    Settle(kernel, own != kernels.end() ? &*own : nullptr);
    if (own != kernels.end()) {
      kernels.erase(own);
    }
  }
  std::erase_if(planned, [](const PlannedKernel& kernel) { return !kernel.awaits_cube_pass; });
  // No vector pass saw these.
  for (PlannedKernel& kernel : kernels) {
    if (!kernel.needs.declared) {
      kernel.needs.cores = kCubeOnly;
    } else if (kernel.needs.cores.vector != 0 && !CurrentSettings().plan_file.empty()) {
      Refuse(kernel.code->front().front(), "kernel " + SourceName(*kernel.code) +
                                               " declares vector cores, but is compiled for "
                                               "cube cores alone");
    }
  }
  llvm::append_range(kernels, planned);
}

}  // namespace

std::vector<PlannedKernel> ListKernels(llvm::Module& module, const Notes& notes) {
  std::vector<PlannedKernel> kernels;
  for (llvm::Function& function : module) {
    if (!function.isDeclaration() && notes.Find(function, annotation::kKernel) != nullptr) {
      kernels.push_back({.symbol = function.getName().str(),
                         .descriptor = DescriptorName(function),
                         .is_weak = function.isWeakForLinker(),
                         .code = &function});
    }
  }
  return kernels;
}

void PlanKernels(std::vector<PlannedKernel>& kernels, const Notes& notes, bool exports_code) {
  for (PlannedKernel& kernel : kernels) {
    kernel.needs = FindCoreNeeds(*kernel.code, notes);
  }
  if (CurrentSettings().side == Side::kVector) {
    PlanVectorPass(kernels, exports_code);
  } else {
    PlanCubePass(kernels);
  }
}

}  // namespace ksan::plugin
