#include "runtime/launch/deadline.h"

#include <fmt/format.h>
#include <link.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "report/time_limit.h"
#include "runtime/debug/debug.h"
#include "runtime/launch/block.h"
#include "runtime/launch/host_cpu.h"

namespace ksan::runtime {
namespace {

constexpr timespec kBetweenSignals{.tv_nsec = 5'000'000};

// Programs take real-time signals from the bottom, and Valgrind has the top one.
int AlarmSignal() { return SIGRTMAX - 1; }

uint32_t LimitInSeconds() {
  static const uint32_t kSeconds = [] {
    const std::optional<uint32_t> seconds = report::TimeoutOfEnvironment();
    if (!seconds) {
      fmt::print(stderr, "[ksan] {}; launches have no limit.\n", report::kBadTimeoutVariable);
    }
    return IsDebugged() ? 0 : seconds.value_or(0);
  }();
  return kSeconds;
}

shadow::Range SegmentAround(uintptr_t address) {
  shadow::Range found{address, address};
  dl_iterate_phdr(
      [](dl_phdr_info* module, size_t, void* data) {
        auto& found = *static_cast<shadow::Range*>(data);
        for (const auto& segment : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
          const uintptr_t begin = module->dlpi_addr + segment.p_vaddr;
          if (segment.p_type == PT_LOAD && found.begin - begin < segment.p_memsz) {
            found = {begin, begin + segment.p_memsz};
            return 1;
          }
        }
        return 0;
      },
      &found);
  return found;
}

}  // namespace

Deadline::Deadline(const KsanKernel& kernel) : seconds_(LimitInSeconds()) {
  if (seconds_ == 0) {
    return;
  }
  clock_gettime(CLOCK_MONOTONIC, &due_);
  due_.tv_sec += seconds_;
  kernel_code_ = SegmentAround(reinterpret_cast<uintptr_t>(
      kernel.vector_cores != 0 ? kernel.vector_entry : kernel.cube_entry));
  struct sigaction action{};
  action.sa_sigaction = Ring;
  // The handler may never return, so its signal must not be left blocked.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  sigaction(AlarmSignal(), &action, &earlier_action_);
}

Deadline::~Deadline() {
  if (seconds_ != 0) {
    sigaction(AlarmSignal(), &earlier_action_, nullptr);
  }
}

bool Deadline::MayStopAt(const ucontext_t& context, shadow::Range stack) const {
  if (PcOf(context) - kernel_code_.begin >= kernel_code_.size()) {
    return false;
  }
  // The runtime may be using the program's copy of a template. Only the last frame may be its own.
  for (uintptr_t frame = FrameOf(context); frame >= stack.begin && frame < stack.end;) {
    const auto* record = reinterpret_cast<const uintptr_t*>(frame);
    if (IsInRuntime(record[1])) {
      return record[0] == stack.end;
    }
    stack.begin = frame + 1;
    frame = record[0];
  }
  return false;
}

void Deadline::Ring(int /*number*/, siginfo_t* signal, void* context) {
  if (signal->si_code != SI_TIMER) {
    return;
  }
  static_cast<Deadline*>(signal->si_value.sival_ptr)->has_passed_ = true;
  if (Core* core = Core::Running()) {
    static_cast<Block&>(core->scheduler()).NoteOvertime(*static_cast<ucontext_t*>(context));
  }
}

Deadline::Alarm::Alarm(Deadline& deadline) {
  if (deadline.seconds_ == 0) {
    return;
  }
  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = AlarmSignal();
  event.sigev_value.sival_ptr = &deadline;
  event._sigev_un._tid = gettid();
  is_set_ = timer_create(CLOCK_MONOTONIC, &event, &timer_) == 0;
  if (!is_set_) {
    fmt::print(stderr, "[ksan] cannot set a timer: {}; this launch has no limit.\n",
               std::strerror(errno));
    return;
  }
  sigset_t own;
  sigemptyset(&own);
  sigaddset(&own, AlarmSignal());
  pthread_sigmask(SIG_UNBLOCK, &own, &earlier_mask_);
  const itimerspec times{.it_interval = kBetweenSignals, .it_value = deadline.due_};
  timer_settime(timer_, TIMER_ABSTIME, &times, nullptr);
}

Deadline::Alarm::~Alarm() {
  if (is_set_) {
    timer_delete(timer_);
    pthread_sigmask(SIG_SETMASK, &earlier_mask_, nullptr);
  }
}

}  // namespace ksan::runtime
