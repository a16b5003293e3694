// Extents that are equal in the given shapes are taken for one quantity, and change together. A
// point gives each such quantity a size.
#include "sdk/opcheck/sweep.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "runtime/abi/host.h"
#include "sdk/opcheck/check.h"
#include "sdk/opcheck/npy.h"
#include "sdk/opcheck/values.h"

namespace ksan::opcheck {
namespace {

using Point = op::Dims;

// A swept call may always have this many elements, or else four times as many as the given one.
constexpr uint64_t kSmallCall = 1 << 20;
constexpr uint64_t kMostGrowth = 4;

std::set<int64_t> AwkwardSizes(int64_t given) {
  const int64_t cores = ksan_chip()->vector_cores;
  std::set<int64_t> sizes = {1, 2, 3, 7, 8, 16, cores - 1, cores + 1, 2 * cores + 1, 2 * given + 1};
  // The larger steps suit a tiling that takes only whole blocks.
  for (const int64_t step : {1, 16, 64}) {
    sizes.insert({given - step, given + step});
  }
  // Blocks, repeats and most tiles hold a power of two of elements.
  for (int64_t tile = 8; tile <= std::max<int64_t>(2 * given, 256); tile *= 2) {
    sizes.insert(tile + 1);
  }
  sizes.erase(sizes.begin(), sizes.lower_bound(1));
  return sizes;
}

Point ExtentsToVary(const Request& request) {
  Point extents;
  std::set<int64_t> fixed;
  for (const TensorSpec& spec : request.tensors) {
    for (const int64_t extent : spec.shape.value_or(op::Dims())) {
      if (!FitsAnyShape(spec)) {
        fixed.insert(extent);
      } else if (std::ranges::count(extents, extent) == 0) {
        extents.push_back(extent);
      }
    }
  }
  for (const int64_t extent : request.swept_extents) {
    if (fixed.contains(extent)) {
      Refuse("--sweep-extents: {} is an extent of listed values or of a file of integers", extent);
    }
    if (std::ranges::count(extents, extent) == 0) {
      Refuse("--sweep-extents: no given shape has the extent {}", extent);
    }
  }
  std::erase_if(extents, [&](int64_t extent) {
    // A 1 mostly means a scalar or a broadcast.
    return request.swept_extents.empty() ? extent <= 1 || fixed.contains(extent)
                                         : std::ranges::count(request.swept_extents, extent) == 0;
  });
  if (extents.empty()) {
    Refuse(
        "--sweep has nothing to vary: it keeps extents of 1, and those of listed values and of "
        "files of integers");
  }
  return extents;
}

std::string RangeOfFile(const std::string& file) {
  const Array array = ReadNpy(file);
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (size_t i = 0, count = CountElements(array.shape); i < count; ++i) {
    if (const auto value = static_cast<double>(ElementOf(array, i)); std::isfinite(value)) {
      low = std::min(low, value);
      high = std::max(high, value);
    }
  }
  return low <= high ? fmt::format("{:g}..{:g}", low, high) : "";
}

class Sweeper {
 public:
  Sweeper(const Project& project, const Request& request)
      : project_(project), request_(request), given_(ExtentsToVary(request)) {}

  int Run() {
    Say(fmt::format("Sweeping the extents {}:", ShapeText(given_)));
    if (Try(given_) == Outcome::kRejected || !broken_keys_.empty()) {
      return CheckCall(project_, request_);
    }
    for (size_t axis = 0; axis < given_.size(); ++axis) {
      for (const int64_t size : AwkwardSizes(given_[axis])) {
        Try(With(given_, axis, size));
      }
    }
    for (const int64_t size : {1, 3, 17}) {
      Try(Point(given_.size(), size));
    }
    for (const int64_t step : {-1, 1}) {
      Point point = given_;
      std::ranges::for_each(point,
                            [&](int64_t& size) { size = std::max<int64_t>(size + step, 1); });
      Try(point);
    }
    Shrink();
    return Conclude();
  }

 private:
  static Point With(Point point, size_t axis, int64_t size) {
    point[axis] = size;
    return point;
  }

  Request At(const Point& point) const {
    Request request = request_;
    if (point != given_) {
      request.save_folder.clear();
    }
    for (TensorSpec& spec : request.tensors) {
      op::Dims shape = spec.shape.value_or(op::Dims());
      for (int64_t& extent : shape) {
        const size_t axis = std::ranges::find(given_, extent) - given_.begin();
        extent = axis < given_.size() ? point[axis] : extent;
      }
      if (spec.shape && shape != *spec.shape) {
        spec.shape = shape;
        if (!spec.file.empty()) {
          spec.values = RangeOfFile(std::exchange(spec.file, ""));
        }
      }
    }
    return request;
  }

  double Elements(const Point& point) const {
    double total = 0;
    for (const TensorSpec& spec : At(point).tensors) {
      double count = 1;
      std::ranges::for_each(spec.shape.value_or(op::Dims()), [&](int64_t size) { count *= size; });
      total += count;
    }
    return total;
  }

  Outcome::Kind Try(const Point& point) {
    if (!outcomes_.contains(point)) {
      if (Elements(point) > std::max<double>(kSmallCall, kMostGrowth * Elements(given_))) {
        return Outcome::kRejected;
      }
      const Outcome outcome = TryCall(project_, At(point), broken_keys_);
      Say(fmt::format("  {:16} {}", ShapeText(point), outcome.text));
      outcomes_[point] = outcome.kind;
    }
    return outcomes_[point];
  }

  // The smallest of the points with the worst outcome.
  Point Worst() const {
    return std::ranges::min_element(
               outcomes_, {},
               [&](const auto& entry) { return std::pair(-entry.second, Elements(entry.first)); })
        ->first;
  }

  void Shrink() {
    for (Point before; outcomes_[Worst()] == Outcome::kFailed && before != Worst();) {
      before = Worst();
      for (size_t axis = 0; axis < given_.size(); ++axis) {
        const Point worst = Worst();
        for (const int64_t size : AwkwardSizes(given_[axis])) {
          if (size >= worst[axis] || Try(With(worst, axis, size)) == Outcome::kFailed) {
            break;
          }
        }
      }
    }
  }

  int Conclude() {
    const auto count = [&](Outcome::Kind kind) {
      return std::ranges::count_if(outcomes_, [&](auto& entry) { return entry.second == kind; });
    };
    const Outcome::Kind worst = outcomes_[Worst()];
    const Point point = worst == Outcome::kClean ? given_ : Worst();
    const Request shown = At(point);
    Say(fmt::format("The call at {}:", ShapeText(point)));
    const int status = CheckCall(project_, shown, request_.sweep_timeout);
    Say(fmt::format(
        "Swept {} shapes: {} clean, {} with warnings, {} failed, {} not checked, {} rejected",
        outcomes_.size(), count(Outcome::kClean), count(Outcome::kWarned), count(Outcome::kFailed),
        count(Outcome::kUnchecked), count(Outcome::kRejected)));
    if (worst != Outcome::kClean) {
      Words command = {"ksan", "op"};
      Append(command, CallArguments(shown));
      Append(command, JudgingFlags(shown));
      Say(fmt::format("The smallest {}: {}",
                      worst == Outcome::kFailed   ? "failing command"
                      : worst == Outcome::kWarned ? "command with a warning"
                                                  : "command that was not checked",
                      ShellCommand(command)));
    }
    return status;
  }

  const Project& project_;
  const Request& request_;
  Point given_;
  Words broken_keys_;
  std::map<Point, Outcome::Kind> outcomes_;
};

}  // namespace

int Sweep(const Project& project, const Request& request) {
  return Sweeper(project, request).Run();
}

}  // namespace ksan::opcheck
