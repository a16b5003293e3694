#include "runtime/timeline/keeper.h"

#include "runtime/core/core.h"
#include "runtime/timeline/pipe_timeline.h"

namespace ksan::runtime {
namespace {

using shadow::Stamp;

// The logs of a launch's first blocks last until the next launch. A race between blocks is
// described once, and nearly always for two of these.
constexpr uint32_t kKeptBlocks = 64;
constexpr size_t kKeptCalls = 256;

static_assert(static_cast<int>(SyncStep::Kind::kSet) == static_cast<int>(LoggedStep::Kind::kSet) &&
              static_cast<int>(SyncStep::Kind::kWait) ==
                  static_cast<int>(LoggedStep::Kind::kWait) &&
              static_cast<int>(SyncStep::Kind::kBarrier) ==
                  static_cast<int>(LoggedStep::Kind::kBarrier));

}  // namespace

class alignas(shadow::kCacheLine) TimelineKeeper::Recorder final : public CoreObserver {
 public:
  Recorder(Core& core, PagePool& pages) : core_(core), pages_(pages) {}

  bool wants_every_scalar_access() const override { return false; }

  void Ran(const char* /*name*/, const shadow::Event& event) override {
    const Stamp& stamp = event.stamp;
    // Only some of the scalar accesses on the chip come here, so all are left out.
    if (stamp.pipe != Pipe::kS ||
        (!event.operands.empty() && event.operands.front().space == shadow::Space::kGm)) {
      Add({stamp.serial, stamp.place, 0, stamp.pipe, {}, LoggedStep::Kind::kWork});
    }
  }

  void Synchronized(const SyncStep& step) override {
    const Stamp& stamp = step.stamp;
    const LoggedStep logged{stamp.serial, stamp.place, step.id,
                            stamp.pipe,   step.peer,   static_cast<LoggedStep::Kind>(step.kind),
                            step.reach};
    step.reach == SyncStep::Reach::kCores ? AddMeeting(logged) : Add(logged);
  }

  // The barrier that ends a block is not the program's.
  void EndBlock() override { log.RemoveLast(); }

  CoreLog log;
  uint32_t id = shadow::kNoCore;  // As in Stamp::core.

 private:
  void Add(LoggedStep step) { log.is_full() ? AddOnNewPage(step) : log.Add(step); }

  [[gnu::noinline]] void AddOnNewPage(LoggedStep step) {
    AddPage();
    log.Add(step);
  }

  [[gnu::noinline]] void AddMeeting(LoggedStep step) {
    if (log.is_full()) {
      AddPage();
    }
    const shadow::CoreOrder& order = core_.shadow().order;
    log.Add(step,
            {step.id, order.NextTime(step.pipe) - 1, order.SnapshotOf(order.known(step.pipe))});
  }

  void AddPage() {
    if (core_.is_ahead() && pages_.is_overdrawn()) {
      core_.TakeTurn();
    }
    log.AddPage(pages_, core_.is_ahead());
  }

  Core& core_;
  PagePool& pages_;
};

TimelineKeeper::TimelineKeeper(const Places& places, const shadow::TaskOrder& tasks)
    : places_(places), tasks_(tasks) {}

TimelineKeeper::~TimelineKeeper() = default;

void TimelineKeeper::BeginLaunch(const KsanKernel& /*kernel*/, const LaunchShape& shape) {
  shape_ = shape;
  is_launch_running_ = true;
  for (auto& [core, recorder] : recorders_) {
    recorder->log.Clear(pages_);
    recorder->id = shadow::kNoCore;
  }
  for (auto& [core, log] : ended_) {
    log.Clear(pages_);
  }
}

CoreObserver& TimelineKeeper::BeginBlock(Core& core) {
  const std::scoped_lock lock(mutex_);
  std::unique_ptr<Recorder>& recorder = recorders_[&core];
  if (recorder == nullptr) {
    recorder = std::make_unique<Recorder>(core, pages_);
  }
  if (recorder->id != shadow::kNoCore && BlockOf(recorder->id) < kKeptBlocks) {
    recorder->log.Trim(pages_);
    std::swap(ended_[recorder->id], recorder->log);
  }
  recorder->log.Clear(pages_);
  recorder->id = core.id();
  return *recorder;
}

void TimelineKeeper::NoteCall(const Stamp& call) {
  if (calls_.size() == kKeptCalls) {
    calls_.pop_front();
  }
  calls_.push_back({call, tasks_.known(), tasks_.host()});
}

uint32_t TimelineKeeper::BlockOf(uint32_t core) const {
  return core >= shadow::kFirstCubeCore ? core - shadow::kFirstCubeCore
                                        : core / shape_.vector_cores;
}

const CoreLog* TimelineKeeper::LogOf(uint32_t core, const Stamp& now) const {
  if (BlockOf(core) >= kKeptBlocks && !(is_launch_running_ && BlockOf(core) == BlockOf(now.core))) {
    return nullptr;
  }
  for (const auto& [owner, recorder] : recorders_) {
    if (recorder->id == core) {
      return &recorder->log;
    }
  }
  const auto ended = ended_.find(core);
  return ended != ended_.end() ? &ended->second : nullptr;
}

report::Timeline TimelineKeeper::Draw(const Stamp& first, const Stamp& second,
                                      shadow::Space space) const {
  if (first.task != second.task || !first.on_core() || !second.on_core()) {
    return DrawStreams(places_, tasks_, calls_, first, second);
  }
  const std::scoped_lock lock(mutex_);
  const auto excerpt = [&](uint32_t core) {
    const CoreLog* log = LogOf(core, second);
    if (log == nullptr) {
      return LogExcerpt();
    }
    // A block may have run on before an access to GM is judged.
    uint64_t end = 0;
    if (is_launch_running_ && space == shadow::Space::kGm && core == second.core) {
      end = std::max(log->EndOf(second.serial), first.core == core ? log->EndOf(first.serial) : 0);
    }
    return log->Excerpt(end != 0 ? end : log->size());
  };
  return first.core == second.core
             ? DrawOneCore(places_, excerpt(first.core), first, second)
             : DrawTwoCores(places_, {excerpt(first.core), excerpt(second.core)}, first, second);
}

}  // namespace ksan::runtime
