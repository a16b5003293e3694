#include "runtime/matmul/advice.h"

#include "shadow/findings.h"

namespace ksan::runtime::matmul {

const char* AdviseOrder(const Places& places, const shadow::Stamp& first,
                        const shadow::Stamp& second, shadow::Space space) {
  const auto is_on_cube = [](const shadow::Stamp& access) {
    return shadow::BlockOf(access.core).type == report::CoreType::kCube;
  };
  const auto is_served = [&](const shadow::Stamp& access) {
    return is_on_cube(access) && places.IsServed(access.place);
  };
  const auto computes = [&](const shadow::Stamp& access) {
    const std::string& call = places.OperationOf(access.place);
    return is_on_cube(access) && (call.starts_with("Iterate") || call == "GetTensorC");
  };
  if (first.task != second.task ||
      (is_on_cube(first) && is_on_cube(second) && first.core != second.core)) {
    return nullptr;
  }
  if (is_served(first) || is_served(second)) {
    return "the cube core serves a vector core's call, so order the other access with that call; "
           "an asynchronous one lasts until its WaitIterateAll, WaitIterateBatch or GetTensorC";
  }
  if (space != shadow::Space::kGm && computes(first) && computes(second)) {
    return "Matmul objects share their buffers, so call End() on one before the next computes";
  }
  return nullptr;
}

}  // namespace ksan::runtime::matmul
