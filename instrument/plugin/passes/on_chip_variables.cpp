#include "instrument/plugin/on_chip_variables.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/ReplaceConstant.h>

#include "instrument/plugin/passes/passes.h"

namespace ksan::plugin {
namespace {

// Each function that uses the variable asks for its address on entry.
void Place(llvm::GlobalVariable& variable, const Note* line) {
  llvm::Module& module = *variable.getParent();
  llvm::Constant* key = Text(module, variable.getName());
  const uint64_t size = module.getDataLayout().getTypeAllocSize(variable.getValueType());
  llvm::convertUsersOfConstantsToInstructions({&variable});
  llvm::DenseMap<llvm::Function*, llvm::Value*> addresses;
  for (llvm::Use& use : llvm::make_early_inc_range(variable.uses())) {
    auto* user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
    if (user == nullptr) {
      continue;
    }
    llvm::Function* function = user->getFunction();
    llvm::Value*& address = addresses[function];
    if (address == nullptr) {
      llvm::IRBuilder<> builder(&function->front().front());
      if (llvm::DISubprogram* scope = function->getSubprogram()) {
        builder.SetCurrentDebugLocation(llvm::DILocation::get(
            module.getContext(), line != nullptr ? line->arguments[0] : scope->getLine(), 0,
            scope));
      }
      address = builder.CreateIntToPtr(
          CallRuntime(builder, "ksan_place_variable", builder.getInt64Ty(),
                      {key, builder.getInt32(variable.getAddressSpace()), builder.getInt64(size)}),
          variable.getType());
    }
    use.set(address);
  }
}

}  // namespace

void PlaceOnChipVariables(llvm::Module& module, const Notes& notes) {
  std::vector<llvm::GlobalVariable*> variables;
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() != 0 && variable.hasInitializer() &&
        variable.getInitializer()->isNullValue()) {
      variables.push_back(&variable);
    }
  }
  // Backwards, so that a function places its variables in the order of their declarations.
  for (llvm::GlobalVariable* variable : llvm::reverse(variables)) {
    Place(*variable, notes.Find(*variable, kDeclaredAtLine));
    variable->removeDeadConstantUsers();
    if (variable->use_empty()) {
      variable->eraseFromParent();
    }
  }
}

}  // namespace ksan::plugin
