// The C interface to call scopes and block-local variables, which ksan-cc puts into kernels.
#include "runtime/abi/compiler.h"
#include "runtime/core/core.h"

using ksan::runtime::Core;

void* ksan_block_local(const void* variable, size_t size) {
  return Core::Entered().BlockLocal(variable, size);
}

namespace {

[[gnu::noinline]] void EnterSlowly(const KsanCall* call, const void* const* operands) {
  Core::EnteredInLoop().scope().Enter(call, operands);
}

}  // namespace

void ksan_call_enter(const KsanCall* call, const void* const* operands) {
  if (Core* core = Core::Unwatched(); core == nullptr || !core->scope().TryEnter(call, operands))
      [[unlikely]] {
    EnterSlowly(call, operands);
  }
}

void ksan_call_leave() { Core::EnteredInLoop().scope().Leave(); }
