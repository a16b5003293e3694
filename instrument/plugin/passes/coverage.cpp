#include "instrument/plugin/passes/coverage.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/ProfileData/InstrProf.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "instrument/plugin/annotations.h"
#include "instrument/plugin/settings.h"

namespace ksan::plugin {
namespace {

// A function's record starts with the hash of its name. The other kind lists the source files.
bool IsFunctionRecord(const llvm::Value& value) { return value.getName().starts_with("__covrec_"); }

bool IsRecord(const llvm::Value* value) {
  return IsFunctionRecord(*value) || value->getName() == llvm::getCoverageMappingVarName();
}

uint64_t HashOfName(llvm::GlobalVariable& name) {
  return llvm::IndexedInstrProf::ComputeHash(llvm::getPGOFuncNameVarInitializer(&name));
}

llvm::GlobalVariable* NewName(llvm::Module& module, const std::string& name) {
  return llvm::createPGOFuncNameVar(module, llvm::GlobalValue::InternalLinkage, name);
}

llvm::GlobalVariable* Copy(llvm::Module& module, const llvm::GlobalVariable& record,
                           llvm::Constant* contents) {
  auto* copy = new llvm::GlobalVariable(module, contents->getType(), /*isConstant=*/true,
                                        llvm::GlobalValue::PrivateLinkage, contents);
  copy->setSection(record.getSection());
  copy->setAlignment(record.getAlign());
  return copy;
}

llvm::Constant* Renamed(llvm::Constant& contents, const std::string& name) {
  std::vector<llvm::Constant*> fields;
  for (llvm::Value* field : contents.operand_values()) {
    fields.push_back(llvm::cast<llvm::Constant>(field));
  }
  fields[0] =
      llvm::ConstantInt::get(fields[0]->getType(), llvm::IndexedInstrProf::ComputeHash(name));
  return llvm::ConstantStruct::get(llvm::cast<llvm::StructType>(contents.getType()), fields);
}

}  // namespace

bool IsProfileName(const llvm::GlobalVariable& variable) {
  return variable.getName().starts_with(llvm::getInstrProfNameVarPrefix());
}

CoverageRecords::CoverageRecords(llvm::Module& module, const Notes& notes) {
  if (module.getNamedGlobal(llvm::getCoverageMappingVarName()) == nullptr) {
    return;
  }
  if (llvm::GlobalVariable* list = module.getNamedGlobal(llvm::getCoverageUnusedNamesVarName())) {
    list->eraseFromParent();
  }
  llvm::removeFromUsedLists(module, IsRecord);
  for (llvm::GlobalVariable& variable : llvm::make_early_inc_range(module.globals())) {
    if (IsProfileName(variable)) {
      functions_[HashOfName(variable)].name = llvm::getPGOFuncNameVarInitializer(&variable);
    } else if (IsRecord(&variable)) {
      variable.removeDeadConstantUsers();
      variable.setComdat(nullptr);
      variable.removeFromParent();
      records_.emplace_back(&variable);
    }
  }
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (auto* counter = llvm::dyn_cast<llvm::InstrProfInstBase>(&instruction)) {
        Function& known = functions_[HashOfName(*counter->getName())];
        known.is_emitted = true;
        known.is_device_code = notes.Find(function, annotation::kDevice) != nullptr ||
                               notes.Find(function, annotation::kKernel) != nullptr;
      }
    }
  }
}

void CoverageRecords::Restore(llvm::Module& module) const {
  if (records_.empty()) {
    return;
  }
  std::map<uint64_t, llvm::GlobalVariable*> counted;
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.removeDeadConstantUsers(); IsProfileName(variable) && !variable.use_empty()) {
      counted[HashOfName(variable)] = &variable;
    }
  }
  const bool on_device = CurrentSettings().on_device();
  std::vector<llvm::GlobalValue*> kept;
  std::vector<llvm::Constant*> uncounted;
  for (const auto& record : records_) {
    llvm::Constant* contents = record->getInitializer();
    if (!IsFunctionRecord(*record)) {
      kept.push_back(Copy(module, *record, contents));
      continue;
    }
    const uint64_t hash = llvm::cast<llvm::ConstantInt>(contents->getOperand(0))->getZExtValue();
    const Function& function = functions_.at(hash);
    const auto counters = counted.find(hash);
    if (counters == counted.end() && function.is_emitted && function.is_device_code != on_device) {
      continue;
    }
    const std::string name =
        function.name + (on_device && function.is_emitted ? PassSuffix().str() : "");
    kept.push_back(Copy(module, *record, Renamed(*contents, name)));
    if (counters == counted.end()) {
      uncounted.push_back(NewName(module, name));
    } else if (on_device) {
      counters->second->replaceAllUsesWith(NewName(module, name));
      counters->second->eraseFromParent();
    }
  }
  llvm::appendToUsed(module, kept);
  if (!uncounted.empty()) {
    auto* type = llvm::ArrayType::get(uncounted[0]->getType(), uncounted.size());
    Constant(module, llvm::ConstantArray::get(type, uncounted))
        ->setName(llvm::getCoverageUnusedNamesVarName());
  }
}

}  // namespace ksan::plugin
