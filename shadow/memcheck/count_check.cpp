#include "shadow/memcheck/count_check.h"

#include <fmt/format.h>

namespace ksan::shadow {
namespace {

constexpr uint64_t kDataBlock = 32;
constexpr const char* kHint = "if these calls are meant for the same elements, give them one count";

bool IsInPlace(const Event& event, const Operand& result) {
  return std::ranges::any_of(event.operands, [&](const Operand& source) {
    return source.mode == Mode::kRead && source.region == result.region &&
           source.hull == result.hull;
  });
}

}  // namespace

void CountCheck::Check(const Event& event) {
  for (const Operand& operand : event.operands) {
    if (operand.region == &ub_ && operand.mode == Mode::kRead) {
      Read(event, operand);
    }
  }
  for (const Operand& operand : event.operands) {
    if (operand.region == &ub_ && operand.mode != Mode::kRead && operand.is_legal()) {
      Write(event, operand);
    }
  }
}

void CountCheck::Read(const Event& event, const Operand& operand) {
  std::vector<const Value*> in_order;
  std::map<const Value*, uint64_t> bytes_read;
  for (const Range range : operand.footprint.Ranges()) {
    unread_.Erase(range);
    values_.ForEach(range, [&](Range part, const std::shared_ptr<Value>& value) {
      if (value->written.place == event.stamp.place) {
        return;
      }
      value->reader = event.stamp.place;
      if (!bytes_read.contains(value.get())) {
        in_order.push_back(value.get());
      }
      bytes_read[value.get()] += part.size();
    });
  }
  for (const Value* part : in_order) {
    const auto whole = bytes_read.find(part->whole.lock().get());
    if (whole != bytes_read.end() && std::min(whole->second, bytes_read[part]) >= kDataBlock) {
      ReportUnchanged(*part, *whole->first, whole->second);
    }
  }
}

void CountCheck::Write(const Event& event, const Operand& operand) {
  const std::vector<Range> ranges = operand.footprint.Ranges();
  const auto value = std::make_shared<Value>(Value{event.stamp, operand.hull.begin});
  for (const Range range : ranges) {
    value->size += range.size();
  }
  if (IsInPlace(event, operand)) {
    values_.ForEach({value->address, value->address + 1}, [&](Range, const auto& old) {
      const bool is_part = value->size < old->size && event.stamp.place != old->written.place;
      value->whole = is_part ? old : old->whole;
    });
  }
  for (const Range range : ranges) {
    Overwrite(range);
    values_.Assign(range, value);
    unread_.Assign(range, {});
  }
}

void CountCheck::Overwrite(Range range) {
  values_.ForEach(range, [&](Range part, const std::shared_ptr<Value>& value) {
    unread_.ForEach(part, [&](Range unread, std::monostate) {
      value->unread += unread.size();
      value->first_unread = std::min(value->first_unread, unread.begin);
    });
    value->gone += part.size();
    if (value->gone == value->size && value->reader != 0 && value->unread >= kDataBlock) {
      ReportUnread(*value);
    }
  });
}

void CountCheck::ReportUnread(const Value& value) {
  const FindingKey key{report::Kind::kCountMismatch, value.written.place, value.reader};
  findings_.Add(key, value.written, [&](report::Finding& finding) {
    finding.level = report::Level::kWarning;
    finding.subject = "never read";
    finding.space = Name(Space::kUb);
    finding.size = value.unread;
    finding.sites = {findings_.SiteOf(value.written, Mode::kWrite, value.first_unread)};
    finding.notes = {findings_.NoteAt(
        fmt::format("it writes {} bytes, of which {} are read, last by {}", value.size,
                    value.size - value.unread, findings_.outlet().OperationOf(value.reader)),
        value.reader)};
    finding.hint = kHint;
  });
}

void CountCheck::ReportUnchanged(const Value& part, const Value& whole, uint64_t unchanged) {
  const FindingKey key{report::Kind::kCountMismatch, part.written.place, whole.written.place, 1};
  findings_.Add(key, part.written, [&](report::Finding& finding) {
    const Outlet& outlet = findings_.outlet();
    finding.level = report::Level::kWarning;
    finding.subject = "left unchanged";
    finding.space = Name(Space::kUb);
    finding.size = unchanged;
    finding.sites = {findings_.SiteOf(part.written, Mode::kWrite, part.address)};
    finding.notes = {
        findings_.NoteAt(fmt::format("it changes {} of the {} bytes from {}", part.size, whole.size,
                                     outlet.OperationOf(whole.written.place)),
                         whole.written.place),
        findings_.NoteAt("both parts are then read by " + outlet.OperationOf(part.reader),
                         part.reader)};
    finding.hint = kHint;
  });
}

}  // namespace ksan::shadow
