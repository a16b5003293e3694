// On the host a kernel's symbol is a stub that packs the arguments and launches. The device pass
// defines the KsanKernel that the stub names, with an entry that unpacks them. Both passes lower
// the same declaration for the same target, so they agree on the layout.
#include <llvm/IR/DebugInfoMetadata.h>

#include "instrument/plugin/annotations.h"
#include "instrument/plugin/passes/passes.h"
#include "instrument/plugin/settings.h"
#include "runtime/abi/buffers.h"

namespace ksan::plugin {
namespace {

constexpr const char* kDescriptorSuffix = ".device_code";
constexpr const char* kVectorEntrySuffix = ".vector_entry.";

struct Slot {
  uint64_t offset;
  uint64_t size;
  llvm::Align alignment;
  bool by_address;
};

std::vector<Slot> LayOutArguments(llvm::Function& kernel) {
  const llvm::DataLayout& layout = kernel.getDataLayout();
  const std::vector<Note> notes = ParameterNotes(kernel);
  std::vector<Slot> slots;
  uint64_t end = 0;
  for (llvm::Argument& argument : kernel.args()) {
    const bool by_value = argument.hasByValAttr();
    llvm::Type* type = by_value ? argument.getParamByValType() : argument.getType();
    Slot slot{0, layout.getTypeAllocSize(type),
              by_value ? argument.getParamAlign().valueOrOne() : layout.getABITypeAlign(type),
              by_value};
    for (const Note& note : notes) {
      if (note.name == annotation::kObject && note.marker->getArgOperand(0) == &argument) {
        slot = {0, note.arguments[0], llvm::Align(note.arguments[1]), true};
      }
    }
    slot.offset = llvm::alignTo(end, slot.alignment);
    end = slot.offset + slot.size;
    slots.push_back(slot);
  }
  return slots;
}

// Starts a body that is attributed to the bundled headers, whose frames reports leave out.
void StartHiddenBody(llvm::IRBuilder<>& builder, llvm::Function& function,
                     const llvm::DISubprogram* kernel) {
  llvm::LLVMContext& context = function.getContext();
  builder.SetInsertPoint(llvm::BasicBlock::Create(context, "", &function));
  if (kernel == nullptr) {
    return;
  }
  auto* file = llvm::DIFile::get(context, KSAN_SDK_IN_DEBUG_INFO "/ksan/language.h", "");
  auto* scope = llvm::DISubprogram::getDistinct(
      context, file, kernel->getName(), "", file, 1, kernel->getType(), 1, nullptr, 0, 0,
      llvm::DINode::FlagArtificial, llvm::DISubprogram::SPFlagDefinition, kernel->getUnit());
  function.setSubprogram(scope);
  builder.SetCurrentDebugLocation(llvm::DILocation::get(context, 1, 1, scope));
}

llvm::AllocaInst* AllocateBytes(llvm::IRBuilder<>& builder, uint64_t size, llvm::Align alignment) {
  llvm::AllocaInst* bytes = builder.CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), size));
  bytes->setAlignment(alignment);
  return bytes;
}

// The kernel receives what follows the system's part of the workspace.
llvm::Value* SplitWorkspace(llvm::IRBuilder<>& builder, llvm::Value* whole, llvm::Function* clear) {
  constexpr uint64_t kSystemPart = 16 << 20;
  CallRuntime(builder, "ksan_set_block_pointer", builder.getVoidTy(),
              {builder.getInt32(KSAN_SYSTEM_WORKSPACE), whole});
  if (clear != nullptr) {
    builder.CreateCall(clear, {whole});
  }
  return builder.CreatePtrAdd(whole, builder.getInt64(kSystemPart));
}

bool IsWorkspace(llvm::Argument& parameter) {
  return llvm::any_of(ParameterNotes(*parameter.getParent()), [&parameter](const Note& note) {
    return note.name == annotation::kWorkspace &&
           llvm::any_of(parameter.users(), [&note](const llvm::User* user) {
             const auto* store = llvm::dyn_cast<llvm::StoreInst>(user);
             return store != nullptr && store->getPointerOperand() == note.marker->getArgOperand(0);
           });
  });
}

llvm::Function* EmitEntry(llvm::Function& kernel, llvm::Function* clear_workspace) {
  llvm::IRBuilder<> builder(kernel.getContext());
  auto* entry = llvm::Function::createWithDefaultAttr(
      llvm::FunctionType::get(builder.getVoidTy(), {builder.getPtrTy()}, false),
      llvm::GlobalValue::InternalLinkage, 0, kernel.getName() + ".entry", kernel.getParent());
  entry->addFnAttr("disable-tail-calls", "true");
  StartHiddenBody(builder, *entry, kernel.getSubprogram());
  std::vector<llvm::Value*> arguments;
  const std::vector<Slot> slots = LayOutArguments(kernel);
  for (auto [parameter, slot] : llvm::zip(kernel.args(), slots)) {
    llvm::Value* packed = builder.CreatePtrAdd(entry->getArg(0), builder.getInt64(slot.offset));
    if (slot.by_address) {
      // On the core's stack, where scalar accesses expect private data.
      arguments.push_back(AllocateBytes(builder, slot.size, slot.alignment));
      builder.CreateMemCpy(arguments.back(), slot.alignment, packed, llvm::Align(1), slot.size);
    } else {
      llvm::Value* value = builder.CreateLoad(parameter.getType(), packed);
      arguments.push_back(value->getType()->isPointerTy() && IsWorkspace(parameter)
                              ? SplitWorkspace(builder, value, clear_workspace)
                              : value);
    }
  }
  llvm::CallInst* call = builder.CreateCall(&kernel, arguments);
  call->setAttributes(kernel.getAttributes().removeFnAttributes(kernel.getContext()));
  call->setIsNoInline();
  builder.CreateRetVoid();
  return entry;
}

// The vector pass defines it for a descriptor of the cube pass.
std::string VectorEntryName(const PlannedKernel& kernel) {
  return kernel.symbol + kVectorEntrySuffix + CurrentSettings().unit;
}

void EmitDescriptor(llvm::Module& module, const PlannedKernel& kernel, llvm::Constant* vector_entry,
                    llvm::Constant* cube_entry) {
  const Settings& settings = CurrentSettings();
  llvm::IRBuilder<> builder(module.getContext());
  const Cores& cores = kernel.needs.cores;
  llvm::GlobalVariable* descriptor = Constant(
      module,
      llvm::ConstantStruct::getAnon({builder.getInt32(KSAN_ABI_VERSION),
                                     builder.getInt32(settings.build_flags | KSAN_BUILD_CUBE_ENTRY),
                                     builder.getInt32(settings.arch), builder.getInt8(cores.cube),
                                     builder.getInt8(cores.vector), builder.getInt8(cores.mixed),
                                     Text(module, kernel.symbol), vector_entry, cube_entry}));
  descriptor->setName(kernel.descriptor);
  descriptor->setLinkage(kernel.is_weak ? llvm::GlobalValue::WeakAnyLinkage
                                        : llvm::GlobalValue::ExternalLinkage);
  descriptor->setVisibility(llvm::GlobalValue::HiddenVisibility);
}

}  // namespace

std::string DescriptorName(const llvm::Function& kernel) {
  return kernel.getName().str() + kDescriptorSuffix +
         (kernel.hasLocalLinkage() ? "." + CurrentSettings().unit : "");
}

bool JoinsPasses(const llvm::GlobalValue& value) {
  return value.getName().contains(kDescriptorSuffix) ||
         value.getName().contains(kVectorEntrySuffix);
}

void ReplaceByStub(llvm::Function& kernel) {
  const std::vector<Slot> slots = LayOutArguments(kernel);
  const uint64_t size = slots.empty() ? 0 : slots.back().offset + slots.back().size;
  const llvm::DISubprogram* debug_info = kernel.getSubprogram();
  const auto linkage = kernel.getLinkage();
  kernel.deleteBody();
  kernel.setLinkage(linkage);

  llvm::IRBuilder<> builder(kernel.getContext());
  StartHiddenBody(builder, kernel, debug_info);
  const llvm::Align unaligned(1);
  llvm::Value* block = AllocateBytes(builder, size, unaligned);
  builder.CreateMemSet(block, builder.getInt8(0), size, unaligned);
  for (auto [argument, slot] : llvm::zip(kernel.args(), slots)) {
    llvm::Value* packed = builder.CreatePtrAdd(block, builder.getInt64(slot.offset));
    if (slot.by_address) {
      builder.CreateMemCpy(packed, unaligned, &argument, unaligned, slot.size);
    } else {
      builder.CreateAlignedStore(&argument, packed, unaligned);
    }
  }
  llvm::Constant* descriptor =
      kernel.getParent()->getOrInsertGlobal(DescriptorName(kernel), builder.getInt8Ty());
  CallRuntime(builder,
              CurrentSettings().cpu_debug ? "ksan_launch_in_mode" : "ksan_launch_configured",
              builder.getVoidTy(), {descriptor, block, builder.getInt64(size)});
  builder.CreateRetVoid();
}

void EmitKernel(llvm::Module& module, const PlannedKernel& kernel,
                llvm::Function* clear_workspace) {
  const Cores& cores = kernel.needs.cores;
  llvm::Function* entry = nullptr;
  if (kernel.code != nullptr) {
    entry =
        EmitEntry(*kernel.code, cores.cube != 0 && cores.vector != 0 ? clear_workspace : nullptr);
  }
  llvm::Constant* none =
      llvm::ConstantPointerNull::get(llvm::PointerType::get(module.getContext(), 0));
  llvm::Constant* own = entry != nullptr ? entry : none;
  if (CurrentSettings().side == Side::kCube) {
    llvm::Constant* vector_entry = none;
    if (kernel.has_vector_entry && cores.vector != 0) {
      vector_entry = module.getOrInsertGlobal(VectorEntryName(kernel), none->getType());
    }
    EmitDescriptor(module, kernel, vector_entry, own);
  } else if (!kernel.awaits_cube_pass) {
    EmitDescriptor(module, kernel, own, none);
  } else if (entry != nullptr) {
    entry->setName(VectorEntryName(kernel));
    entry->setLinkage(llvm::GlobalValue::ExternalLinkage);
    entry->setVisibility(llvm::GlobalValue::HiddenVisibility);
  }
}

}  // namespace ksan::plugin
