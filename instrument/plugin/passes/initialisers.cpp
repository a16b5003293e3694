#include "instrument/plugin/passes/initialisers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/TargetParser/Triple.h>
#include <llvm/Transforms/Utils/Evaluator.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

#include "instrument/plugin/annotations.h"

namespace ksan::plugin {
namespace {

// A template's variable is marked as initialised by a byte of a word, which the evaluator cannot
// write. The function is host code, and is about to go.
void DropGuardStores(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
    if (store != nullptr && store->getPointerOperand()->getName().starts_with("_ZGV")) {
      instruction.eraseFromParent();
    }
  }
}

// LLVM's evaluator runs no loop, and clang fills the rest of an array with one. The user's own
// loops still count in memory at this stage, and so have no known length.
void UnrollFills(llvm::Function& function, llvm::TargetLibraryInfo& library) {
  constexpr unsigned kMaxElements = 256;
  llvm::DominatorTree dominators(function);
  llvm::LoopInfo loops(dominators);
  llvm::AssumptionCache assumptions(function);
  llvm::ScalarEvolution evolution(function, library, assumptions, dominators, loops);
  const llvm::TargetTransformInfo target(function.getDataLayout());
  llvm::OptimizationRemarkEmitter remarks(&function, nullptr);
  for (llvm::Loop* loop : loops.getLoopsInPreorder()) {
    llvm::UnrollLoopOptions options{};
    options.Count = loop->getNumBlocks() == 1 ? evolution.getSmallConstantTripCount(loop) : 0;
    if (options.Count != 0 && options.Count <= kMaxElements && loop->isLCSSAForm(dominators)) {
      llvm::simplifyLoop(loop, &dominators, &loops, &evolution, &assumptions, nullptr, true);
      llvm::UnrollLoop(loop, options, &loops, &evolution, &dominators, &assumptions, &target,
                       &remarks, /*PreserveLCSSA=*/false);
    }
  }
}

// `unrolled` has the functions that earlier calls have seen.
void UnrollFillsFrom(llvm::Function& root, llvm::SetVector<llvm::Function*>& unrolled,
                     llvm::TargetLibraryInfo& library) {
  size_t next = unrolled.size();
  for (unrolled.insert(&root); next < unrolled.size(); ++next) {
    llvm::Function& function = *unrolled[next];
    UnrollFills(function, library);
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
      if (callee != nullptr && !callee->isDeclaration()) {
        unrolled.insert(callee);
      }
    }
  }
}

// Succeeds if `function` ends, reads nothing that is still unknown, and sets this variable alone.
bool Fold(llvm::GlobalVariable& variable, llvm::Function& function,
          const llvm::TargetLibraryInfo& library) {
  llvm::Evaluator evaluator(function.getDataLayout(), &library);
  llvm::Constant* result = nullptr;
  if (!evaluator.EvaluateFunction(&function, result, llvm::SmallVector<llvm::Constant*, 0>())) {
    return false;
  }
  // Local variables are among them, as globals of no module.
  const auto values = evaluator.getMutatedInitializers();
  if (!values.contains(&variable) || llvm::any_of(values, [&variable](const auto& entry) {
        return entry.first != &variable && entry.first->getParent() != nullptr;
      })) {
    return false;
  }
  variable.setInitializer(values.lookup(&variable));
  return true;
}

}  // namespace

void FoldInitialisers(llvm::Module& module, const Notes& notes) {
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (notes.Find(variable, annotation::kDynamicInitialiser) != nullptr) {
      variable.setExternallyInitialized(true);
    }
  }
  const llvm::TargetLibraryInfoImpl functions{llvm::Triple(module.getTargetTriple())};
  llvm::TargetLibraryInfo library(functions);
  llvm::SetVector<llvm::Function*> unrolled;
  for (llvm::Function& function : module) {
    if (!function.getName().starts_with("__cxx_global_var_init")) {
      continue;
    }
    for (llvm::GlobalVariable& variable : module.globals()) {
      if (variable.isExternallyInitialized() && llvm::any_of(function, [&](const auto& block) {
            return variable.isUsedInBasicBlock(&block);
          })) {
        DropGuardStores(function);
        UnrollFillsFrom(function, unrolled, library);
        variable.setExternallyInitialized(false);
        variable.setExternallyInitialized(!Fold(variable, function, library));
      }
    }
  }
}

}  // namespace ksan::plugin
