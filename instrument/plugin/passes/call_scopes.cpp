// Brackets the body of an API function with ksan_call_enter and ksan_call_leave.
#include <llvm/IR/DebugInfoMetadata.h>

#include "instrument/plugin/annotations.h"
#include "instrument/plugin/passes/passes.h"
#include "instrument/plugin/settings.h"

namespace ksan::plugin {
namespace {

// The address of a KsanLocalTensor or KsanGlobalTensor. For the vendor's, one is made.
llvm::Value* ViewOf(llvm::IRBuilder<>& builder, llvm::Value* object,
                    llvm::ArrayRef<uint64_t> tensor) {
  const auto field = [&](size_t i) {
    return builder.CreatePtrAdd(object, builder.getInt64(tensor[i]));
  };
  if (tensor[0] == annotation::kLocal || tensor[0] == annotation::kGlobal) {
    return field(1);
  }
  const bool is_global = tensor[0] == annotation::kVendorGlobal;
  llvm::Function& function = *builder.GetInsertBlock()->getParent();
  llvm::Value* view =
      llvm::IRBuilder<>(&function.front().front())
          .CreateAlloca(llvm::ArrayType::get(builder.getInt64Ty(), sizeof(KsanGlobalTensor) / 8));
  CallRuntime(builder, is_global ? "ksan_view_global" : "ksan_view_local", builder.getVoidTy(),
              {view, builder.CreateLoad(builder.getIntNTy(is_global ? 64 : 32), field(1)),
               builder.CreateLoad(builder.getInt64Ty(), field(2))});
  return view;
}

}  // namespace

void BracketApiCall(llvm::Function& function, const Note& call) {
  if (function.isDeclaration()) {
    return;
  }
  std::vector<Note> parameters = ParameterNotes(function);
  std::erase_if(parameters, [](const Note& note) {
    return note.name != annotation::kTensorsInside && note.name != annotation::kTensorsBehind;
  });
  llvm::IRBuilder<> builder(parameters.empty() ? &*function.front().getFirstNonPHIOrDbgOrAlloca()
                                               : parameters.back().marker);
  if (llvm::DISubprogram* scope = function.getSubprogram()) {
    builder.SetCurrentDebugLocation(
        llvm::DILocation::get(function.getContext(), scope->getLine(), 0, scope));
  }

  std::vector<llvm::Value*> operands;
  uint32_t global_operands = 0;
  const auto add_tensors = [&](llvm::Value* object, const std::vector<uint64_t>& tensors) {
    for (size_t i = 0; i < tensors.size() && operands.size() < KSAN_MAX_CALL_OPERANDS; i += 3) {
      const bool is_global =
          tensors[i] == annotation::kGlobal || tensors[i] == annotation::kVendorGlobal;
      global_operands |= uint32_t{is_global} << operands.size();
      operands.push_back(ViewOf(builder, object, llvm::ArrayRef(tensors).slice(i, 3)));
    }
  };
  if (!call.arguments.empty()) {
    add_tensors(function.getArg(function.hasStructRetAttr() ? 1 : 0), call.arguments);
  }
  for (const Note& parameter : parameters) {
    llvm::Value* object = parameter.marker->getArgOperand(0);
    if (parameter.name == annotation::kTensorsBehind) {
      object = builder.CreateLoad(builder.getPtrTy(), object);
    }
    add_tensors(object, parameter.arguments);
  }

  llvm::Type* array_type = llvm::ArrayType::get(builder.getPtrTy(), operands.size());
  llvm::Value* array = llvm::IRBuilder<>(&function.front().front()).CreateAlloca(array_type);
  for (size_t i = 0; i < operands.size(); ++i) {
    builder.CreateStore(operands[i], builder.CreateConstInBoundsGEP2_64(array_type, array, 0, i));
  }
  llvm::Module& module = *function.getParent();
  llvm::Constant* description = llvm::ConstantStruct::getAnon(
      {Text(module, call.name.substr(annotation::kCall.size())),
       builder.getInt32(CurrentSettings().build_flags), builder.getInt32(operands.size()),
       builder.getInt32(global_operands)});
  CallRuntime(builder, "ksan_call_enter", builder.getVoidTy(),
              {Constant(module, description), array});
  for (llvm::BasicBlock& block : function) {
    if (llvm::isa<llvm::ReturnInst>(block.getTerminator())) {
      builder.SetInsertPoint(block.getTerminator());
      CallRuntime(builder, "ksan_call_leave", builder.getVoidTy(), {});
    }
  }
}

}  // namespace ksan::plugin
