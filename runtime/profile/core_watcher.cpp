#include "runtime/profile/core_watcher.h"

#include <fmt/format.h>

#include <cctype>
#include <utility>

#include "runtime/core/core.h"
#include "runtime/costs/steps.h"

namespace ksan::runtime::profiling {
namespace {

using shadow::Mode;
using shadow::Space;
using Kind = Step::Kind;
using Role = profile::Operation::Role;

// A byte counts as often as the instruction comes to it.
uint64_t BytesOf(const shadow::Footprint& footprint) {
  if (!footprint.scattered.empty()) {
    uint64_t bytes = 0;
    for (const shadow::Range range : footprint.scattered) {
      bytes += range.size();
    }
    return bytes;
  }
  if (footprint.lane_bits == 0 || footprint.repeats == 0) {
    return footprint.length * footprint.bursts * footprint.repeats;
  }
  const auto bytes = [&](shadow::LaneMask lanes) {
    return (lanes.count() * footprint.lane_bits + 7) / 8;
  };
  return (footprint.repeats - 1) * bytes(footprint.lanes) + bytes(footprint.last_lanes);
}

std::string Capitals(std::string_view name) {
  std::string text(name);
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::toupper(c); });
  return text;
}

std::string_view NameOf(Space space) {
  return space == Space::kRegister ? "REGISTER" : Name(space);
}

// As msKPP names them, where it does.
std::string NameOfMove(const char* intrinsic, Pipe pipe, std::optional<Space> from,
                       std::optional<Space> to) {
  if (pipe == Pipe::kS && from.has_value() != to.has_value()) {
    return fmt::format("{}-{}", from ? "LOAD" : "STORE", NameOf(from ? *from : *to));
  }
  if (from && to && from != Space::kRegister && to != Space::kRegister) {
    return fmt::format("MOV-{}_TO_{}", NameOf(*from), NameOf(*to));
  }
  return Capitals(intrinsic);
}

void NameArithmetic(std::string_view name, const Computation& computation,
                    profile::Operation& operation) {
  // A tile's call names no intrinsic.
  if (computation.lane_op && name.find(' ') != std::string_view::npos) {
    name = costs::NameOf(*computation.lane_op, computation.source_count);
  }
  // Intrinsics have no capitals, and the calls of the advanced API begin with one.
  const bool is_series = computation.is_series || name.substr(0, 1) == Capitals(name.substr(0, 1));
  operation.name = is_series ? std::string(name) : name == "mad" ? "MMAD" : Capitals(name);
  operation.role = is_series ? Role::kSeries : Role::kArithmetic;
}

Kind KindOf(const SyncStep& sync) {
  if (sync.kind == SyncStep::Kind::kBarrier) {
    return Kind::kBarrier;
  }
  const bool is_set = sync.kind == SyncStep::Kind::kSet;
  switch (sync.reach) {
    case SyncStep::Reach::kPipes:
      return is_set ? Kind::kSetFlag : Kind::kWaitFlag;
    case SyncStep::Reach::kMutex:
      return is_set ? Kind::kRelease : Kind::kAcquire;
    default:
      return is_set ? Kind::kSignal : Kind::kAwaitSignal;
  }
}

std::string FlagOf(const Step& step) {
  const char* own = profile::kPipeNames[Index(step.pipe)];
  const char* peer = profile::kPipeNames[Index(step.peer)];
  switch (step.kind) {
    case Kind::kSetFlag:
      return fmt::format("{} to {}, event", own, peer);
    case Kind::kWaitFlag:
      return fmt::format("{} to {}, event", peer, own);
    case Kind::kRelease:
    case Kind::kAcquire:
      return "mutex";
    case Kind::kSignal:
    case Kind::kAwaitSignal:
      return "between cores, flag";
    default:
      return "";
  }
}

}  // namespace

CoreWatcher::CoreWatcher(Recorder& recorder, Core& core)
    : recorder_(recorder),
      core_(core),
      run_(recorder.BeginRun(core.block_index(), core.subblock_index(), core.is_cube())) {}

Step CoreWatcher::StepOf(Kind kind, const shadow::Stamp& by) const {
  return {.kind = kind, .pipe = by.pipe, .run = run_, .serial = by.serial, .time = by.time};
}

Recorder::Key CoreWatcher::KeyOf(const char* name, const shadow::Stamp& by,
                                 uint32_t variant) const {
  return {name, by.place, by.pipe, core_.is_cube(), variant};
}

void CoreWatcher::Ran(const char* name, const shadow::Event& event) {
  name_ = name;
  before_check_ = core_.shadow().order.known(event.stamp.pipe);
}

void CoreWatcher::Checked(const shadow::Event& event) {
  const std::optional<Computation> computation = std::exchange(computation_, std::nullopt);
  const bool does_work = computation ? computation->operations != 0 : !event.operands.empty();
  Step step = StepOf(Kind::kInstruction, event.stamp);
  if (does_work) {
    computation ? CountArithmetic(event, *computation, step) : CountMove(event, step);
    CountUbAccesses(event);
  }
  if (event.stamp.is_interlocked) {
    const auto sums = std::ranges::find(event.operands, Space::kL0C, &shadow::Operand::space);
    step.in_l0c = sums != event.operands.end() ? sums->hull : shadow::Range{};
    step.hands_over = event.stamp.hands_over;
  }
  AddImplicitWaits(event, step);
  if (does_work) {
    recorder_.Add(std::move(step));
  }
}

void CoreWatcher::CountArithmetic(const shadow::Event& event, const Computation& computation,
                                  Step& step) {
  step.cost = recorder_.costs().OfComputation(name_, computation);
  step.amount = computation.operations;
  const uint32_t variant = computation.lane_op ? *computation.lane_op + 1 : 0;
  step.operation = recorder_.Number(KeyOf(name_, event.stamp, variant), [&](auto& operation) {
    NameArithmetic(name_, computation, operation);
    operation.is_assumed = step.cost.is_assumed;
  });
}

void CoreWatcher::CountMove(const shadow::Event& event, Step& step) {
  std::optional<Space> from;
  std::optional<Space> to;
  Move move{.name = name_};
  for (const shadow::Operand& operand : event.operands) {
    const bool is_source = operand.mode == Mode::kRead;
    // Operands in further memories, such as a Fixpipe's scales, only steer the move.
    if (std::optional<Space>& end = is_source ? from : to; !end || end == operand.space) {
      end = operand.space;
      const uint64_t bytes = BytesOf(operand.footprint);
      (is_source ? move.bytes_read : move.bytes_written) += bytes;
      if (operand.space == Space::kGm && operand.is_legal() && !event.stamp.is_scalar()) {
        recorder_.AddGmTraffic(run_, operand.footprint, bytes);
        step.gm_bytes += bytes;
      }
    }
  }
  move.from = from ? *from : *to;
  move.to = to ? *to : *from;
  const Costs& costs = recorder_.costs();
  step.cost = event.stamp.is_scalar() ? costs.OfScalarAccess(move.to) : costs.OfMove(move);
  step.amount = from == Space::kGm || !to ? move.bytes_read : move.bytes_written;
  recorder_.run(run_).moved[Index(step.pipe)] += step.amount;
  const uint32_t variant = Index(move.from) * shadow::kSpaceCount + Index(move.to);
  step.operation = recorder_.Number(KeyOf(name_, event.stamp, variant), [&](auto& operation) {
    operation.name = NameOfMove(name_, step.pipe, from, to);
    operation.is_assumed = step.cost.is_assumed;
  });
}

void CoreWatcher::CountUbAccesses(const shadow::Event& event) {
  profile::CoreRun& run = recorder_.run(run_);
  for (const shadow::Operand& operand : event.operands) {
    if (operand.space == Space::kUb) {
      auto& bytes = operand.mode == Mode::kRead ? run.ub_read : run.ub_written;
      bytes[Index(event.stamp.pipe)] += BytesOf(operand.footprint);
    }
  }
}

// The check has taught the pipe's clock what the compiler orders, and what a poll has seen.
void CoreWatcher::AddImplicitWaits(const shadow::Event& event, const Step& instruction) {
  const shadow::CoreOrder& order = core_.shadow().order;
  const shadow::Clock& known = order.known(event.stamp.pipe);
  const auto add = [&](Kind kind, const char* name) {
    Step wait = instruction;
    wait.kind = kind;
    wait.amount = 0;
    wait.own_core.finished = known.finished;
    wait.other_cores = order.SnapshotOf(known);
    wait.operation = recorder_.Number(KeyOf(name, event.stamp, 0), [&](auto& operation) {
      operation.name = name;
      operation.role = Role::kWait;
    });
    recorder_.Add(std::move(wait));
  };
  if (known.snapshot != before_check_.snapshot) {
    add(Kind::kPoll, "POLL");
  }
  if (known.finished != before_check_.finished) {
    add(Kind::kOrdered, "AUTO_SYNC");
  }
  if (event.stamp.is_interlocked) {
    add(Kind::kUnitFlag, "UNIT_FLAG");
  }
}

void CoreWatcher::Synchronized(const SyncStep& sync) {
  const shadow::CoreOrder& order = core_.shadow().order;
  const Pipe pipe = sync.stamp.pipe;
  Step step = StepOf(KindOf(sync), sync.stamp);
  step.peer = sync.peer;
  step.amount = sync.id;
  step.time = order.NextTime(pipe) - 1;
  step.cost = recorder_.costs().OfSync();
  if (step.kind == Kind::kSignal) {
    step.cost = recorder_.costs().OfCrossCoreSync();
    step.own_core = order.Release(pipe);
  } else if (step.kind == Kind::kAwaitSignal) {
    step.other_cores = order.SnapshotOf(order.known(pipe));
  } else if (step.kind == Kind::kBarrier) {
    step.own_core.finished = order.known(pipe).finished;
  }
  step.operation =
      recorder_.Number(KeyOf(sync.name, sync.stamp, Index(sync.peer)), [&](auto& operation) {
        operation.name = sync.name;
        operation.flag = FlagOf(step);
        operation.role = sync.kind == SyncStep::Kind::kSet ? Role::kSet : Role::kWait;
      });
  recorder_.Add(std::move(step));
}

void CoreWatcher::EndBlock() { recorder_.Add({.kind = Kind::kEnd, .run = run_}); }

}  // namespace ksan::runtime::profiling
