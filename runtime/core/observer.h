// How the profile and the timelines of races learn what the cores do.
#pragma once

#include <memory>

#include "runtime/core/core_place.h"
#include "shadow/event.h"

struct KsanKernel;

namespace ksan::runtime {

class Core;
struct Computation;

// A flag, a mutex or a barrier, as one pipe passes it.
struct SyncStep {
  enum class Kind : uint8_t { kSet, kWait, kBarrier };
  enum class Reach : uint8_t {
    kPipes,  // A flag between two pipes, or a barrier.
    kMutex,
    kCores,
  };

  const char* name = "";
  Kind kind{};
  Reach reach{};
  shadow::Pipe peer{};  // The other end of a flag between two pipes.
  uint32_t id = 0;
  shadow::Stamp stamp;  // It has no time, and the serial of the last operation to get one.
};

// Is told of each pipe's steps in that pipe's order, on the thread that runs the core. During a
// call, the core's order says what the step comes after; for a wait, that includes its set.
class CoreObserver {
 public:
  // Scalar accesses on the chip are much slower if this holds, and mostly left out if not.
  virtual bool wants_every_scalar_access() const = 0;

  // Amid an instruction that does arithmetic.
  virtual void Computes(const Computation& /*computation*/) {}
  // `name` is the intrinsic's. The event has yet to be checked.
  virtual void Ran(const char* name, const shadow::Event& event) = 0;
  // It has been checked, which may have shown that the compiler orders it after others.
  virtual void Checked(const shadow::Event& /*event*/) {}
  virtual void Synchronized(const SyncStep& step) = 0;
  // Not called if the launch is cut short.
  virtual void EndBlock() = 0;

 protected:
  ~CoreObserver() = default;
};

class Observer {
 public:
  virtual ~Observer() = default;

  virtual void BeginLaunch(const KsanKernel& kernel, const LaunchShape& shape) = 0;
  // Any thread may call this. The result must last until the block or the launch ends.
  virtual CoreObserver& BeginBlock(Core& core) = 0;
  virtual void EndLaunch(bool ran_to_end) = 0;
};

}  // namespace ksan::runtime
