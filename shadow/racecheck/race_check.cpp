#include "shadow/racecheck/race_check.h"

#include <fmt/format.h>

#include "shadow/memcheck/memory_map.h"
#include "shadow/tiles/tile_call.h"

namespace ksan::shadow {
namespace {

using report::Finding;
using report::Kind;
using report::Level;

// A pipe holds no more instructions than this, so ones further apart are unlikely to overlap.
constexpr uint32_t kPipeDepth = 32;
constexpr size_t kMostSuspected = 1 << 16;

Relation RelationOf(const Stamp& first, const Stamp& second) {
  if (first.task != second.task) {
    return second.task == kHostTask ? Relation::kHost : Relation::kOtherStream;
  }
  if (first.core != second.core) {
    return BlockOf(first.core).type == BlockOf(second.core).type ? Relation::kOtherCore
                                                                 : Relation::kOtherCoreType;
  }
  return first.pipe == second.pipe ? Relation::kSamePipe : Relation::kSameCore;
}

bool IsReadInPlace(const Event& event, const Operand& operand) {
  return std::ranges::any_of(event.operands, [&](const Operand& other) {
    return other.mode != Mode::kRead && other.region == operand.region &&
           other.hull.Overlaps(operand.hull);
  });
}

bool IsUnorderedRival(const Event& event, const Stamp& other) {
  return other.task == event.stamp.task && other.core != event.stamp.core &&
         !event.core->IsOrdered(other, event.stamp);
}

}  // namespace

const std::byte* RaceCheck::BeforeRead(const Event& event, const Operand& operand,
                                       const std::byte* value) {
  if (!Polling::MayBePoll(operand) || operand.region->signalled_in != event.stamp.task ||
      polling_.IsPoll(event.stamp.place)) {
    return value;
  }
  overlaps_.all.clear();
  operand.region->history.Inspect(operand.footprint, Mode::kRead, context_.tasks, overlaps_.all);
  const bool sees_signal = std::ranges::any_of(overlaps_.all, [&](const Overlap& overlap) {
    return overlap.earlier.signal != 0 && IsUnorderedRival(event, overlap.earlier.stamp);
  });
  return sees_signal ? polling_.OldValue(event, operand.hull, value) : value;
}

void RaceCheck::BeforeWrite(const Event& event, const Operand& operand, const std::byte* value) {
  if (Polling::MayBeSignal(operand)) {
    polling_.SaveOldValue(event.stamp, operand.hull, value);
  }
}

void RaceCheck::Check(const Event& event) {
  const report::CheckOptions& options = context_.options;
  Overlaps& overlaps = event.core != nullptr ? event.core->overlaps : overlaps_;
  Backlog* backlog = event.core != nullptr ? event.core->backlog : nullptr;
  overlaps.all.clear();
  overlaps.ends.clear();
  for (const Operand& operand : event.operands) {
    if (operand.space == Space::kGm ? backlog == nullptr : options.tools.racecheck) {
      Gather(event, operand, overlaps.all);
    }
    if (!overlaps.all.empty()) {
      overlaps.ends.resize(&operand - event.operands.data());
      overlaps.ends.push_back(overlaps.all.size());
    }
  }
  // What one operand makes the compiler insert also orders the others.
  for (size_t i = 0; i < overlaps.ends.size() && event.core != nullptr; ++i) {
    for (const Overlap& overlap : overlaps.Of(i)) {
      Synchronize(event, event.operands[i], overlap);
    }
  }
  // GM comes first, since a finding on the chip brings the backlog's findings before it.
  for (const Operand& operand : event.operands) {
    if (operand.space != Space::kGm) {
      continue;
    }
    if (backlog == nullptr) {
      if (!overlaps.all.empty() || event.stamp.is_cached) {
        JudgeGlobal(event, operand, overlaps.Of(&operand - event.operands.data()));
      }
    } else if (!operand.hull.empty() && (options.tools.racecheck || operand.mode != Mode::kRead ||
                                         options.check_unused_memory)) {
      backlog->Add(event, operand, event.core->order.known(event.stamp.pipe));
    }
  }
  for (size_t i = 0; i < overlaps.ends.size(); ++i) {
    if (event.operands[i].space != Space::kGm) {
      for (const Overlap& overlap : overlaps.Of(i)) {
        JudgeOnChip(event, event.operands[i], overlap);
      }
    }
  }
}

void RaceCheck::CheckLate(const Event& event, const Operand& operand) {
  overlaps_.all.clear();
  Gather(event, operand, overlaps_.all);
  JudgeGlobal(event, operand, overlaps_.all);
}

void RaceCheck::JudgeGlobal(const Event& event, const Operand& operand,
                            std::span<const Overlap> overlaps) {
  const report::Tools& tools = context_.options.tools;
  if (tools.memcheck && event.core != nullptr && operand.mode != Mode::kRead && !overlaps.empty()) {
    CheckCoreOverlap(event, operand, overlaps);
  }
  if (tools.racecheck) {
    for (const Overlap& overlap : overlaps) {
      Judge(event, operand, overlap);
    }
    if (event.stamp.is_cached && operand.is_legal()) {
      cache_.Access(event, operand);
    }
  }
}

void RaceCheck::Gather(const Event& event, const Operand& operand, std::vector<Overlap>& overlaps) {
  const bool is_racecheck = context_.options.tools.racecheck;
  if (operand.region == nullptr || operand.region->is_freed || operand.hull.empty() ||
      operand.space == Space::kRegister ||
      (!is_racecheck && (operand.space != Space::kGm || event.core == nullptr))) {
    return;
  }
  History& history = operand.region->history;
  // All that follows a host call comes after it, and memcheck needs reads only as polls.
  if (event.stamp.task == kHostTask || (!is_racecheck && operand.mode == Mode::kRead)) {
    if (is_racecheck ||
        (Polling::MayBePoll(operand) && operand.region->signalled_in == event.stamp.task)) {
      history.Inspect(operand.footprint, operand.mode, context_.tasks, overlaps);
    }
    return;
  }
  Access access{event.stamp, operand.mode,
                operand.mode == Mode::kRead && IsReadInPlace(event, operand), operand.atomic_kind};
  if (event.core != nullptr && operand.mode != Mode::kRead && Polling::MayBeSignal(operand)) {
    access.signal = polling_.Publish(event);
  }
  const Sieve sieve = operand.space == Space::kGm || event.core == nullptr
                          ? Sieve(context_.tasks)
                          : Sieve(event.stamp, event.core->order.known(event.stamp.pipe));
  if (event.tiles != nullptr) [[unlikely]] {
    history.Record(event.tiles->PartThatMatters(operand), access, context_.tasks, sieve, overlaps);
    return;
  }
  history.Record(operand.footprint, access, context_.tasks, sieve, overlaps);
}

void RaceCheck::Synchronize(const Event& event, const Operand& operand, const Overlap& overlap) {
  const Stamp earlier = overlap.earlier.At(overlap.bytes.end - 1).stamp;
  const Stamp& now = event.stamp;
  if (earlier.task != now.task || event.core->IsOrdered(earlier, now)) {
    return;
  }
  if (earlier.core == now.core) {
    if (earlier.auto_sync == AutoSync::kOn && now.auto_sync == AutoSync::kOn &&
        CompilerOrders(earlier.pipe, now.pipe) && earlier.serial != now.serial) {
      event.core->order.SynchronizeBefore(earlier.pipe, now.pipe);
    }
  } else if (operand.mode == Mode::kRead && overlap.earlier.signal != 0 &&
             Polling::MayBePoll(operand) && polling_.IsPoll(now.place)) {
    polling_.Acquire(event, overlap.earlier, earlier.is_cached ? cache_.FlushOf(overlap) : 0);
    polling_.MarkPolled(now.core, overlap.bytes);
  }
}

void RaceCheck::JudgeOnChip(const Event& event, const Operand& operand, const Overlap& overlap) {
  if (event.core->IsOrdered(overlap.earlier.stamp, event.stamp)) {
    return;
  }
  const Access::Run run = overlap.earlier.run;
  for (uint64_t begin = overlap.bytes.begin; begin < overlap.bytes.end;) {
    uint64_t end = overlap.bytes.end;
    if (run.element != 0) {
      end = std::min(end, begin + (run.end - 1 - begin) % run.element + 1);
    }
    Judge(event, operand, {overlap.earlier.At(begin), {begin, end}});
    begin = end;
  }
}

void RaceCheck::Judge(const Event& event, const Operand& operand, const Overlap& overlap) {
  const Stamp& earlier = overlap.earlier.stamp;
  const Stamp& now = event.stamp;
  Race race{overlap.earlier, {now, operand.mode}, operand.space, overlap.bytes};
  if (earlier.task != now.task) {
    if (!context_.tasks.IsBeforeCurrent(earlier.task)) {
      Report(race);
    }
    return;
  }
  // An instruction's operands may coincide.
  if (earlier.core == now.core && earlier.serial == now.serial) {
    return;
  }
  const bool is_gm = operand.space == Space::kGm;
  if (is_gm && workspaces_.Overlaps(overlap.bytes)) {
    if (!synchronised_.Overlaps(now.core, overlap.bytes)) {
      return;
    }
    race.may_be_exempt = false;
  }
  const bool is_ordered = event.core->IsOrdered(earlier, now);
  if (!is_gm && is_ordered) {
    return;
  }
  if (earlier.core != now.core) {
    context_.findings.TakeTurn();
  }
  const bool is_signalling = earlier.core != now.core && IsSignalling(race);
  if (is_signalling || is_ordered) {
    if (is_gm && overlap.earlier.mode != Mode::kRead && (earlier.is_cached || now.is_cached)) {
      cache_.CheckVisible(event, operand, overlap, is_signalling);
    }
  } else if (earlier.core == now.core) {
    JudgeWithinCore(event, operand, race);
  } else if (overlap.bytes.size() <= Polling::kLargestSignal &&
             suspected_.size() < kMostSuspected) {
    suspected_.push_back(race);
  } else {
    Report(race);
  }
}

void RaceCheck::JudgeWithinCore(const Event& event, const Operand& operand, Race race) {
  if (race.first.stamp.serial > race.second.stamp.serial) {
    std::swap(race.first, race.second);
  }
  const Stamp& first = race.first.stamp;
  const Stamp& second = race.second.stamp;
  if (race.space == Space::kL0C && first.is_interlocked && second.is_interlocked &&
      (first.pipe != second.pipe || first.hands_over)) {
    return;
  }
  if (first.is_scalar() && race.first.mode == Mode::kRead) {
    // The load has given its value before anything later is issued. It may still race with a
    // write that was issued before it and has yet to run.
    if (event.may_overtake && !event.stamp.is_scalar()) {
      operand.region->history.Restore(race.bytes, race.first);
    }
    if (!context_.options.strict) {
      return;
    }
    race.level = Level::kWarning;
  }
  if ((first.pipe == second.pipe && second.time - first.time > kPipeDepth) ||
      (CompilerOrders(first.pipe, second.pipe) && first.auto_sync != AutoSync::kOff &&
       second.auto_sync != AutoSync::kOff)) {
    race.level = Level::kWarning;
  }
  if (race.space != Space::kGm) {
    uint64_t overflowed = 0;
    FindingKey cause;
    event.core->overflowed[Index(race.space)].ForEach(race.bytes,
                                                      [&](Range range, const FindingKey& key) {
                                                        overflowed += range.size();
                                                        cause = key;
                                                      });
    if (overflowed == race.bytes.size()) {
      context_.findings.AddRaceTo(cause);
      return;
    }
  }
  Report(race);
}

bool RaceCheck::IsSignalling(const Race& race) const {
  return std::ranges::any_of(std::array{&race.first, &race.second}, [&](const Access* access) {
    return (access->mode == Mode::kRead && polling_.IsPoll(access->stamp.place) &&
            race.bytes.size() <= Polling::kLargestPoll) ||
           polling_.HasPolled(access->stamp.core, race.bytes);
  });
}

void RaceCheck::Report(const Race& race) {
  const Stamp& first = race.first.stamp;
  const Stamp& second = race.second.stamp;
  const Relation relation = RelationOf(first, second);
  FindingKey key{Kind::kRace, first.place, second.place,
                 static_cast<uint32_t>(relation) << 8 | static_cast<uint32_t>(race.space) << 4 |
                     static_cast<uint32_t>(race.level)};
  // Between cores, which access came first is an accident of the schedule.
  if (first.task == second.task && first.core != second.core && key.place > key.other_place) {
    std::swap(key.place, key.other_place);
  }
  Findings& findings = context_.findings;
  findings.Add(key, findings.Either(second, first), [&](Finding& finding) {
    finding.level = race.level;
    finding.subject = fmt::format("{}A{}", race.second.mode == Mode::kRead ? 'R' : 'W',
                                  race.first.mode == Mode::kRead ? 'R' : 'W');
    finding.space = Name(race.space);
    finding.size = race.bytes.size();
    finding.sites = {findings.SiteOf(first, race.first.mode, race.bytes.begin),
                     findings.SiteOf(second, race.second.mode, race.bytes.begin)};
    if (race.first.mode == Mode::kAtomic && race.second.mode == Mode::kAtomic) {
      finding.notes = {{"both writes are atomic, but their operations or types differ"}};
    }
    finding.hint = findings.outlet().HowToOrder(relation, first, second, race.space);
    finding.timeline = findings.outlet().TimelineOf(first, second, race.space);
  });
}

void RaceCheck::CheckCoreOverlap(const Event& event, const Operand& operand,
                                 std::span<const Overlap> overlaps) {
  const Overlap* first = nullptr;
  RangeMap<std::monostate> contested;
  for (const Overlap& overlap : overlaps) {
    const bool are_atomic = overlap.earlier.mode == Mode::kAtomic && operand.mode == Mode::kAtomic;
    if (overlap.earlier.mode != Mode::kRead && !are_atomic &&
        IsUnorderedRival(event, overlap.earlier.stamp) &&
        (!workspaces_.Overlaps(overlap.bytes) ||
         synchronised_.Overlaps(event.stamp.core, overlap.bytes)) &&
        !polling_.HasPolled(event.stamp.core, overlap.bytes)) {
      first = first != nullptr ? first : &overlap;
      contested.Assign(overlap.bytes, {});
    }
  }
  if (first == nullptr) {
    return;
  }
  Findings& findings = context_.findings;
  findings.Add({Kind::kCoreOverlap, event.stamp.place},
               findings.Either(event.stamp, first->earlier.stamp), [&](Finding& finding) {
                 finding.level = Level::kWarning;
                 finding.space = "GM";
                 contested.ForEach(operand.hull,
                                   [&](Range range, auto) { finding.size += range.size(); });
                 finding.sites = {findings.SiteOf(event.stamp, operand.mode, operand.hull.begin)};
                 finding.notes = {findings.NoteAt(
                     fmt::format("block {} also writes the bytes from {:#x}",
                                 BlockOf(first->earlier.stamp.core).index, first->bytes.begin),
                     first->earlier.stamp.place)};
                 finding.hint = "make each block write only its own share, to the byte";
                 finding.map = MapFault(findings, *operand.region, operand.footprint, contested);
               });
}

void RaceCheck::EndLaunch() {
  for (const Race& race : suspected_) {
    if (!IsSignalling(race) && !(race.may_be_exempt && workspaces_.Overlaps(race.bytes))) {
      Report(race);
    }
  }
  suspected_.clear();
  workspaces_.Clear();
  synchronised_.Clear();
  polling_.Clear();
  cache_.Clear();
}

}  // namespace ksan::shadow
