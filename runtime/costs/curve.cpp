#include "runtime/costs/curve.h"

#include <algorithm>

namespace ksan::runtime::costs {

Curve::Curve(std::initializer_list<Run> runs) {
  for (const Run& run : runs) {
    double size = run.first;
    for (const double rate : run.rates) {
      points_.push_back({size, rate});
      size += run.step;
    }
  }
}

double Curve::Peak() const { return std::ranges::max(points_, {}, &Point::rate).rate; }

double Curve::At(double size) const {
  const auto above = std::ranges::upper_bound(points_, size, {}, &Point::size);
  if (above == points_.begin()) {
    return above->rate;
  }
  const Point& below = above[-1];
  if (above == points_.end()) {
    return below.rate;
  }
  return below.rate + (above->rate - below.rate) * (size - below.size) / (above->size - below.size);
}

}  // namespace ksan::runtime::costs
