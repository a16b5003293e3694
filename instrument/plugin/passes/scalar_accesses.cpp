// Sends the scalar unit's memory accesses through the runtime, in three steps:
//  1. Before any optimisation, each access takes its address from an opaque guard, so none can be
//     merged, vectorised or deleted.
//  2. Whenever inlining shows that an address is private to the core, its guard is dropped, and
//     the object can go into registers.
//  3. At the end, each remaining guard becomes a range test and a call.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "instrument/plugin/passes/passes.h"
#include "instrument/plugin/settings.h"

namespace ksan::plugin {
namespace {

// Takes an address, a size, an alignment and whether it is for a store.
constexpr llvm::StringRef kGuard = "ksan.guard";

bool IsPrivate(const llvm::Value* address) {
  llvm::SmallVector<const llvm::Value*> objects;
  llvm::getUnderlyingObjects(address, objects, nullptr, /*MaxLookup=*/0);
  return llvm::all_of(objects, [](const llvm::Value* object) {
    const auto* argument = llvm::dyn_cast<llvm::Argument>(object);
    const auto* call = llvm::dyn_cast<llvm::CallInst>(object);
    return llvm::isa<llvm::AllocaInst, llvm::GlobalVariable>(object) ||
           (argument != nullptr && argument->hasByValAttr()) ||
           (call != nullptr && call->getCalledOperand()->getName() == "ksan_block_local");
  });
}

// A pointer that was cast out of an on-chip memory still points into it.
unsigned SpaceOf(const llvm::Value* address) {
  const unsigned space = address->getType()->getPointerAddressSpace();
  return space != 0 ? space
                    : llvm::getUnderlyingObject(address, 0)->getType()->getPointerAddressSpace();
}

llvm::Value* IsInGm(llvm::IRBuilder<>& builder, llvm::Value* number) {
  return builder.CreateICmpULT(builder.CreateSub(number, builder.getInt64(KSAN_GM_WINDOW_BEGIN)),
                               builder.getInt64(KSAN_GM_WINDOW_SIZE));
}

llvm::Value* CallCheck(llvm::IRBuilder<>& builder, llvm::Value* address, llvm::Value* size,
                       llvm::Value* alignment, bool is_store) {
  llvm::Value* number = builder.CreatePtrToInt(address, builder.getInt64Ty());
  llvm::Value* space = builder.getInt32(SpaceOf(address));
  if (CurrentSettings().cpu_debug && !is_store && SpaceOf(address) == KSAN_UB) {
    // The vendor's CPU build has no address spaces, and its tests read tiling data as __ubuf__.
    space = builder.CreateSelect(IsInGm(builder, number), builder.getInt32(KSAN_GM), space);
  }
  return CallRuntime(builder, is_store ? "ksan_scalar_store" : "ksan_scalar_load",
                     builder.getPtrTy(), {space, number, size, alignment});
}

llvm::Value* Guarded(llvm::Instruction& access, llvm::Value* address, llvm::Value* size,
                     llvm::Align alignment, bool is_store) {
  if (IsPrivate(address)) {
    return address;
  }
  llvm::IRBuilder<> builder(&access);
  size = builder.CreateZExtOrTrunc(size, builder.getInt64Ty());
  if (SpaceOf(address) != KSAN_GM) {
    return CallCheck(builder, address, size, builder.getInt32(alignment.value()), is_store);
  }
  llvm::CallInst* guard =
      CallRuntime(builder, kGuard, builder.getPtrTy(),
                  {address, size, builder.getInt32(alignment.value()), builder.getInt1(is_store)});
  // Most guards vanish once their function is inlined.
  guard->addFnAttr(llvm::Attribute::get(access.getContext(), "call-inline-cost", "0"));
  guard->setDoesNotThrow();
  return guard;
}

llvm::Value* GuardedValue(llvm::Instruction& access, llvm::Value* address, llvm::Type* type,
                          llvm::Align alignment, bool is_store) {
  const llvm::DataLayout& layout = access.getDataLayout();
  llvm::Value* size = llvm::ConstantInt::get(llvm::Type::getInt64Ty(access.getContext()),
                                             layout.getTypeStoreSize(type));
  return Guarded(access, address, size, std::min(alignment, layout.getABITypeAlign(type)),
                 is_store);
}

template <typename Access>
void GuardSingle(Access& access, llvm::Type* type) {
  llvm::Value* address = access.getPointerOperand();
  llvm::Value* guarded = address;
  if (!llvm::isa<llvm::StoreInst>(&access)) {
    guarded = GuardedValue(access, address, type, access.getAlign(), false);
  }
  if (!llvm::isa<llvm::LoadInst>(&access)) {
    guarded = GuardedValue(access, address, type, access.getAlign(), true);
  }
  access.setOperand(Access::getPointerOperandIndex(), guarded);
  if (guarded != address && !access.isAtomic()) {
    // A misaligned access is reported, and must then not fault.
    access.setAlignment(llvm::Align(1));
  }
}

void GuardBulk(llvm::MemIntrinsic& access) {
  const llvm::Align unaligned(1);
  const auto guarded = [&](llvm::Value* address, bool is_store) {
    return Guarded(access, address, access.getLength(), unaligned, is_store);
  };
  auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&access);
  if (IsPrivate(access.getRawDest()) && (copy == nullptr || IsPrivate(copy->getRawSource()))) {
    return;
  }
  llvm::Value* source = copy != nullptr ? guarded(copy->getRawSource(), false) : nullptr;
  llvm::Value* destination = guarded(access.getRawDest(), true);
  // The intrinsic is made anew, since its name holds the address spaces.
  llvm::IRBuilder<> builder(&access);
  if (copy != nullptr) {
    builder.CreateMemMove(destination, unaligned, source, unaligned, access.getLength());
  } else {
    builder.CreateMemSet(destination, llvm::cast<llvm::MemSetInst>(access).getValue(),
                         access.getLength(), unaligned);
  }
  access.eraseFromParent();
}

void GuardCopiedArguments(llvm::CallInst& call) {
  for (unsigned i = 0; i < call.arg_size(); ++i) {
    if (call.isByValArgument(i)) {
      call.setArgOperand(i, GuardedValue(call, call.getArgOperand(i), call.getParamByValType(i),
                                         llvm::Align(1), false));
    }
  }
}

std::vector<llvm::CallInst*> GuardsIn(llvm::Function& function) {
  const llvm::Function* guard = function.getParent()->getFunction(kGuard);
  std::vector<llvm::CallInst*> guards;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    if (call != nullptr && call->getCalledOperand() == guard) {
      guards.push_back(call);
    }
  }
  return guards;
}

llvm::Value* NeedsCheck(llvm::IRBuilder<>& builder, llvm::Value* address) {
  llvm::Value* number = builder.CreatePtrToInt(address, builder.getInt64Ty());
  if (!CurrentSettings().sanitized()) {
    return IsInGm(builder, number);
  }
  llvm::Module& module = *builder.GetInsertBlock()->getModule();
  llvm::Value* stacks =
      builder.CreateLoad(builder.getInt64Ty(),
                         module.getOrInsertGlobal("ksan_stack_window_begin", builder.getInt64Ty()));
  return builder.CreateICmpUGE(builder.CreateSub(number, stacks),
                               builder.getInt64(KSAN_STACK_WINDOW_SIZE));
}

}  // namespace

bool GuardScalarAccesses(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
      GuardSingle(*load, load->getType());
    } else if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
      GuardSingle(*store, store->getValueOperand()->getType());
    } else if (auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction)) {
      GuardSingle(*update, update->getType());
    } else if (auto* exchange = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction)) {
      GuardSingle(*exchange, exchange->getNewValOperand()->getType());
    } else if (auto* bulk = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
      GuardBulk(*bulk);
    } else if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
      GuardCopiedArguments(*call);
    }
  }
  return true;
}

bool DropNeedlessGuards(llvm::Function& function) {
  bool changed = false;
  for (llvm::CallInst* guard : GuardsIn(function)) {
    if (IsPrivate(guard->getArgOperand(0))) {
      guard->replaceAllUsesWith(guard->getArgOperand(0));
      guard->eraseFromParent();
      changed = true;
    }
  }
  return changed;
}

bool LowerGuards(llvm::Function& function) {
  const std::vector<llvm::CallInst*> guards = GuardsIn(function);
  for (llvm::CallInst* guard : guards) {
    llvm::Value* address = guard->getArgOperand(0);
    llvm::BasicBlock* test = guard->getParent();
    llvm::IRBuilder<> builder(guard);
    llvm::Instruction* slow_path =
        llvm::SplitBlockAndInsertIfThen(NeedsCheck(builder, address), guard, false);
    builder.SetInsertPoint(slow_path);
    llvm::Value* checked =
        CallCheck(builder, address, guard->getArgOperand(1), guard->getArgOperand(2),
                  llvm::cast<llvm::ConstantInt>(guard->getArgOperand(3))->isOne());
    builder.SetInsertPoint(guard);
    llvm::PHINode* result = builder.CreatePHI(builder.getPtrTy(), 2);
    result->addIncoming(address, test);
    result->addIncoming(checked, slow_path->getParent());
    guard->replaceAllUsesWith(result);
    guard->eraseFromParent();
  }
  return !guards.empty();
}

}  // namespace ksan::plugin
