#include "report/finding.h"

#include <algorithm>
#include <array>

#include "report/kinds.h"

namespace ksan::report {
namespace {

constexpr auto kKinds = std::to_array<KindInfo>({
    {Kind::kIllegalAccess, "illegal-access", "illegal-access", "memcheck",
     "illegal {direction} of size {size}",
     "An access lies outside its GM allocation or past the end of an on-chip memory."},
    {Kind::kWrongSide, "wrong-side", "wrong-side", "memcheck", "{side}",
     "A kernel accesses host memory, or host code accesses device memory."},
    {Kind::kMisaligned, "misaligned", "misaligned", "memcheck", "misaligned access of size {size}",
     "An operand breaks its alignment."},
    {Kind::kCoreOverlap, "core-overlap", "core-overlap", "memcheck", "out of bounds of size {size}",
     "Two blocks write the same GM bytes, and nothing orders them."},
    {Kind::kIllegalFree, "illegal-free", "illegal-free", "memcheck", "illegal free()",
     "The freed pointer is not the start of a live allocation."},
    {Kind::kLeak, "leak", "leak", "memcheck", "LeakCheck: detected memory leaks",
     "Device memory is not freed before the process ends."},
    {Kind::kUnused, "unused", "unused", "memcheck", "Unused memory of {size} byte(s)",
     "Device memory is neither read nor written."},
    {Kind::kBufferOverflow, "buffer-overflow", "buffer-overflow", "memcheck",
     "buffer overflow: {direction} of size {size}",
     "An access lies outside the on-chip buffer that its operand came from."},
    {Kind::kTensorOverrun, "tensor-overrun", "tensor-overrun", "memcheck",
     "tensor overrun: {direction} of size {size}",
     "An access passes the end of a tensor but stays inside its allocation."},
    {Kind::kFreedTensor, "freed-tensor", "freed-tensor", "memcheck", "tensor used after FreeTensor",
     "A tensor is used after its buffer went back to the queue."},
    {Kind::kTileOverlap, "tile-overlap", "tile-overlap", "memcheck",
     "overlapping tiles: read of size {size}",
     "A tile is read after a write to an overlapping tile has destroyed its contents."},
    {Kind::kInvalidParameter, "invalid-parameter", "invalid-parameter", "memcheck",
     "invalid parameter", "An argument lies outside its documented range."},
    {Kind::kTruncatedParameter, "truncated-parameter", "truncated-parameter", "memcheck",
     "truncated parameter", "An argument loses bits at the call, or a count is rounded down."},
    {Kind::kCountMismatch, "count-mismatch", "count-mismatch", "memcheck",
     "count mismatch: {size} bytes are {subject}",
     "A part of what a call wrote is never read, or is left out of a change in place."},
    {Kind::kStateResidue, "state-residue", "state-residue", "memcheck", "{subject} left on",
     "A kernel ends with a mode or a register that is not the default."},
    {Kind::kRegisterResidue, "register-residue", "state-residue", "memcheck",
     "Register {subject} was not reset to default",
     "A kernel ends with a register that is not the default."},
    {Kind::kRace, "race", "race", "racecheck", "Potential {subject} hazard detected at {space}",
     "Nothing orders two accesses to the same bytes, and one of them writes."},
    {Kind::kMissingDcci, "missing-dcci", "missing-dcci", "racecheck",
     "Missing DCCI instructions detected on cross core data dependency at {space}",
     "Data passes through a scalar unit's cache, which is not cleaned or invalidated."},
    {Kind::kLostUpdate, "lost-update", "lost-update", "racecheck",
     "lost update on a shared cache line",
     "Nothing orders scalar stores from two cores to one cache line."},
    {Kind::kUninitialized, "uninitialized", "uninitialized", "initcheck",
     "uninitialized read of size {size}", "Bytes that were never written come to matter."},
    {Kind::kUnpairedFlag, "unpaired-flag", "unpaired-flag", "synccheck",
     "Unpaired set_flag instructions detected", "No wait consumes a flag that was set."},
    {Kind::kRedundantFlag, "redundant-flag", "redundant-flag", "synccheck",
     "Redundant {flag} instructions detected",
     "A flag operation repeats before its counterpart is issued."},
    {Kind::kInvalidEvent, "invalid-event", "invalid-event", "synccheck", "invalid event id",
     "An event id is reserved or out of range."},
    {Kind::kDeadlock, "deadlock", "deadlock", "any", "Sync error detected. kernel locked up at",
     "Every unfinished pipe waits for something that cannot happen, or the launch times out."},
    {Kind::kFlagOverflow, "flag-overflow", "flag-overflow", "any", "cross-core flag overflow",
     "A cross-core flag's counter can pass 15."},
    {Kind::kQueueMisuse, "queue-misuse", "queue-misuse", "any", "queue misuse",
     "A queue call is made in a state that does not allow it."},
    {Kind::kUnboundTensor, "unbound-tensor", "unbound-tensor", "any", "use of an unbound tensor",
     "A tensor is used before it is given memory."},
    {Kind::kKernelCrash, "kernel-crash", "kernel-crash", "any", "kernel crashed: {subject}",
     "A kernel raises a fatal signal."},
    {Kind::kKernelTrap, "kernel-trap", "kernel-trap", "any", "kernel assertion failed",
     "A kernel fails an assertion or calls Trap."},
    {Kind::kUnsupported, "unsupported", "unsupported", "any", "{subject}",
     "ksan does not model something that the program uses, so the check is incomplete."},
});

constexpr bool HasEveryKindInOrder() {
  size_t next = 0;
  return std::ranges::all_of(
             kKinds,
             [&](const KindInfo& info) { return info.kind == static_cast<Kind>(next++); }) &&
         kKinds.back().kind == Kind::kUnsupported;
}
static_assert(HasEveryKindInOrder());

std::string Field(const Finding& finding, std::string_view name) {
  static const Site kNoSite;
  const Site& site = finding.sites.empty() ? kNoSite : finding.sites.front();
  if (name == "direction") {
    return site.direction == Direction::kWrite ? "write" : "read";
  }
  if (name == "side") {
    return site.block ? "host memory accessed by a kernel" : "device memory accessed by the host";
  }
  if (name == "flag") {
    return site.operation == "WAIT_FLAG" ? "wait_flag" : "set_flag";
  }
  if (name == "size") {
    return std::to_string(finding.size);
  }
  return name == "space" ? finding.space : finding.subject;
}

}  // namespace

std::span<const KindInfo> AllKinds() { return kKinds; }

const KindInfo& Info(Kind kind) { return kKinds.at(static_cast<size_t>(kind)); }

std::string_view Id(Kind kind) { return Info(kind).id; }

bool IsConflict(Kind kind) {
  return kind == Kind::kRace || kind == Kind::kMissingDcci || kind == Kind::kLostUpdate;
}

bool IsTimeout(const Finding& finding) {
  return finding.kind == Kind::kDeadlock && !finding.subject.empty();
}

std::string_view Label(Level level) {
  switch (level) {
    case Level::kWarning:
      return "WARNING";
    case Level::kError:
      return "ERROR";
    case Level::kUnsupported:
      break;
  }
  return "UNSUPPORTED";
}

std::string Title(const Finding& finding) {
  if (IsTimeout(finding)) {
    return "kernel timed out: " + finding.subject;
  }
  std::string title;
  std::string_view rest = Info(finding.kind).heading;
  for (size_t open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
    const size_t close = rest.find('}');
    title += rest.substr(0, open);
    title += Field(finding, rest.substr(open + 1, close - open - 1));
    rest.remove_prefix(close + 1);
  }
  return title.append(rest);
}

std::string Heading(const Finding& finding) {
  const Level level = finding.kind == Kind::kUnsupported ? Level::kUnsupported : finding.level;
  return std::string(Label(level)) + ": " + Title(finding);
}

}  // namespace ksan::report
