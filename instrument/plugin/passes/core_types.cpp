// Finds the cores that a kernel declares, or that its code in this pass has a use for.
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>

#include "instrument/plugin/annotations.h"
#include "instrument/plugin/passes/passes.h"

namespace ksan::plugin {
namespace {

constexpr llvm::StringRef kTypeMarker = "ksan_declare_kernel_type";

// By KernelMetaType. The later values belong to other chips.
constexpr Cores kKernelTypes[] = {{0, 1, false}, {1, 0, false}, {0, 1, true},
                                  {1, 0, true},  {1, 1, true},  {1, 2, true}};

std::vector<llvm::Instruction*> ReachableInstructions(llvm::Function& kernel) {
  llvm::SetVector<llvm::Function*> functions;
  functions.insert(&kernel);
  std::vector<llvm::Instruction*> reached;
  for (size_t i = 0; i < functions.size(); ++i) {
    for (llvm::Instruction& instruction : llvm::instructions(functions[i])) {
      reached.push_back(&instruction);
      for (llvm::Value* operand : instruction.operand_values()) {
        if (auto* function = llvm::dyn_cast<llvm::Function>(operand)) {
          functions.insert(function);
        }
      }
    }
  }
  return reached;
}

std::optional<Cores> DeclaredCores(llvm::Function& kernel, const Notes& notes) {
  const Note* note = notes.Find(kernel, annotation::kCores);
  if (note != nullptr && note->arguments.size() == 3) {
    const Cores cores{static_cast<unsigned>(note->arguments[0]),
                      static_cast<unsigned>(note->arguments[1]), note->arguments[2] != 0};
    if (llvm::none_of(kKernelTypes, [note](Cores known) {
          return known.cube == note->arguments[0] && known.vector == note->arguments[1];
        })) {
      Refuse(kernel.front().front(), "__mix__ takes (1, 0), (0, 1), (1, 1) or (1, 2)");
    }
    return cores;
  }
  std::optional<Cores> widest;
  for (llvm::Instruction* instruction : ReachableInstructions(kernel)) {
    const auto* call = llvm::dyn_cast<llvm::CallInst>(instruction);
    if (call == nullptr || call->getCalledOperand()->getName() != kTypeMarker) {
      continue;
    }
    const auto* type = llvm::dyn_cast<llvm::ConstantInt>(call->getArgOperand(0));
    if (type == nullptr || type->getZExtValue() >= std::size(kKernelTypes)) {
      Refuse(*call, "this is not a constant kernel type that the chip supports");
      continue;
    }
    const Cores cores = kKernelTypes[type->getZExtValue()];
    const Cores other = widest.value_or(cores);
    widest = {std::max(cores.cube, other.cube), std::max(cores.vector, other.vector),
              cores.mixed || other.mixed};
  }
  return widest;
}

bool MultipliesMatrices(llvm::StringRef callee) {
  return (callee.starts_with("ksan_cube_") && callee.contains("mad")) ||
         callee == "ksan_matmul_open" || callee == "ksan_matmul_serve";
}

// A cube kernel's vector pass reaches only bookkeeping, copies and cube instructions.
bool ShowsVectorWork(llvm::StringRef callee) {
  static constexpr llvm::StringRef kNeutral[] = {
      "assert",  "barrier",     "block",    "buffer",  "copy",         "core_",    "cube_",
      "cycle",   "declare",     "dump",     "element", "event",        "flush",    "get_",
      "invalid", "out_of",      "place_",   "print",   "store_atomic", "queue",    "rounded",
      "set_",    "sub",         "tiling",   "trap",    "truncat",      "uncached", "vendor_",
      "view_",   "unsupported", "wait_flag"};
  if (!callee.consume_front("ksan_")) {
    return false;
  }
  if (callee.starts_with("matmul_")) {
    return callee == "matmul_connect";
  }
  return callee.starts_with("elementwise") ||
         llvm::none_of(kNeutral, [callee](auto prefix) { return callee.starts_with(prefix); });
}

Cores UsedCores(llvm::Function& kernel, const Notes& notes) {
  Cores used;
  for (const llvm::Instruction* instruction : ReachableInstructions(kernel)) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(instruction);
    const llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
    if (callee == nullptr) {
      continue;
    }
    const auto asks_for = [&](std::string_view cores) {
      return notes.Find(*callee, cores) != nullptr && IsInUserCode(*call);
    };
    if (MultipliesMatrices(callee->getName()) || asks_for(annotation::kForCube)) {
      used.cube = 1;
    }
    if (ShowsVectorWork(callee->getName()) || asks_for(annotation::kForVector)) {
      used.vector = 1;
    }
  }
  return used;
}

}  // namespace

CoreNeeds FindCoreNeeds(llvm::Function& kernel, const Notes& notes) {
  const std::optional<Cores> declared = DeclaredCores(kernel, notes);
  return {declared ? *declared : UsedCores(kernel, notes), declared.has_value()};
}

void EraseTypeDeclarations(llvm::Module& module) {
  if (llvm::Function* marker = module.getFunction(kTypeMarker)) {
    for (llvm::User* call : llvm::make_early_inc_range(marker->users())) {
      llvm::cast<llvm::Instruction>(call)->eraseFromParent();
    }
  }
}

}  // namespace ksan::plugin
