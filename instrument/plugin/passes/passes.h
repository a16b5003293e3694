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
bool IsInUserCode(const llvm::Instruction& instruction);
std::string SourceName(const llvm::GlobalValue& value);
llvm::CallInst* CallRuntime(llvm::IRBuilder<>& builder, llvm::StringRef name, llvm::Type* result,
                            llvm::ArrayRef<llvm::Value*> arguments);
llvm::GlobalVariable* Constant(llvm::Module& module, llvm::Constant* value);
llvm::Constant* Text(llvm::Module& module, llvm::StringRef text);

// core_types.cpp
struct Cores {
  unsigned cube = 0;
  unsigned vector = 0;
  bool mixed = false;
};
// What a kernel's source declares, or else what this pass finds it to use.
struct CoreNeeds {
  Cores cores;
  bool declared = false;
};
CoreNeeds FindCoreNeeds(llvm::Function& kernel, const Notes& notes);
void EraseTypeDeclarations(llvm::Module& module);

// kernel_plan.cpp: which kernels this pass compiles, and which of them it describes.
struct PlannedKernel {
  std::string symbol;
  std::string descriptor;
  bool is_weak = false;
  CoreNeeds needs;
  bool has_vector_entry = false;
  // The cube pass has the last word on the kernel, and emits its descriptor.
  bool awaits_cube_pass = false;
  llvm::Function* code = nullptr;  // Null if this pass has no part in the kernel.
};
std::vector<PlannedKernel> ListKernels(llvm::Module& module, const Notes& notes);
void PlanKernels(std::vector<PlannedKernel>& kernels, const Notes& notes, bool exports_code);

// kernels.cpp: the two ends of a launch.
void ReplaceByStub(llvm::Function& kernel);
// `clear_workspace` may be null.
void EmitKernel(llvm::Module& module, const PlannedKernel& kernel, llvm::Function* clear_workspace);
std::string DescriptorName(const llvm::Function& kernel);
// Whether it is a descriptor or an entry, by which the passes' objects refer to each other.
bool JoinsPasses(const llvm::GlobalValue& value);

// device_code.cpp: leaves the kernels and what they reach, bound to the runtime.
void ExtractDeviceCode(llvm::Module& module, const Notes& notes,
                       llvm::function_ref<void()> remove_unused);
// Keeps a device pass's names apart from those of the other passes.
llvm::StringRef PassSuffix();

// call_scopes.cpp
void BracketApiCall(llvm::Function& function, const Note& call);

// element_calls.cpp
bool JoinElementCalls(llvm::Function& function);

// tile_calls.cpp
void BindTileCall(llvm::Function& function, const Notes& notes);

// scalar_accesses.cpp
bool GuardScalarAccesses(llvm::Function& function);
bool DropNeedlessGuards(llvm::Function& function);
bool LowerGuards(llvm::Function& function);

}  // namespace ksan::plugin
