// Kernels that run on the chip divide by zero on paths that never use the result, such as for the
// tile after the last one. The CPU would trap at once. So a flag follows such a result through
// arithmetic and local variables, and the trap comes at its first other use, with the division's
// source location. This runs before the optimiser, so that every level behaves alike.
#include "instrument/plugin/passes/divisions.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace ksan::plugin {
namespace {

// The variable that this use assigns, if nothing but its own loads can read it.
llvm::AllocaInst* AssignedVariable(const llvm::Use& use) {
  auto* store = llvm::dyn_cast<llvm::StoreInst>(use.getUser());
  auto* variable =
      store != nullptr ? llvm::dyn_cast<llvm::AllocaInst>(store->getPointerOperand()) : nullptr;
  return variable != nullptr && llvm::isAllocaPromotable(variable) ? variable : nullptr;
}

bool OnlyComputes(const llvm::Use& use) {
  const auto* user = llvm::cast<llvm::Instruction>(use.getUser());
  if (user->isIntDivRem()) {
    return use.getOperandNo() == 0;
  }
  return llvm::isa<llvm::BinaryOperator, llvm::CastInst, llvm::CmpInst, llvm::PHINode>(user);
}

class Quotient {
 public:
  explicit Quotient(llvm::Instruction& division) : division_(division) {
    values_.insert(&division);
    for (size_t i = 0; i < values_.size(); ++i) {
      for (llvm::Use& use : values_[i]->uses()) {
        Follow(use);
      }
    }
  }

  bool IsKeptInVariable() const { return !variables_.empty(); }

  void DeferTrap() {
    llvm::IRBuilder<> builder(&division_);
    llvm::Value* divisor = division_.getOperand(1);
    llvm::Value* by_zero = builder.CreateIsNull(divisor);
    flags_[&division_] = by_zero;
    llvm::Value* nonzero =
        builder.CreateOr(divisor, builder.CreateZExt(by_zero, divisor->getType()));

    builder.SetInsertPoint(&division_.getFunction()->front().front());
    for (llvm::AllocaInst* variable : variables_) {
      llvm::Value* flag = builder.CreateAlloca(builder.getInt1Ty());
      builder.CreateStore(builder.getFalse(), flag);
      flags_[variable] = flag;
    }
    zero_ = builder.CreateAlloca(builder.getInt32Ty());
    for (llvm::AllocaInst* variable : variables_) {
      for (llvm::User* user : variable->users()) {
        if (auto* store = llvm::dyn_cast<llvm::StoreInst>(user)) {
          llvm::Value* flag = FlagOf(store->getValueOperand());
          llvm::IRBuilder<>(store).CreateStore(flag, flags_[variable]);
        }
      }
    }
    for (llvm::Use* use : uses_) {
      TrapIf(FlagOf(use->get()), *llvm::cast<llvm::Instruction>(use->getUser()));
    }
    // Last, since in a loop the divisor may be among those uses.
    division_.setOperand(1, nonzero);
  }

 private:
  void Follow(llvm::Use& use) {
    if (OnlyComputes(use)) {
      values_.insert(llvm::cast<llvm::Instruction>(use.getUser()));
    } else if (llvm::AllocaInst* variable = AssignedVariable(use); variable == nullptr) {
      uses_.push_back(&use);
    } else if (variables_.insert(variable)) {
      for (llvm::User* user : variable->users()) {
        if (auto* load = llvm::dyn_cast<llvm::LoadInst>(user)) {
          values_.insert(load);
        }
      }
    }
  }

  // Whether the value, at run time, comes from a division by zero.
  llvm::Value* FlagOf(llvm::Value* value) {
    auto* source = llvm::dyn_cast<llvm::Instruction>(value);
    if (source == nullptr || !values_.contains(source)) {
      return llvm::ConstantInt::getFalse(value->getContext());
    }
    if (llvm::Value* known = flags_.lookup(source)) {
      return known;
    }
    llvm::IRBuilder<> builder(source);
    if (auto* merge = llvm::dyn_cast<llvm::PHINode>(source)) {
      llvm::PHINode* flag = builder.CreatePHI(builder.getInt1Ty(), merge->getNumIncomingValues());
      flags_[source] = flag;
      for (const llvm::Use& incoming : merge->incoming_values()) {
        flag->addIncoming(FlagOf(incoming), merge->getIncomingBlock(incoming));
      }
      return flag;
    }
    llvm::Value* flag = builder.getFalse();
    if (auto* load = llvm::dyn_cast<llvm::LoadInst>(source)) {
      flag = builder.CreateLoad(builder.getInt1Ty(), flags_[load->getPointerOperand()]);
    } else {
      for (llvm::Value* operand : source->operand_values()) {
        flag = builder.CreateOr(FlagOf(operand), flag);
      }
    }
    return flags_[source] = flag;
  }

  void TrapIf(llvm::Value* flag, llvm::Instruction& user) {
    llvm::IRBuilder<> builder(llvm::SplitBlockAndInsertIfThen(
        flag, &user, /*Unreachable=*/false,
        llvm::MDBuilder(user.getContext()).createUnlikelyBranchWeights()));
    builder.SetCurrentDebugLocation(division_.getDebugLoc());
    // Volatile, or the optimiser would drop a division that it sees to be undefined.
    constexpr bool kVolatile = true;
    builder.CreateStore(builder.getInt32(0), zero_, kVolatile);
    llvm::Value* dividend = builder.CreateLoad(builder.getInt32Ty(), zero_, kVolatile);
    llvm::Value* divisor = builder.CreateLoad(builder.getInt32Ty(), zero_, kVolatile);
    builder.CreateStore(builder.CreateUDiv(dividend, divisor), zero_, kVolatile);
  }

  llvm::Instruction& division_;
  llvm::SetVector<llvm::Instruction*> values_;
  llvm::SetVector<llvm::AllocaInst*> variables_;
  std::vector<llvm::Use*> uses_;
  // For a value its flag, and for a variable the place of its flag.
  llvm::DenseMap<llvm::Value*, llvm::Value*> flags_;
  llvm::Value* zero_ = nullptr;
};

}  // namespace

bool DeferDivisionTraps(llvm::Function& function) {
  std::vector<llvm::Instruction*> divisions;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (instruction.isIntDivRem() && instruction.getType()->isIntegerTy() &&
        !llvm::isa<llvm::Constant>(instruction.getOperand(1))) {
      divisions.push_back(&instruction);
    }
  }
  bool changed = false;
  for (llvm::Instruction* division : divisions) {
    if (Quotient quotient(*division); quotient.IsKeptInVariable()) {
      quotient.DeferTrap();
      changed = true;
    }
  }
  return changed;
}

}  // namespace ksan::plugin
