// A measured rate that depends on a size.
#pragma once

#include <initializer_list>
#include <vector>

namespace ksan::runtime::costs {

class Curve {
 public:
  // Rates at evenly spaced sizes.
  struct Run {
    double first;
    double step;
    std::initializer_list<double> rates;
  };

  Curve() = default;
  Curve(std::initializer_list<Run> runs);

  bool empty() const { return points_.empty(); }
  double last_size() const { return points_.back().size; }
  double Peak() const;
  // Straight between the points, and level beyond them.
  double At(double size) const;

 private:
  struct Point {
    double size;
    double rate;
  };

  std::vector<Point> points_;
};

}  // namespace ksan::runtime::costs
