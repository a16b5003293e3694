// A kernel that declares no type runs on vector cores, unless it has code for cube cores. That
// code is invisible to the vector pass, so when the source tests the core type, the vector pass
// lists the places where each such kernel acts, and a cube pass looks for any other place.
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <fstream>
#include <set>

#include "instrument/plugin/annotations.h"
#include "instrument/plugin/passes/passes.h"
#include "instrument/plugin/settings.h"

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
    const Cores cores{static_cast<uint8_t>(note->arguments[0]),
                      static_cast<uint8_t>(note->arguments[1]), note->arguments[2] != 0};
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

// Names a call or a store in the user's code; empty for anything else.
std::string SiteOf(const llvm::Function& kernel, const llvm::Instruction& instruction) {
  const llvm::DILocation* place = instruction.getDebugLoc().get();
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  const bool is_bookkeeping =
      llvm::isa<llvm::IntrinsicInst>(instruction) && !llvm::isa<llvm::MemIntrinsic>(instruction);
  if (place == nullptr || (call == nullptr && !instruction.mayWriteToMemory()) || is_bookkeeping ||
      place->getFilename().starts_with(KSAN_SDK_IN_DEBUG_INFO)) {
    return "";
  }
  // A local is no effect of the kernel, and the passes put the stores of temporaries at other
  // columns.
  if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
      store != nullptr && llvm::isa<llvm::AllocaInst>(store->getPointerOperand())) {
    return "";
  }
  const llvm::StringRef callee = call != nullptr ? call->getCalledOperand()->getName() : "";
  // Destructors run at whichever exit the core takes.
  if (callee.ends_with("D1Ev") || callee.ends_with("D2Ev")) {
    return "";
  }
  return (kernel.getName() + " " + place->getFilename() + ":" + llvm::Twine(place->getLine()) +
          ":" + llvm::Twine(place->getColumn()) + " " + callee)
      .str();
}

void RecordSites(llvm::Function& kernel) {
  std::ofstream file(CurrentSettings().sites_file, std::ios::app);
  for (const llvm::Instruction* instruction : ReachableInstructions(kernel)) {
    if (const std::string site = SiteOf(kernel, *instruction); !site.empty()) {
      file << site << '\n';
    }
  }
  if (!file.flush()) {
    kernel.getContext().emitError("cannot write " + CurrentSettings().sites_file);
  }
}

void RefuseCubeSites(llvm::Function& kernel) {
  std::ifstream file(CurrentSettings().sites_file);
  std::set<std::string> vector_sites = {""};
  for (std::string line; std::getline(file, line);) {
    vector_sites.insert(line);
  }
  for (const llvm::Instruction* instruction : ReachableInstructions(kernel)) {
    if (!vector_sites.contains(SiteOf(kernel, *instruction))) {
      Refuse(*instruction, "ksan does not model cube cores, and kernel " + SourceName(kernel) +
                               " runs this on one; if it has no use for them, mark it __vector__");
      return;
    }
  }
}

}  // namespace

std::vector<Cores> ChooseCores(llvm::Module& module, const std::vector<llvm::Function*>& kernels,
                               const Notes& notes) {
  const Settings& settings = CurrentSettings();
  std::vector<Cores> chosen;
  for (llvm::Function* kernel : kernels) {
    const std::optional<Cores> declared = DeclaredCores(*kernel, notes);
    if (!declared && settings.side == Side::kCubeProbe) {
      RefuseCubeSites(*kernel);
    } else if (!declared && settings.user_tests_core_type) {
      RecordSites(*kernel);
    }
    chosen.push_back(declared.value_or(Cores{}));
  }
  if (llvm::Function* marker = module.getFunction(kTypeMarker)) {
    for (llvm::User* call : llvm::make_early_inc_range(marker->users())) {
      llvm::cast<llvm::Instruction>(call)->eraseFromParent();
    }
  }
  return chosen;
}

}  // namespace ksan::plugin
