#include "runtime/profile/profile.h"

#include <unistd.h>

#include "report/wire.h"
#include "runtime/core/core.h"
#include "runtime/profile/core_watcher.h"

namespace ksan::runtime {
namespace {

class Profiler final : public Observer {
 public:
  explicit Profiler(Machine& machine) : machine_(machine) {}

  void BeginLaunch(const KsanKernel& kernel, const LaunchShape& shape) override {
    kernel_ = &kernel;
    recorder_.emplace(machine_.chip(), machine_.places(), shape);
  }

  CoreObserver& BeginBlock(Core& core) override {
    watchers_.erase(&core);
    return watchers_.try_emplace(&core, *recorder_, core).first->second;
  }

  void EndLaunch(bool ran_to_end) override {
    profile::Recording recording = recorder_->Finish();
    watchers_.clear();
    recorder_.reset();
    const shadow::TaskOrder& tasks = machine_.shadow().tasks();
    recording.launch.device = tasks.task(tasks.current()).device;
    recording.launch.process = getpid();
    recording.launch.is_sanitized = (kernel_->build_flags & KSAN_BUILD_SANITIZED) != 0;
    recording.launch.ran_to_end = ran_to_end;
    machine_.Send(report::Profiled{kernel_->symbol, report::Encode(recording)});
  }

 private:
  Machine& machine_;
  const KsanKernel* kernel_ = nullptr;
  std::optional<profiling::Recorder> recorder_;
  std::map<const Core*, profiling::CoreWatcher> watchers_;
};

}  // namespace

std::unique_ptr<Observer> MakeProfiler(Machine& machine) {
  return machine.shadow().options().profiles ? std::make_unique<Profiler>(machine) : nullptr;
}

}  // namespace ksan::runtime
