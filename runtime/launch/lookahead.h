// Hands out a launch's blocks in their order, and has other threads run the next ones meanwhile.
//
// A block that runs ahead stops as soon as it needs anything that blocks share, and goes on in its
// turn, on the launch's own thread. So the outcome is that of one thread, however many there are.
#pragma once

#include <condition_variable>
#include <mutex>

#include "runtime/launch/block.h"

namespace ksan::runtime {

class Lookahead {
 public:
  Lookahead(Launch& launch, CoreSlots& slots) : launch_(launch), slots_(slots) {}

  // These are for the launch's own thread.

  // The next block, which has begun and is not running. The chip must have a free seat.
  Block& TakeNext();
  void GiveBack(Block& ended);
  // The blocks have proved long enough to be worth handing to other threads.
  void Open();
  void WhilePaused(const std::function<void()>& work);
  // Returns once no other thread is at work. The blocks that ran ahead are dropped.
  void Stop();

 private:
  using Lock = std::unique_lock<std::mutex>;

  enum class State : uint8_t { kRunning, kPaused, kWaiting };
  struct Ahead {
    Block* block;
    State state;
  };

  static bool IsRunning(const Ahead& ahead) { return ahead.state == State::kRunning; }

  void Hire();
  void Work();
  void RunAhead(Block& block, Lock& lock);
  Ahead& Find(const Block& block) { return *std::ranges::find(ahead_, &block, &Ahead::block); }
  size_t MostAhead() const;
  bool MayBeginAnother() const;
  Block& FreeBlock();
  void Pause(Lock& lock);

  Launch& launch_;
  CoreSlots& slots_;
  uint32_t helpers_ = 0;
  shadow::UndefinedGm undefined_;

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable has_stopped_;
  std::vector<std::unique_ptr<Block>> blocks_;
  std::vector<Block*> free_;
  std::vector<Ahead> ahead_;
  const Block* wanted_ = nullptr;  // By the launch's thread.
  uint32_t next_ = 0;
  uint64_t begun_ahead_ = 0;
  bool is_open_ = false;
  bool is_pausing_ = false;
  bool is_over_ = false;
};

}  // namespace ksan::runtime
