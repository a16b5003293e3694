#include "runtime/device/advice.h"

#include <fmt/format.h>

namespace ksan::runtime {

using shadow::Pipe;
using shadow::Relation;

std::string HardEventName(Pipe from, Pipe to) {
  constexpr size_t kPrefix = std::string_view("PIPE_").size();
  return fmt::format("{}_{}", Name(from).substr(kPrefix), Name(to).substr(kPrefix));
}

std::string AdviseOrder(Relation relation, Pipe first, Pipe second) {
  switch (relation) {
    case Relation::kSamePipe:
      return fmt::format("put PipeBarrier<{}>() just before the second access", Name(first));
    case Relation::kSameCore:
      return fmt::format(
          "put SetFlag<HardEvent::{0}>(id) and WaitFlag<HardEvent::{0}>(id), with an event id that "
          "is free, just before the second access",
          HardEventName(first, second));
    case Relation::kOtherCore:
      return "make every block call SyncAll() between the two accesses, or keep the blocks' bytes "
             "apart";
    case Relation::kOtherCoreType:
      return fmt::format(
          "within a block, put CrossCoreSetFlag<2, {}>(id) after the first access, and "
          "CrossCoreWaitFlag(id) before the second, or the reverse if the second should come "
          "first; across blocks, SyncAll<false>()",
          first == Pipe::kS ? "pipe" : Name(first));
    case Relation::kOtherStream:
      return "call aclrtRecordEvent on the first access's stream after it, and "
             "aclrtStreamWaitEvent "
             "on the second's stream before it";
    case Relation::kHost:
      return "call aclrtSynchronizeStream on the first access's stream before the second access";
  }
  return {};
}

std::string AdviseFlush(bool reader_is_stale) {
  return fmt::format(
      "call DataCacheCleanAndInvalid on this address {}",
      reader_is_stale ? "just before the second access" : "just after the first access");
}

}  // namespace ksan::runtime
