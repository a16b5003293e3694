#pragma once

#include "runtime/core/observer.h"

namespace ksan::runtime {

class Machine;

// Null unless the machine's options ask for one.
std::unique_ptr<Observer> MakeProfiler(Machine& machine);

}  // namespace ksan::runtime
