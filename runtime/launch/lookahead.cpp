#include "runtime/launch/lookahead.h"

#include <cfenv>

#include "runtime/launch/crew.h"
#include "runtime/launch/launch.h"

namespace ksan::runtime {
namespace {

constexpr uint32_t kBlocksAheadPerHelper = 2;
// For the backlogs of all the blocks that run ahead.
constexpr size_t kBacklogBytes = 48 << 20;
constexpr size_t kMostUndefinedPieces = 1024;

}  // namespace

Block& Lookahead::FreeBlock() {
  if (!free_.empty()) {
    Block& block = *free_.back();
    free_.pop_back();
    return block;
  }
  std::vector<CoreSlot*> cores;
  for (const bool is_cube : {true, false}) {
    for (uint32_t subblock = 0; subblock < launch_.shape().CoresPerBlock(is_cube); ++subblock) {
      const uint32_t number = launch_.NumberOf(blocks_.size(), is_cube, subblock);
      cores.push_back(
          &slots_.try_emplace(number, launch_.machine(), number, is_cube).first->second);
    }
  }
  return *blocks_.emplace_back(std::make_unique<Block>(launch_, std::move(cores)));
}

Block& Lookahead::TakeNext() {
  Lock lock(mutex_);
  if (ahead_.empty()) {
    Block& block = FreeBlock();
    const uint32_t index = next_++;
    lock.unlock();
    block.Begin(index);
    return block;
  }
  Block& block = *ahead_.front().block;
  wanted_ = &block;
  if (IsRunning(ahead_.front())) {
    block.AskToPause();
    has_stopped_.wait(lock, [&] { return !IsRunning(ahead_.front()); });
  }
  wanted_ = nullptr;
  // Short blocks cost more to hand over than to run.
  if (ahead_.front().state == State::kWaiting && !block.is_long()) {
    is_open_ = false;
  }
  ahead_.erase(ahead_.begin());
  has_work_.notify_one();
  return block;
}

void Lookahead::GiveBack(Block& ended) {
  const Lock lock(mutex_);
  free_.push_back(&ended);
  has_work_.notify_one();
}

void Lookahead::Open() {
  if (!is_open_ && launch_.machine().jobs() > 1) {
    Hire();
    const Lock lock(mutex_);
    is_open_ = true;
    has_work_.notify_all();
  }
}

void Lookahead::Hire() {
  if (helpers_ != 0) {
    return;
  }
  helpers_ = std::min({launch_.machine().jobs(), launch_.shape().blocks, launch_.seats()}) - 1;
  // Whatever a later block may touch without a race stays as it is now until that block's turn.
  launch_.machine().memory().ForEachLive([&](const Allocation& live) {
    const shadow::RangeMap<shadow::Taint>& bits = live.region.undefined_bits;
    if (!bits.empty()) {
      undefined_[&live.region] =
          bits.pieces() <= kMostUndefinedPieces ? std::optional(bits) : std::nullopt;
    }
  });
  std::deque<shadow::Backlog>& backlogs = Crew::OfProcess().backlogs();
  backlogs.resize(std::max(backlogs.size(), MostAhead() + 1));
  // A block inherits its thread's rounding, which the program may have changed.
  std::fenv_t rounding;
  std::fegetenv(&rounding);
  Crew::OfProcess().Start(helpers_, [this, rounding] {
    std::fesetenv(&rounding);
    const Deadline::Alarm alarm(launch_.deadline());
    Work();
  });
}

void Lookahead::Pause(Lock& lock) {
  is_pausing_ = true;
  for (const Ahead& ahead : ahead_) {
    if (IsRunning(ahead)) {
      ahead.block->AskToPause();
    }
  }
  has_stopped_.wait(lock, [&] { return std::ranges::none_of(ahead_, IsRunning); });
  is_pausing_ = false;
}

void Lookahead::WhilePaused(const std::function<void()>& work) {
  Lock lock(mutex_);
  Pause(lock);
  work();
  has_work_.notify_all();
}

void Lookahead::Stop() {
  if (helpers_ != 0) {
    WhilePaused([this] { is_over_ = true; });
    Crew::OfProcess().Finish();
  }
}

size_t Lookahead::MostAhead() const { return size_t{helpers_} * kBlocksAheadPerHelper; }

bool Lookahead::MayBeginAnother() const {
  return is_open_ && next_ < launch_.shape().blocks && ahead_.size() < MostAhead() &&
         (!free_.empty() || blocks_.size() < launch_.seats());
}

void Lookahead::Work() {
  std::deque<shadow::Backlog>& backlogs = Crew::OfProcess().backlogs();
  Lock lock(mutex_);
  while (!is_over_) {
    const auto paused = std::ranges::find_if(ahead_, [this](const Ahead& ahead) {
      return ahead.state == State::kPaused && ahead.block != wanted_;
    });
    if (!is_pausing_ && paused != ahead_.end()) {
      RunAhead(*paused->block, lock);
    } else if (!is_pausing_ && MayBeginAnother()) {
      Block& block = FreeBlock();
      const uint32_t index = next_++;
      ahead_.push_back({&block, State::kRunning});
      // Blocks are seated in their order, and one at a time.
      shadow::Backlog& backlog = backlogs[begun_ahead_++ % (MostAhead() + 1)];
      lock.unlock();
      backlog.Begin(undefined_, kBacklogBytes / (MostAhead() + 1));
      block.BeginAhead(index, backlog);
      lock.lock();
      RunAhead(block, lock);
    } else {
      has_work_.wait(lock);
    }
  }
}

void Lookahead::RunAhead(Block& block, Lock& lock) {
  Find(block).state = State::kRunning;
  lock.unlock();
  block.Run();
  lock.lock();
  Find(block).state = block.is_paused() ? State::kPaused : State::kWaiting;
  has_stopped_.notify_one();
}

}  // namespace ksan::runtime
