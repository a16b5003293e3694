#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "instrument/plugin/passes/passes.h"

namespace ksan::plugin {
namespace {

// An entry of the module's table and the intrinsic have the same operands.
Note ReadNote(const llvm::User& entry) {
  constexpr unsigned kName = 1;
  constexpr unsigned kArguments = 4;
  llvm::StringRef name;
  llvm::getConstantStringInfo(entry.getOperand(kName), name);
  Note note{name.str()};
  if (const auto* arguments = llvm::dyn_cast<llvm::GlobalVariable>(entry.getOperand(kArguments))) {
    for (unsigned i = 0; i < arguments->getValueType()->getStructNumElements(); ++i) {
      const llvm::Constant* argument = arguments->getInitializer()->getAggregateElement(i);
      if (const auto* number = llvm::dyn_cast<llvm::ConstantInt>(argument)) {
        note.arguments.push_back(number->getZExtValue());
      }
    }
  }
  return note;
}

const llvm::Instruction* FindUse(const llvm::Value& value,
                                 llvm::SmallPtrSetImpl<const llvm::Value*>& seen) {
  if (const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&value)) {
    return instruction;
  }
  for (const llvm::User* user : value.users()) {
    if (const auto* use = seen.insert(user).second ? FindUse(*user, seen) : nullptr) {
      return use;
    }
  }
  return nullptr;
}

}  // namespace

Notes::Notes(llvm::Module& module) {
  llvm::GlobalVariable* table = module.getNamedGlobal("llvm.global.annotations");
  if (table == nullptr) {
    return;
  }
  for (const llvm::Value* operand : table->getInitializer()->operand_values()) {
    const auto& entry = *llvm::cast<llvm::User>(operand);
    by_symbol_[entry.getOperand(0)->stripPointerCasts()->getName()].push_back(ReadNote(entry));
  }
  table->eraseFromParent();
}

const Note* Notes::Find(const llvm::GlobalValue& value, std::string_view name) const {
  const auto found = by_symbol_.find(value.getName());
  if (found != by_symbol_.end()) {
    for (const Note& note : found->second) {
      if (note.name.starts_with(name)) {
        return &note;
      }
    }
  }
  return nullptr;
}

std::vector<Note> ParameterNotes(llvm::Function& function) {
  std::vector<Note> notes;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (call != nullptr && call->getIntrinsicID() == llvm::Intrinsic::var_annotation) {
      notes.push_back(ReadNote(*call));
      notes.back().marker = call;
    }
  }
  return notes;
}

void EraseParameterNotes(llvm::Function& function) {
  for (const Note& note : ParameterNotes(function)) {
    note.marker->eraseFromParent();
  }
}

void Refuse(const llvm::Value& value, const llvm::Twine& message) {
  llvm::SmallPtrSet<const llvm::Value*, 8> seen;
  if (const llvm::Instruction* use = FindUse(value, seen)) {
    value.getContext().diagnose(
        llvm::DiagnosticInfoUnsupported(*use->getFunction(), message, use->getDebugLoc()));
  } else {
    value.getContext().emitError(message);
  }
}

bool IsInUserCode(const llvm::Instruction& instruction) {
  const llvm::DILocation* place = instruction.getDebugLoc().get();
  return place != nullptr && !place->getFilename().starts_with(KSAN_SDK_IN_DEBUG_INFO);
}

std::string SourceName(const llvm::GlobalValue& value) {
  return "'" + llvm::demangle(value.getName()) + "'";
}

llvm::CallInst* CallRuntime(llvm::IRBuilder<>& builder, llvm::StringRef name, llvm::Type* result,
                            llvm::ArrayRef<llvm::Value*> arguments) {
  llvm::SmallVector<llvm::Type*> parameters;
  for (const llvm::Value* argument : arguments) {
    parameters.push_back(argument->getType());
  }
  llvm::Module& module = *builder.GetInsertBlock()->getModule();
  llvm::CallInst* call = builder.CreateCall(
      module.getOrInsertFunction(name, llvm::FunctionType::get(result, parameters, false)),
      arguments);
  call->setCannotMerge();
  return call;
}

llvm::GlobalVariable* Constant(llvm::Module& module, llvm::Constant* value) {
  return new llvm::GlobalVariable(module, value->getType(), /*isConstant=*/true,
                                  llvm::GlobalValue::PrivateLinkage, value, "ksan.constant");
}

llvm::Constant* Text(llvm::Module& module, llvm::StringRef text) {
  return Constant(module, llvm::ConstantDataArray::getString(module.getContext(), text));
}

}  // namespace ksan::plugin
