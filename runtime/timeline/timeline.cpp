#include "runtime/timeline/timeline.h"

namespace ksan::runtime {

std::unique_ptr<Observer> MakeTimelineKeeper(Machine& /*machine*/) { return nullptr; }

}  // namespace ksan::runtime
