#include "runtime/profile/profile.h"

namespace ksan::runtime {

std::unique_ptr<Observer> MakeProfiler(Machine& /*machine*/) { return nullptr; }

}  // namespace ksan::runtime
