#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "report/names.h"
#include "report/profile/views.h"

namespace ksan::profile {
namespace {

constexpr size_t kListed = 5;
constexpr size_t kLongestText = 100;

// Cycles are means over the chip's cores of one type, and so compare with the launch's time.
class Summary {
 public:
  explicit Summary(const KernelProfile& profile) : profile_(profile), launch_(profile.launch) {
    for (const ChipCore& core : profile.cores) {
      ++cores_[core.is_cube];
    }
  }

  std::string Write() {
    AddHeading();
    AddPipes();
    AddStalls();
    AddLines();
    AddNotes();
    return report::Printable(text_);
  }

 private:
  template <typename... Values>
  void Say(fmt::format_string<Values...> format, Values&&... values) {
    text_ += fmt::format(format, std::forward<Values>(values)...) + '\n';
  }

  double PerCore(uint64_t cycles, bool on_cube) const { return 1.0 * cycles / cores_[on_cube]; }
  double Percent(double cycles) const {
    return 100 * cycles / std::max<uint64_t>(launch_.cycles, 1);
  }
  std::string Time(double cycles) const {
    return fmt::format("{:10.3f} us {:3.0f}%", profile_.Microseconds(cycles), Percent(cycles));
  }

  // The values with the most cycles.
  template <typename Map>
  static auto Longest(const Map& sums) {
    std::vector<typename Map::mapped_type> values;
    values.reserve(sums.size());
    for (const auto& [key, value] : sums) {
      values.push_back(value);
    }
    std::sort(values.begin(), values.end(),
              [](const auto& a, const auto& b) { return a.cycles > b.cycles; });
    values.resize(std::min(values.size(), kListed));
    return values;
  }

  void AddHeading() {
    std::vector<std::string> cores;
    for (const bool on_cube : {true, false}) {
      if (cores_[on_cube] != 0) {
        cores.push_back(fmt::format("{} {}", cores_[on_cube], on_cube ? "cube" : "vector"));
      }
    }
    Say("[ksan] Profile of kernel {}: {} block(s) on {} core(s) of {}",
        report::QuotedKernelName(profile_.symbol, report::Demangle::kFull), launch_.blocks,
        fmt::join(cores, " and "), launch_.chip);
    if (!launch_.ran_to_end) {
      Say("  The launch did not finish. What follows is its work until then.");
    }
    Say("  Estimated time: {:.3f} us ({} cycles)", profile_.Microseconds(launch_.cycles),
        launch_.cycles);
  }

  void AddPipes() {
    std::map<std::pair<bool, Pipe>, Work> pipes;
    for (const Tally& tally : profile_.tallies) {
      if (const Operation& operation = profile_.operations[tally.operation];
          operation.is_instruction()) {
        pipes[{operation.on_cube, operation.pipe}] += WorkOf(operation, tally.cycles, tally.amount);
      }
    }
    if (pipes.empty()) {
      Say("  It ran no instruction.");
      return;
    }
    Say("  Pipes (estimated busy time on each core; exact totals):");
    std::pair<double, std::pair<bool, Pipe>> busiest;
    std::array<uint64_t, 2> busy{};
    for (const auto& [key, work] : pipes) {
      const auto [on_cube, pipe] = key;
      const double cycles = PerCore(work.cycles, on_cube);
      Say("  {}  {:<13}{}{}", Time(cycles), profile_.PipeName(on_cube, pipe),
          work.operations ? fmt::format("  {} operations", *work.operations) : "",
          work.bytes ? fmt::format("  {} bytes", *work.bytes) : "");
      busiest = std::max(busiest, {cycles, key});
      busy[on_cube] += work.cycles;
    }
    Say("  Busiest pipe: {}, for an estimated {:.0f}% of the time",
        profile_.PipeName(busiest.second.first, busiest.second.second), Percent(busiest.first));
    AddStallsOf(busiest.second.first, busiest.second.second);
    for (const bool on_cube : {true, false}) {
      if (busy[on_cube] != 0) {
        Say("  Overlap: an estimated {:.2f} pipes of a {} core are busy at a time",
            Percent(PerCore(busy[on_cube], on_cube)) / 100, on_cube ? "cube" : "vector");
      }
    }
  }

  // The longest stalls are often those of pipes that have time to spare.
  void AddStallsOf(bool on_cube, Pipe pipe) {
    uint64_t cycles = 0;
    std::map<std::string, uint64_t> by_cause;
    for (const Stall& stall : profile_.stalls) {
      if (const Operation& wait = profile_.operations[stall.operation];
          wait.on_cube == on_cube && wait.pipe == pipe) {
        cycles += stall.cycles;
        by_cause[CauseOf(stall)] += stall.cycles;
      }
    }
    if (cycles != 0) {
      Say("    It stalls for an estimated {:.0f}% of the time, mostly for {}",
          Percent(PerCore(cycles, on_cube)),
          std::max_element(by_cause.begin(), by_cause.end(), [](const auto& a, const auto& b) {
            return a.second < b.second;
          })->first);
    }
  }

  std::string CauseOf(const Stall& stall) const {
    return stall.cause == 0 ? "a flag that has no instruction before it"
                            : fmt::format("{} at {}", profile_.NameWithPipe(stall.cause),
                                          profile_.LineOf(stall.cause).position);
  }

  // "WAIT_FLAG in DeQue".
  std::string NameWithCall(uint32_t number) const {
    const Operation& operation = profile_.operations[number];
    const std::string& call = profile_.places[operation.place].text;
    return call.empty() || call == operation.name ? operation.name : operation.name + " in " + call;
  }

  void AddStalls() {
    struct Sum {
      Stall stall;
      double cycles = 0;
    };
    std::map<std::tuple<std::string, std::string, std::string>, Sum> sums;
    for (const Stall& stall : profile_.stalls) {
      Sum& sum = sums[{profile_.LineOf(stall.operation).position,
                       profile_.NameWithPipe(stall.operation), CauseOf(stall)}];
      sum.stall = {stall.operation, stall.cause, sum.stall.count + stall.count, 0,
                   std::max(sum.stall.longest, stall.longest)};
      sum.cycles += PerCore(stall.cycles, profile_.operations[stall.operation].on_cube);
    }
    if (sums.empty()) {
      Say("  No pipe stalls.");
      return;
    }
    Say("  Longest stalls (estimated, on each core):");
    for (const auto& [stall, cycles] : Longest(sums)) {
      const Operation& wait = profile_.operations[stall.operation];
      const std::string indent(Time(cycles).size(), ' ');
      Say("  {}  {} waits at {} ({}; {} time(s) in all, at most {:.3f} us)", Time(cycles),
          profile_.PipeName(wait.on_cube, wait.pipe), profile_.LineOf(stall.operation).position,
          NameWithCall(stall.operation), stall.count, profile_.Microseconds(stall.longest));
      Say("  {}    for {}", indent, CauseOf(stall));
    }
  }

  void AddLines() {
    struct Sum {
      const SourceLine* line = nullptr;
      double cycles = 0;
      std::set<std::string> pipes;
    };
    std::map<std::string, Sum> sums;
    for (const Tally& tally : profile_.tallies) {
      if (const Operation& operation = profile_.operations[tally.operation];
          operation.is_instruction()) {
        const SourceLine& line = profile_.LineOf(tally.operation);
        Sum& sum = sums[line.position];
        sum.line = &line;
        sum.cycles += PerCore(tally.cycles, operation.on_cube);
        sum.pipes.insert(profile_.PipeName(operation.on_cube, operation.pipe));
      }
    }
    if (!sums.empty()) {
      Say("  Hottest source lines (estimated busy time on each core):");
    }
    for (const auto& [line, cycles, pipes] : Longest(sums)) {
      Say("  {}  {} ({})", Time(cycles), line->position, fmt::join(pipes, ", "));
      if (!line->text.empty()) {
        Say("  {}    {}", std::string(Time(cycles).size(), ' '),
            line->text.substr(0, kLongestText));
      }
    }
  }

  void AddNotes() {
    std::set<std::string> series;
    std::set<std::string> assumed;
    bool has_lines = false;
    for (const Operation& operation : profile_.operations) {
      if (operation.role == Operation::Role::kSeries) {
        series.insert(operation.name);
      } else if (operation.is_assumed) {
        assumed.insert(operation.name);
      }
      has_lines = has_lines || profile_.lines[operation.place].is_known;
    }
    if (const double lost = 1.0 * launch_.shared_gm_cycles / profile_.cores.size();
        Percent(lost) >= 1) {
      Say("  Note: the cores compete for GM, which adds an estimated {:.3f} us to each one's "
          "copies.",
          profile_.Microseconds(lost));
    }
    if (!series.empty()) {
      Say("  Note: each call of {} runs as one step. Its time is a rough estimate from its "
          "formula, "
          "and its operations are its elements.",
          fmt::join(series, ", "));
    }
    if (!assumed.empty()) {
      Say("  Note: no figure is published for {}, so the cost is assumed.",
          fmt::join(assumed, ", "));
    }
    if (!launch_.is_sanitized) {
      Say("  Note: the kernel was built without -sanitizer, so the barriers and flags that the "
          "compiler adds are not timed.");
    }
    if (!has_lines && !profile_.tallies.empty()) {
      Say("  Note: the kernel has no line tables; build it with -g, and do not strip it.");
    }
    uint64_t untraced = 0;
    for (const ChipCore& core : profile_.cores) {
      untraced += core.untraced;
    }
    if (untraced != 0) {
      Say("  Note: the trace is cut. It holds the first steps of each core, {} in all, and leaves "
          "out {}. The tables and this summary count them all.",
          profile_.spans.size(), untraced);
    }
  }

  const KernelProfile& profile_;
  const Launch& launch_;
  std::array<uint32_t, 2> cores_{};  // By whether they are cube cores.
  std::string text_;
};

}  // namespace

std::string Summarize(const KernelProfile& profile) { return Summary(profile).Write(); }

}  // namespace ksan::profile
