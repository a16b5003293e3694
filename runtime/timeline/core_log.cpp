#include "runtime/timeline/core_log.h"

#include <algorithm>

namespace ksan::runtime {
namespace {

constexpr size_t kShownPages = 4;
// Also the first page, and the one that is being filled.
constexpr size_t kKeptPages = kShownPages + 2;
constexpr size_t kMostLentPages = (32 << 20) / sizeof(LogPage);

}  // namespace

bool PagePool::is_overdrawn() const {
  const std::scoped_lock lock(mutex_);
  return lent_ > kMostLentPages;
}

std::unique_ptr<LogPage> PagePool::Take() {
  const std::scoped_lock lock(mutex_);
  ++lent_;
  if (free_.empty()) {
    return std::make_unique<LogPage>();
  }
  std::unique_ptr<LogPage> page = std::move(free_.back());
  free_.pop_back();
  return page;
}

void PagePool::Give(std::unique_ptr<LogPage> page) {
  page->meetings.clear();
  const std::scoped_lock lock(mutex_);
  --lent_;
  free_.push_back(std::move(page));
}

void CoreLog::Add(LoggedStep step, Meeting meeting) {
  std::vector<Meeting>& meetings = pages_.back()->meetings;
  step.id = meetings.size();
  meetings.push_back(std::move(meeting));
  Add(step);
}

void CoreLog::AddPage(PagePool& pool, bool keeps_all) {
  next_ = pages_.emplace_back(pool.Take())->steps.data();
  end_ = next_ + LogPage::kSteps;
  if (!keeps_all) {
    Trim(pool);
  }
}

void CoreLog::Trim(PagePool& pool) {
  if (pages_.size() <= kKeptPages) {
    return;
  }
  const size_t surplus = pages_.size() - kKeptPages;
  for (size_t page = 1; page <= surplus; ++page) {
    pool.Give(std::move(pages_[page]));
  }
  std::erase(pages_, nullptr);
  dropped_ += surplus;
}

void CoreLog::Clear(PagePool& pool) {
  for (std::unique_ptr<LogPage>& page : pages_) {
    pool.Give(std::move(page));
  }
  pages_.clear();
  next_ = end_ = nullptr;
  dropped_ = 0;
}

const LogPage& CoreLog::PageOf(uint64_t step) const {
  const uint64_t page = step / LogPage::kSteps;
  return *pages_[page == 0 ? 0 : page - dropped_];
}

uint64_t CoreLog::EndOf(uint32_t serial) const {
  const uint64_t oldest = dropped_ == 0 ? 0 : (dropped_ + 1) * LogPage::kSteps;
  for (uint64_t end = size(); end > oldest; --end) {
    const LoggedStep& step = PageOf(end - 1).steps[(end - 1) % LogPage::kSteps];
    if (step.serial == serial && step.kind == LoggedStep::Kind::kWork) {
      return end;
    }
  }
  return 0;
}

LogExcerpt CoreLog::Excerpt(uint64_t end) const {
  LogExcerpt excerpt;
  const auto copy = [&](uint64_t from, uint64_t to) {
    for (; from < to; ++from) {
      const LogPage& page = PageOf(from);
      LoggedStep& step = excerpt.steps.emplace_back(page.steps[from % LogPage::kSteps]);
      if (step.reach == SyncStep::Reach::kCores) {
        excerpt.meetings.push_back(page.meetings[step.id]);
        step.id = excerpt.meetings.size() - 1;
      }
    }
  };
  const uint64_t head = std::min<uint64_t>(end, LogPage::kSteps);
  const uint64_t oldest = dropped_ == 0 ? 0 : (dropped_ + 1) * LogPage::kSteps;
  const uint64_t tail =
      std::max({head, end - std::min<uint64_t>(end, kShownPages * LogPage::kSteps), oldest});
  copy(0, head);
  if (tail > head) {
    excerpt.steps.push_back(
        {.id = static_cast<uint32_t>(std::min<uint64_t>(tail - head, UINT32_MAX)),
         .kind = LoggedStep::Kind::kGap});
  }
  copy(tail, end);
  return excerpt;
}

}  // namespace ksan::runtime
