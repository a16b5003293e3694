// Joins the three calls of a GetValue or SetValue into one, since a loop of them does little else.
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "instrument/plugin/passes/passes.h"

namespace ksan::plugin {
namespace {

// Branches to code that refuses the call, and does not come back.
using SideExits = std::vector<std::pair<llvm::BasicBlock*, llvm::BasicBlock*>>;

bool Calls(const llvm::Instruction* instruction, llvm::StringRef name) {
  const auto* call = llvm::dyn_cast_or_null<llvm::CallInst>(instruction);
  return call != nullptr && call->getCalledFunction() != nullptr &&
         call->getCalledFunction()->getName() == name;
}

// Null unless the way to it is straight. With no `exits` it must be in the same block.
llvm::CallBase* NextCall(llvm::Instruction& from, SideExits* exits) {
  for (llvm::Instruction* next = from.getNextNode(); next != nullptr;) {
    if (llvm::isa<llvm::CallBase>(next) && !llvm::isa<llvm::IntrinsicInst>(next)) {
      return llvm::cast<llvm::CallBase>(next);
    }
    const auto* branch = llvm::dyn_cast<llvm::BranchInst>(next);
    if (branch == nullptr || !branch->isConditional() || exits == nullptr) {
      next = next->getNextNode();
      continue;
    }
    const auto ends = [&](unsigned way) {
      return llvm::isa<llvm::UnreachableInst>(branch->getSuccessor(way)->getTerminator());
    };
    llvm::BasicBlock* onward = branch->getSuccessor(ends(0) ? 1 : 0);
    if (ends(0) == ends(1) || onward->getSinglePredecessor() == nullptr) {
      return nullptr;
    }
    exits->emplace_back(next->getParent(), branch->getSuccessor(ends(0) ? 0 : 1));
    next = &onward->front();
  }
  return nullptr;
}

bool Join(llvm::CallInst& enter) {
  SideExits exits;
  llvm::CallBase* access = NextCall(enter, &exits);
  const bool is_load = Calls(access, "ksan_scalar_load");
  llvm::CallBase* leave =
      is_load || Calls(access, "ksan_scalar_store") ? NextCall(*access, nullptr) : nullptr;
  if (!Calls(leave, "ksan_call_leave")) {
    return false;
  }
  for (const auto& [from, to] : exits) {
    enter.clone()->insertBefore(llvm::SplitEdge(from, to)->getFirstNonPHI());
  }
  std::vector<llvm::Value*> arguments(access->arg_begin(), access->arg_end());
  arguments.insert(arguments.end(), enter.arg_begin(), enter.arg_end());
  llvm::IRBuilder<> builder(access);
  access->replaceAllUsesWith(CallRuntime(builder,
                                         is_load ? "ksan_element_load" : "ksan_element_store",
                                         builder.getPtrTy(), arguments));
  enter.eraseFromParent();
  access->eraseFromParent();
  leave->eraseFromParent();
  return true;
}

}  // namespace

bool JoinElementCalls(llvm::Function& function) {
  std::vector<llvm::CallInst*> entries;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (Calls(&instruction, "ksan_call_enter")) {
      entries.push_back(llvm::cast<llvm::CallInst>(&instruction));
    }
  }
  return std::ranges::count_if(entries, [](llvm::CallInst* enter) { return Join(*enter); }) != 0;
}

}  // namespace ksan::plugin
