#pragma once

#include <llvm/IR/Function.h>

namespace ksan::plugin {

// Makes an integer division by zero crash the kernel only once its result is used.
bool DeferDivisionTraps(llvm::Function& function);

}  // namespace ksan::plugin
