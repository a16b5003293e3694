// Places the plugin's passes in LLVM's pipeline.
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/Scalar/SROA.h>

#include "instrument/plugin/annotations.h"
#include "instrument/plugin/passes/coverage.h"
#include "instrument/plugin/passes/divisions.h"
#include "instrument/plugin/passes/passes.h"
#include "instrument/plugin/settings.h"

namespace ksan::plugin {
namespace {

using llvm::OptimizationLevel;
using llvm::PreservedAnalyses;

void PrepareHostCode(llvm::Module& module, const Notes& notes) {
  for (llvm::Function& function : module) {
    if (notes.Find(function, annotation::kKernel) != nullptr) {
      if (!function.isDeclaration()) {
        ReplaceByStub(function);
      }
    } else if (function.isDeclaration() && !function.use_empty() &&
               notes.Find(function, annotation::kDevice) != nullptr &&
               notes.Find(function, annotation::kHost) == nullptr) {
      Refuse(function, "host code cannot call the __aicore__ function " + SourceName(function));
    }
  }
}

struct SplitSides : llvm::PassInfoMixin<SplitSides> {
  static bool isRequired() { return true; }

  static PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& analyses) {
    const auto remove_unused = [&] { llvm::GlobalDCEPass().run(module, analyses); };
    const Notes notes(module);
    const CoverageRecords coverage(module, notes);
    if (CurrentSettings().side == Side::kHost) {
      remove_unused();
      PrepareHostCode(module, notes);
    } else {
      ExtractDeviceCode(module, notes, remove_unused);
    }
    coverage.Restore(module);
    return PreservedAnalyses::none();
  }
};

template <bool (*Step)(llvm::Function&)>
struct FunctionStep : llvm::PassInfoMixin<FunctionStep<Step>> {
  static bool isRequired() { return true; }

  static PreservedAnalyses run(llvm::Function& function,
                               llvm::FunctionAnalysisManager& /*unused*/) {
    return Step(function) ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }
};

// An object that moves into registers may reveal that the pointers in it are private too.
llvm::FunctionPassManager FreePrivateObjects() {
  llvm::FunctionPassManager passes;
  passes.addPass(FunctionStep<DropNeedlessGuards>());
  passes.addPass(llvm::SROAPass(llvm::SROAOptions::PreserveCFG));
  passes.addPass(FunctionStep<DropNeedlessGuards>());
  return passes;
}

void Register(llvm::PassBuilder& builder) {
  builder.registerPipelineStartEPCallback(
      [](llvm::ModulePassManager& passes, OptimizationLevel) { passes.addPass(SplitSides()); });
  if (!CurrentSettings().on_device()) {
    return;
  }
  builder.registerPipelineStartEPCallback([](llvm::ModulePassManager& passes, OptimizationLevel) {
    passes.addPass(llvm::createModuleToFunctionPassAdaptor(FunctionStep<DeferDivisionTraps>()));
    passes.addPass(llvm::createModuleToFunctionPassAdaptor(FunctionStep<GuardScalarAccesses>()));
  });
  builder.registerCGSCCOptimizerLateEPCallback(
      [](llvm::CGSCCPassManager& passes, OptimizationLevel) {
        passes.addPass(llvm::createCGSCCToFunctionPassAdaptor(FreePrivateObjects()));
      });
  builder.registerPeepholeEPCallback([](llvm::FunctionPassManager& passes, OptimizationLevel) {
    passes.addPass(FunctionStep<DropNeedlessGuards>());
  });
  builder.registerOptimizerLastEPCallback([](llvm::ModulePassManager& passes, OptimizationLevel) {
    passes.addPass(llvm::createModuleToFunctionPassAdaptor(FunctionStep<LowerGuards>()));
    passes.addPass(llvm::createModuleToFunctionPassAdaptor(FunctionStep<JoinElementCalls>()));
  });
}

}  // namespace
}  // namespace ksan::plugin

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "ksan", "", ksan::plugin::Register};
}
