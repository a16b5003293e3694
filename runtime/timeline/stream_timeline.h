// Draws a race between two streams, or between a stream and the host.
#pragma once

#include <deque>

#include "runtime/device/places.h"

namespace ksan::runtime {

// A call that the host carries out itself, or one that gives a stream a task.
struct HostCall {
  shadow::Stamp stamp;
  shadow::StreamClock known;          // What it comes after.
  shadow::StreamClock known_to_host;  // The part of that which the host has waited for.
};

// `calls` are the latest ones, up to that of `second`.
report::Timeline DrawStreams(const Places& places, const shadow::TaskOrder& tasks,
                             const std::deque<HostCall>& calls, const shadow::Stamp& first,
                             const shadow::Stamp& second);

}  // namespace ksan::runtime
