#include "shadow/racecheck/scalar_cache.h"

#include <fmt/format.h>

#include <utility>

namespace ksan::shadow {

using report::Finding;
using report::Kind;

void ScalarCache::Clear() {
  lines_ = {};
  flushes_ = {};
  last_stores_ = {};
}

uint32_t ScalarCache::FlushAfter(const Stamp& store, uint64_t line) const {
  const auto flushes = flushes_.find(Key(store.core, line));
  if (flushes == flushes_.end()) {
    return 0;
  }
  const auto flush = std::ranges::upper_bound(flushes->second, store.time);
  return flush != flushes->second.end() ? *flush : 0;
}

bool ScalarCache::IsWrittenBackFor(const Event& event, const Stamp& store, uint64_t line) const {
  Stamp flush = store;
  flush.time = FlushAfter(store, line);
  return flush.time != 0 &&
         (store.core == event.stamp.core || event.core->IsOrdered(flush, event.stamp));
}

void ScalarCache::CheckVisible(const Event& event, const Operand& operand, const Overlap& write,
                               bool is_signal) {
  const Stamp& writer = write.earlier.stamp;
  const Stamp& now = event.stamp;
  if (writer.is_cached && now.is_cached && writer.core == now.core) {
    return;
  }
  for (uint64_t address = write.bytes.begin;
       address < write.bytes.end &&
       CheckLineVisible(event, operand.mode, {writer, address}, is_signal);) {
    address = (address / kLineBytes + 1) * kLineBytes;
  }
}

bool ScalarCache::IsFresh(const Event& event, const Line& copy, const Stamp& write) {
  return write.SharesPipeWith(event.stamp)
             ? write.time < copy.filled.time
             : event.core->order.Knows(copy.known_at_fill, write.core, write.pipe, write.time);
}

bool ScalarCache::CheckLineVisible(const Event& event, Mode mode, const Store& store,
                                   bool is_signal) {
  const Stamp& writer = store.stamp;
  const uint64_t line = store.address / kLineBytes;
  if (writer.is_cached) {
    // A poll waits for the write-back, whenever it comes.
    const bool is_visible = is_signal
                                ? FlushAfter(writer, line) != 0 || !lines_.contains(writer.core)
                                : IsWrittenBackFor(event, writer, line);
    if (!is_visible) {
      ReportMissingFlush(event, mode, store, nullptr);
      return false;
    }
  }
  if (!event.stamp.is_cached || mode != Mode::kRead) {
    return true;
  }
  const Lines& lines = lines_[event.stamp.core];
  const auto held = lines.find(line);
  if (held != lines.end() && !IsFresh(event, held->second, writer)) {
    ReportMissingFlush(event, mode, store, &held->second);
    return false;
  }
  return true;
}

void ScalarCache::Access(const Event& event, const Operand& operand) {
  Lines& lines = lines_[event.stamp.core];
  for (uint64_t line = operand.hull.begin / kLineBytes; line * kLineBytes < operand.hull.end;
       ++line) {
    Line& held =
        lines.try_emplace(line, Line{event.stamp, event.core->order.known(Pipe::kS)}).first->second;
    if (operand.mode != Mode::kRead) {
      held.is_dirty = true;
      CheckSharedLine(event, held, std::max(operand.hull.begin, line * kLineBytes));
    }
  }
}

void ScalarCache::CheckSharedLine(const Event& event, const Line& copy, uint64_t address) {
  const uint64_t line = address / kLineBytes;
  const Store last = std::exchange(last_stores_[line], Store{event.stamp, address});
  if (!last.stamp.on_core() || last.stamp.core == event.stamp.core) {
    return;
  }
  if (event.core->IsOrdered(last.stamp, event.stamp)) {
    if (!IsWrittenBackFor(event, last.stamp, line)) {
      ReportMissingFlush(event, Mode::kWrite, last, nullptr);
    } else if (!IsFresh(event, copy, last.stamp)) {
      ReportMissingFlush(event, Mode::kWrite, last, &copy);
    }
    return;
  }
  Findings& findings = context_.findings;
  const auto [low, high] = std::minmax(last.stamp.place, event.stamp.place);
  findings.Add(
      {Kind::kLostUpdate, low, high}, findings.Either(event.stamp, last.stamp),
      [&](Finding& finding) {
        finding.space = "GM";
        finding.sites = {findings.SiteOf(last.stamp, Mode::kWrite, last.address),
                         findings.SiteOf(event.stamp, Mode::kWrite, address)};
        finding.notes = {{fmt::format("each core writes back its own copy of the {} bytes at {:#x}",
                                      kLineBytes, line * kLineBytes)}};
        finding.hint = fmt::format("keep the cores' scalar stores {} bytes apart", kLineBytes);
        finding.timeline = findings.outlet().TimelineOf(last.stamp, event.stamp, Space::kGm);
      });
}

void ScalarCache::ReportMissingFlush(const Event& event, Mode mode, const Store& write,
                                     const Line* stale) {
  if (!context_.options.check_dcci) {
    return;
  }
  Findings& findings = context_.findings;
  findings.Add({Kind::kMissingDcci, write.stamp.place, event.stamp.place},
               findings.Either(event.stamp, write.stamp), [&](Finding& finding) {
                 finding.space = "GM";
                 finding.sites = {findings.SiteOf(write.stamp, Mode::kWrite, write.address),
                                  findings.SiteOf(event.stamp, mode, write.address)};
                 if (stale != nullptr) {
                   finding.notes = {findings.NoteAt(
                       "the second core may hold the line since its access", stale->filled.place)};
                 }
                 finding.hint = findings.outlet().HowToFlush(stale != nullptr);
                 finding.timeline =
                     findings.outlet().TimelineOf(write.stamp, event.stamp, Space::kGm);
               });
}

void ScalarCache::Flush(const Stamp& by, uint64_t address) {
  const auto line = lines_[by.core].extract(address / kLineBytes);
  if (line && line.mapped().is_dirty) {
    flushes_[Key(by.core, line.key())].push_back(by.time);
  }
}

void ScalarCache::FlushAll(const Stamp& by) {
  for (const auto& [line, held] : std::exchange(lines_[by.core], {})) {
    if (held.is_dirty) {
      flushes_[Key(by.core, line)].push_back(by.time);
    }
  }
}

}  // namespace ksan::shadow
