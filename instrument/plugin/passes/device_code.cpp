// Turns the whole translation unit into a module of device code alone.
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "instrument/plugin/annotations.h"
#include "instrument/plugin/on_chip_variables.h"
#include "instrument/plugin/passes/coverage.h"
#include "instrument/plugin/passes/initialisers.h"
#include "instrument/plugin/passes/passes.h"
#include "instrument/plugin/settings.h"

namespace ksan::plugin {
namespace {

// String literals apart.
bool RefersToSymbols(const llvm::Value* value) {
  if (const auto* global = llvm::dyn_cast<llvm::GlobalValue>(value)) {
    return !global->hasPrivateLinkage();
  }
  const auto* constant = llvm::dyn_cast<llvm::Constant>(value);
  return constant == nullptr || llvm::any_of(constant->operand_values(), RefersToSymbols);
}

// Nothing marks a variable as the device's, so any plain one may be used by another file.
bool IsSharedBetweenFiles(const llvm::GlobalValue& value, const Notes& notes) {
  if (!CurrentSettings().relocatable || value.hasLocalLinkage()) {
    return false;
  }
  if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&value)) {
    return !IsProfileName(*variable) && !RefersToSymbols(variable->getInitializer()) &&
           notes.Find(value, annotation::kDynamicInitialiser) == nullptr;
  }
  return notes.Find(value, annotation::kDevice) != nullptr && !value.isDiscardableIfUnused();
}

// What an entry may call. It stays external, and so alive, until the entries are made.
bool IsRoot(const llvm::GlobalValue& value, const Notes& notes) {
  return notes.Find(value, annotation::kKernel) != nullptr ||
         notes.Find(value, annotation::kClearsWorkspace) != nullptr;
}

void HideHostCode(llvm::Module& module, const Notes& notes) {
  module.setModuleInlineAsm("");
  for (llvm::GlobalVariable& list : llvm::make_early_inc_range(module.globals())) {
    if (list.hasAppendingLinkage()) {
      list.eraseFromParent();
    }
  }
  for (llvm::GlobalValue& value : module.global_values()) {
    if (auto* object = llvm::dyn_cast<llvm::GlobalObject>(&value)) {
      object->setComdat(nullptr);
    }
    if (value.hasAvailableExternallyLinkage() && llvm::isa<llvm::Function>(value)) {
      // Such a body is seen only when optimising; behaviour must not depend on that.
      llvm::cast<llvm::Function>(value).deleteBody();
    }
    if (value.isDeclaration()) {
      continue;
    }
    if (IsRoot(value, notes)) {
      value.setLinkage(llvm::GlobalValue::ExternalLinkage);
    } else if (!IsSharedBetweenFiles(value, notes) && !value.hasLocalLinkage()) {
      value.setLinkage(llvm::GlobalValue::InternalLinkage);
    }
  }
}

// Kernels have no exceptions, and a launch that the runtime ends runs no destructors.
void RemoveUnwinding(llvm::Function& function) {
  if (!function.hasPersonalityFn()) {
    return;
  }
  for (llvm::BasicBlock& block : function) {
    if (auto* invoke = llvm::dyn_cast<llvm::InvokeInst>(block.getTerminator())) {
      llvm::changeToCall(invoke);
    }
  }
  llvm::EliminateUnreachableBlocks(function);
  function.setPersonalityFn(nullptr);
}

// The message with which the call ends the kernel, or nothing.
std::string TrapMessage(const llvm::CallInst& call) {
  const llvm::StringRef callee = call.getCalledOperand()->getName();
  if (callee == "__assert_fail") {
    llvm::StringRef condition;
    llvm::getConstantStringInfo(call.getArgOperand(0), condition);
    return "assertion failed: " + condition.str();
  }
  if (callee == "abort" || callee == "exit" || callee == "llvm.trap") {
    return (callee == "llvm.trap" ? "__builtin_trap" : callee.str()) + " was called";
  }
  return "";
}

void ReplaceByCycle(llvm::CallInst& call) {
  llvm::IRBuilder<> builder(&call);
  call.replaceAllUsesWith(CallRuntime(builder, "ksan_cycle", builder.getInt64Ty(), {}));
  call.eraseFromParent();
}

void BindCall(llvm::CallInst& call, const Notes& notes) {
  // Two calls that became one would have no line.
  call.setCannotMerge();
  const llvm::StringRef callee = call.getCalledOperand()->getName();
  if (const auto* assembly = llvm::dyn_cast<llvm::InlineAsm>(call.getCalledOperand())) {
    const llvm::StringRef text = llvm::StringRef(assembly->getAsmString()).trim();
    if (text == "MOV $0, SYS_CNT" && call.getType()->isIntegerTy(64)) {
      ReplaceByCycle(call);
    } else if (text == "MOV $0, PC" && call.getType()->isIntegerTy(64)) {
      call.replaceAllUsesWith(llvm::ConstantExpr::getPtrToInt(call.getFunction(), call.getType()));
      call.eraseFromParent();
    } else if (text.equals_insensitive("nop") && call.use_empty()) {
      call.eraseFromParent();
    } else if (!text.empty()) {
      Refuse(call, "ksan does not model inline assembly in kernels");
      call.replaceAllUsesWith(llvm::PoisonValue::get(call.getType()));
      call.eraseFromParent();
    }
  } else if (callee == "clock" && call.getType()->isIntegerTy(64)) {
    ReplaceByCycle(call);
  } else if (const llvm::Function* function = call.getCalledFunction();
             function != nullptr && notes.Find(*function, annotation::kAsksCaller) != nullptr &&
             notes.Find(*function, annotation::kHooked) != nullptr) {
    llvm::IRBuilder<> builder(&call);
    CallRuntime(builder, "ksan_vendor_note_caller", builder.getVoidTy(),
                {builder.getInt32(IsInUserCode(call))});
  } else if (callee == "__cxa_throw") {
    Refuse(call, "a kernel cannot throw an exception");
  } else if (callee == "printf") {
    call.setCalledFunction(
        call.getModule()->getOrInsertFunction("ksan_printf", call.getFunctionType()));
  } else if (const std::string message = TrapMessage(call); !message.empty()) {
    llvm::IRBuilder<> builder(&call);
    CallRuntime(builder, "ksan_trap", builder.getVoidTy(), {Text(*call.getModule(), message)});
    call.eraseFromParent();
  }
}

// Gives each function that uses the variable an address of its own for it, made on entry.
void Relocate(llvm::GlobalVariable& variable,
              llvm::function_ref<llvm::Value*(llvm::IRBuilder<>&)> make_address) {
  llvm::convertUsersOfConstantsToInstructions({&variable});
  llvm::MapVector<llvm::Function*, std::vector<llvm::Use*>> uses;
  for (llvm::Use& use : variable.uses()) {
    if (auto* instruction = llvm::dyn_cast<llvm::Instruction>(use.getUser())) {
      uses[instruction->getFunction()].push_back(&use);
    }
  }
  for (const auto& [function, list] : uses) {
    llvm::IRBuilder<> builder(&function->front().front());
    llvm::Value* address = make_address(builder);
    for (llvm::Use* use : list) {
      use->set(address);
    }
  }
}

void BindVariable(llvm::GlobalVariable& variable, const Notes& notes) {
  const llvm::StringRef name = variable.getName();
  if (variable.getAddressSpace() != 0) {
    Refuse(variable, "ksan does not model variables in on-chip memory: " + SourceName(variable));
  } else if (variable.isThreadLocal()) {
    Refuse(variable, "cores are not threads; make " + SourceName(variable) + " __BLOCK_LOCAL__");
  } else if (variable.isExternallyInitialized()) {
    Refuse(variable, "device code uses " + SourceName(variable) +
                         ", whose initialiser is not constant and runs on the host alone");
  } else if (variable.isDeclaration() && (name == "block_idx" || name == "block_num")) {
    Relocate(variable, [name](llvm::IRBuilder<>& builder) {
      llvm::Value* copy = builder.CreateAlloca(builder.getInt64Ty());
      const char* reader = name == "block_idx" ? "ksan_block_index" : "ksan_block_count";
      builder.CreateStore(CallRuntime(builder, reader, builder.getInt64Ty(), {}), copy);
      return copy;
    });
  } else if (notes.Find(variable, annotation::kBlockLocal) != nullptr) {
    if (variable.hasInitializer() && !variable.getInitializer()->isNullValue()) {
      Refuse(variable, "ksan does not model block-local variables that do not start as zero: " +
                           SourceName(variable));
    }
    const uint64_t size = variable.getDataLayout().getTypeAllocSize(variable.getValueType());
    Relocate(variable, [&variable, size](llvm::IRBuilder<>& builder) {
      return CallRuntime(builder, "ksan_block_local", builder.getPtrTy(),
                         {&variable, builder.getInt64(size)});
    });
  }
}

// Whether a declaration stands for device code or data in another file, and not for a library's.
// A host function in another file counts too: it would run unchecked.
bool IsImported(const llvm::GlobalValue& value, const Notes& notes) {
  if (notes.Find(value, annotation::kDevice) != nullptr) {
    return !value.getName().starts_with("ksan_");
  }
  for (const char* prefix : {"ksan_", "llvm.", "__", "_ZT", "_ZSt", "_ZNSt", "_ZNKSt"}) {
    if (value.getName().starts_with(prefix)) {
      return false;
    }
  }
  static const llvm::TargetLibraryInfoImpl kLibrary;
  llvm::LibFunc known{};
  return !llvm::isa<llvm::Function>(value) || !kLibrary.getLibFunc(value.getName(), known);
}

void SeparateSymbols(llvm::Module& module, const Notes& notes) {
  for (llvm::GlobalValue& value : module.global_values()) {
    value.removeDeadConstantUsers();
    if (JoinsPasses(value)) {
      continue;
    }
    if (value.isDeclaration() ? value.use_empty() || !IsImported(value, notes)
                              : value.hasLocalLinkage()) {
      continue;
    }
    if (!CurrentSettings().relocatable) {
      Refuse(value, "device code uses " + SourceName(value) +
                        ", which this file does not define; to link device code, compile with -dc");
    }
    value.setName(value.getName() + PassSuffix());
    value.setVisibility(llvm::GlobalValue::HiddenVisibility);
  }
}

void RegisterGlobals(llvm::Module& module) {
  llvm::IRBuilder<> builder(module.getContext());
  std::vector<llvm::Constant*> rows;
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (!variable.isDeclaration() && !IsProfileName(variable)) {
      const uint64_t size = module.getDataLayout().getTypeAllocSize(variable.getValueType());
      rows.push_back(llvm::ConstantStruct::getAnon({&variable, builder.getInt64(size)}));
    }
  }
  if (rows.empty()) {
    return;
  }
  llvm::Constant* table = Constant(
      module,
      llvm::ConstantArray::get(llvm::ArrayType::get(rows[0]->getType(), rows.size()), rows));
  const auto caller_of = [&](llvm::StringRef name) {
    auto* caller =
        llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), false),
                               llvm::GlobalValue::InternalLinkage, name + ".caller", module);
    builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", caller));
    CallRuntime(builder, name, builder.getVoidTy(), {table, builder.getInt64(rows.size())});
    builder.CreateRetVoid();
    return caller;
  };
  // Around the user's own static constructors and destructors, which may launch kernels.
  constexpr int kPriority = 1;
  llvm::appendToGlobalCtors(module, caller_of("ksan_register_globals"), kPriority);
  llvm::appendToGlobalDtors(module, caller_of("ksan_unregister_globals"), kPriority);
}

void BindFunction(llvm::Function& function, const Notes& notes) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
      BindCall(*call, notes);
    }
  }
  if (const Note* call = notes.Find(function, annotation::kCall)) {
    BracketApiCall(function, *call);
  }
  BindTileCall(function, notes);
  EraseParameterNotes(function);
}

bool ExportsCode(const llvm::Module& module, const Notes& notes) {
  return llvm::any_of(module.global_values(), [&notes](const llvm::GlobalValue& value) {
    return !value.isDeclaration() && !value.hasLocalLinkage() && !IsRoot(value, notes);
  });
}

void EmitKernels(llvm::Module& module, const std::vector<PlannedKernel>& kernels,
                 const Notes& notes) {
  llvm::Function* clear_workspace = nullptr;
  for (llvm::Function& function : module) {
    if (!function.isDeclaration() && IsRoot(function, notes)) {
      function.setLinkage(llvm::GlobalValue::InternalLinkage);
      if (notes.Find(function, annotation::kClearsWorkspace) != nullptr) {
        clear_workspace = &function;
      }
    }
  }
  for (const PlannedKernel& kernel : kernels) {
    EmitKernel(module, kernel, clear_workspace);
  }
}

}  // namespace

llvm::StringRef PassSuffix() { return CurrentSettings().side == Side::kCube ? ".aic" : ".aiv"; }

void ExtractDeviceCode(llvm::Module& module, const Notes& notes,
                       llvm::function_ref<void()> remove_unused) {
  for (llvm::Function& function : module) {
    RemoveUnwinding(function);
  }
  std::vector<PlannedKernel> kernels = ListKernels(module, notes);
  HideHostCode(module, notes);
  FoldInitialisers(module, notes);
  remove_unused();
  PlanKernels(kernels, notes, ExportsCode(module, notes));
  EraseTypeDeclarations(module);
  EmitKernels(module, kernels, notes);
  remove_unused();
  PlaceOnChipVariables(module, notes);
  for (llvm::GlobalVariable& variable : module.globals()) {
    BindVariable(variable, notes);
  }
  for (llvm::Function& function : module) {
    BindFunction(function, notes);
  }
  SeparateSymbols(module, notes);
  remove_unused();
  RegisterGlobals(module);
}

}  // namespace ksan::plugin
