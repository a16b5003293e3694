#include "runtime/core/mutexes.h"

#include "runtime/core/core.h"

namespace ksan::runtime {

using shadow::Clock;

Mutexes::Mutex& Mutexes::At(uint32_t id) {
  mutexes_.resize(std::max<size_t>(mutexes_.size(), id + 1));
  return mutexes_[id];
}

void Mutexes::AwaitReleases(Pipe pipe, const Mutex& mutex, const shadow::Stamp& by) {
  pipes_.WaitUntil(pipe, by, "the pipe that holds a mutex never comes to release it",
                   [&mutex, turn = mutex.releases_issued] { return mutex.releases_done >= turn; });
}

void Mutexes::Acquire(Pipe pipe, uint32_t id, const shadow::Stamp& by) {
  const Mutex& mutex = At(id);
  // A pipe does not wait for its own release, so that orders nothing.
  if (mutex.last_releaser != pipe) {
    AwaitReleases(pipe, mutex, by);
    pipes_.Submit(pipe, [this, pipe, &mutex](const Clock&) { order_.Acquire(pipe, mutex.known); });
  }
  core_.Observe(pipe, {"GET_BUF", SyncStep::Kind::kWait, SyncStep::Reach::kMutex, {}, id});
}

void Mutexes::Release(Pipe pipe, uint32_t id, const shadow::Stamp& by) {
  Mutex& mutex = At(id);
  AwaitReleases(pipe, mutex, by);
  core_.Observe(pipe, {"RLS_BUF", SyncStep::Kind::kSet, SyncStep::Reach::kMutex, {}, id});
  ++mutex.releases_issued;
  mutex.last_releaser = pipe;
  pipes_.Submit(pipe, [this, pipe, &mutex](const Clock& at_issue) {
    order_.Acquire(pipe, at_issue);
    mutex.known.Join(order_.Release(pipe));
    ++mutex.releases_done;
    pipes_.RetryAll();
  });
}

}  // namespace ksan::runtime
