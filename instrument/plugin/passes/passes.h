// The plugin's work on the IR.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <string_view>
#include <vector>

namespace ksan::plugin {

// notes.cpp: the annotations of plugin/annotations.h, and what every pass needs.
struct Note {
  std::string name;
  std::vector<uint64_t> arguments;
  // For a parameter: the intrinsic call whose first operand is the parameter's storage.
  llvm::CallInst* marker = nullptr;
};

class Notes {
 public:
  // Takes the annotations out of the module, where they would keep everything alive.
  explicit Notes(llvm::Module& module);
  // The first one whose name starts with `name`, or null.
  const Note* Find(const llvm::GlobalValue& value, std::string_view name) const;

 private:
  llvm::StringMap<std::vector<Note>> by_symbol_;
};

std::vector<Note> ParameterNotes(llvm::Function& function);
void EraseParameterNotes(llvm::Function& function);
// A compile error at the instruction, or at a use of the global.
void Refuse(const llvm::Value& value, const llvm::Twine& message);
std::string SourceName(const llvm::GlobalValue& value);
llvm::CallInst* CallRuntime(llvm::IRBuilder<>& builder, llvm::StringRef name, llvm::Type* result,
                            llvm::ArrayRef<llvm::Value*> arguments);
llvm::GlobalVariable* Constant(llvm::Module& module, llvm::Constant* value);
llvm::Constant* Text(llvm::Module& module, llvm::StringRef text);

// kernels.cpp: the two ends of a launch.
struct Cores {
  uint8_t cube = 0;
  uint8_t vector = 1;
  bool mixed = false;
};
void ReplaceByStub(llvm::Function& kernel);
void EmitDescriptor(llvm::Function& kernel, const std::string& name, bool is_weak, Cores cores);
std::string DescriptorName(const llvm::Function& kernel);

// core_types.cpp: the cores of each kernel, in the same order.
std::vector<Cores> ChooseCores(llvm::Module& module, const std::vector<llvm::Function*>& kernels,
                               const Notes& notes);

// device_code.cpp: leaves the kernels and what they reach, bound to the runtime.
void ExtractDeviceCode(llvm::Module& module, const Notes& notes,
                       llvm::function_ref<void()> remove_unused);

// call_scopes.cpp
void BracketApiCall(llvm::Function& function, const Note& call);

// scalar_accesses.cpp
bool GuardScalarAccesses(llvm::Function& function);
bool DropNeedlessGuards(llvm::Function& function);
bool LowerGuards(llvm::Function& function);

}  // namespace ksan::plugin
