// The steps that one core's pipes took in one block.
//
// A log keeps the block's first steps and its latest. While the block runs ahead of its turn it
// keeps them all, since its accesses to GM have yet to be judged. What it shows of them is the same
// either way, so that a report does not depend on the number of jobs.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "report/finding.h"
#include "runtime/core/observer.h"
#include "shadow/order/snapshot.h"

namespace ksan::runtime {

// What a signal between cores tells, or what a wait for one has learned.
struct Meeting {
  uint32_t id = 0;
  uint32_t time = 0;  // Of the last instruction that the signal follows on its pipe.
  shadow::Snapshot known;
};

struct LoggedStep {
  enum class Kind : uint8_t { kSet, kWait, kBarrier, kWork, kGap };

  uint32_t serial;
  shadow::PlaceId place;
  uint32_t id;  // Between cores, the position of its Meeting. For a gap, its steps.
  shadow::Pipe pipe;
  shadow::Pipe peer;
  Kind kind;
  SyncStep::Reach reach;
};

struct LogPage {
  static constexpr size_t kSteps = 256;

  std::array<LoggedStep, kSteps> steps;
  std::vector<Meeting> meetings;
};

// The pages that no log holds. Any thread may use it.
class PagePool {
 public:
  bool is_overdrawn() const;
  std::unique_ptr<LogPage> Take();
  void Give(std::unique_ptr<LogPage> page);

 private:
  mutable std::mutex mutex_;
  std::vector<std::unique_ptr<LogPage>> free_;
  size_t lent_ = 0;
};

// A stretch of a log, with a gap for what is not shown.
struct LogExcerpt {
  std::vector<LoggedStep> steps;
  std::vector<Meeting> meetings;
};

class CoreLog {
 public:
  bool is_full() const { return next_ == end_; }
  void Add(const LoggedStep& step) { *next_++ = step; }
  void Add(LoggedStep step, Meeting meeting);
  void RemoveLast() { --next_; }

  void AddPage(PagePool& pool, bool keeps_all);
  // Gives back the pages that can no longer be shown.
  void Trim(PagePool& pool);
  void Clear(PagePool& pool);

  // Steps count from the block's start, whether they are kept or not.
  uint64_t size() const { return (pages_.size() + dropped_) * LogPage::kSteps - (end_ - next_); }
  // The number of steps up to and including the instruction, or 0 if it is not kept.
  uint64_t EndOf(uint32_t serial) const;
  // As the log was when it had `end` steps.
  LogExcerpt Excerpt(uint64_t end) const;

 private:
  const LogPage& PageOf(uint64_t step) const;

  LoggedStep* next_ = nullptr;
  LoggedStep* end_ = nullptr;
  std::vector<std::unique_ptr<LogPage>> pages_;
  uint64_t dropped_ = 0;  // Pages, after the first.
};

}  // namespace ksan::runtime
