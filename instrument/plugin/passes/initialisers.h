// Initialisers of globals that are no constants to C++, but that the vendor's compiler folds.
#pragma once

#include "instrument/plugin/passes/passes.h"

namespace ksan::plugin {

// Runs those that it can, in order. The other variables are left as externally initialised.
// The module's definitions must be internal by now.
void FoldInitialisers(llvm::Module& module, const Notes& notes);

}  // namespace ksan::plugin
