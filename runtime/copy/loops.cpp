#include "runtime/copy/loops.h"

namespace ksan::runtime {

CopyLoops& CopyLoopsOf(Core& core, bool into_ub) {
  static constexpr std::array<CopyLoops, 2> kKeys{};
  return *static_cast<CopyLoops*>(core.BlockLocal(&kKeys[into_ub ? 1 : 0], sizeof(CopyLoops)));
}

KSAN_API void ksan_set_copy_loops(int into_ub, const KsanCopyLoop loops[2]) {
  CopyLoopsOf(Core::Current(), into_ub != 0) =
      loops != nullptr ? CopyLoops{true, {loops[0], loops[1]}} : CopyLoops{};
}

}  // namespace ksan::runtime
