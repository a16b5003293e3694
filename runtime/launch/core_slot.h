// A core and its stack, which are kept from one launch to the next.
#pragma once

#include <map>

#include "runtime/core/core.h"
#include "runtime/launch/fiber.h"
#include "runtime/launch/stall_detector.h"
#include "runtime/schedule/core_schedule.h"

namespace ksan::runtime {

struct CoreSlot {
  CoreSlot(Machine& machine, uint32_t number, bool is_cube)
      : core(machine, number, is_cube), fiber(number) {}

  Core core;
  Fiber fiber;
  bool is_resident = false;
  const std::function<bool()>* is_ready = nullptr;
  shadow::Stamp waiting_at;
  StallDetector stall;
  std::optional<CoreSchedule> schedule;
};

// By number: the chip's vector cores, and then its cube cores. Each is made when first needed.
using CoreSlots = std::map<uint32_t, CoreSlot>;

}  // namespace ksan::runtime
