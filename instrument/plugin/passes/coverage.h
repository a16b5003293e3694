// Carries clang's source-based coverage through the split into host and device code.
#pragma once

#include <llvm/IR/Module.h>

#include <map>
#include <string>
#include <vector>

#include "instrument/plugin/passes/passes.h"

namespace ksan::plugin {

class CoverageRecords {
 public:
  // Takes the records out of the module.
  CoverageRecords(llvm::Module& module, const Notes& notes);

  // Puts back those of this side. A function's regions differ from pass to pass, and llvm-cov keeps
  // one record of each name, so a device pass gives its functions names of their own.
  void Restore(llvm::Module& module) const;

 private:
  struct Function {
    std::string name;
    bool is_emitted = false;
    bool is_device_code = false;
  };

  std::map<uint64_t, Function> functions_;  // By the hash of the name.
  std::vector<std::unique_ptr<llvm::GlobalVariable>> records_;
};

// Such a variable goes when the counters are made.
bool IsProfileName(const llvm::GlobalVariable& variable);

}  // namespace ksan::plugin
