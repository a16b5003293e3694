// Finds calls on one tensor whose counts disagree, though each stays within its buffer.
//
// A value is what one instruction wrote to UB. Two things betray a count that is too small: a part
// of a value is never read, or a part is changed in place and then read together with the rest.
// Correct kernels do both, to drop a tile's tail or to negate half of a row, so this runs only on
// request. Less than a data block is taken for padding, and what one call does on its own is
// silent.
#pragma once

#include "shadow/context.h"

namespace ksan::shadow {

class CountCheck {
 public:
  CountCheck(Findings& findings, const Region& ub) : findings_(findings), ub_(ub) {}

  // Call for each of a core's events.
  void Check(const Event& event);
  void EndBlock() { Overwrite(ub_.bytes); }

 private:
  struct Value {
    Stamp written;
    uint64_t address = 0;
    uint64_t size = 0;
    std::weak_ptr<Value> whole;  // The larger value of which it has changed a part in place.
    PlaceId reader = 0;          // The last, other than the call that wrote it.
    // Of the bytes that have since been overwritten:
    uint64_t gone = 0;
    uint64_t unread = 0;
    uint64_t first_unread = UINT64_MAX;
  };

  void Read(const Event& event, const Operand& operand);
  void Write(const Event& event, const Operand& operand);
  void Overwrite(Range range);
  void ReportUnread(const Value& value);
  void ReportUnchanged(const Value& part, const Value& whole, uint64_t unchanged);

  Findings& findings_;
  const Region& ub_;
  RangeMap<std::shared_ptr<Value>> values_;
  RangeMap<std::monostate> unread_;
};

}  // namespace ksan::shadow
