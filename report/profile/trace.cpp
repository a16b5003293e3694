#include "report/profile/trace.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>
#include <set>

namespace ksan::profile {
namespace {

constexpr const char* kEstimateNote = "times are estimates, not measurements";

std::string Quoted(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

class Writer {
 public:
  explicit Writer(const Trace& trace) : trace_(trace) {}

  std::string Write() {
    std::string notes = kEstimateNote;
    for (const std::string& note : trace_.notes) {
      notes += "; " + note;
    }
    json_ = fmt::format(R"({{"displayTimeUnit":"ns","otherData":{{"note":{}}},"traceEvents":[)",
                        Quoted(notes));
    for (uint32_t core = 0; core < trace_.cores.size(); ++core) {
      AddMetadata("process_name", core, 0, "name", Quoted(trace_.cores[core] + " (estimated)"));
      AddMetadata("process_labels", core, 0, "labels", Quoted(notes));
      AddMetadata("process_sort_index", core, 0, "sort_index", std::to_string(core));
    }
    for (const Trace::Slice& slice : trace_.slices) {
      AddSlice(slice);
    }
    for (size_t id = 0; id < trace_.arrows.size(); ++id) {
      AddArrow(id, trace_.slices.at(trace_.arrows[id].from),
               trace_.slices.at(trace_.arrows[id].to));
    }
    return std::move(json_) + "\n]}\n";
  }

 private:
  // The viewers count whole nanoseconds, and drop a slice that rounding makes overlap the last.
  uint64_t Nanoseconds(uint64_t cycles) const {
    return std::llround(cycles * 1000.0 / trace_.megahertz);
  }
  uint64_t Begin(const Trace::Slice& slice) const { return Nanoseconds(slice.start); }
  uint64_t End(const Trace::Slice& slice) const {
    return Nanoseconds(slice.start + slice.work.cycles);
  }
  static std::string Microseconds(uint64_t nanoseconds) {
    return fmt::format("{}.{:03}", nanoseconds / 1000, nanoseconds % 1000);
  }

  template <typename... Values>
  void Add(fmt::format_string<Values...> format, Values&&... values) {
    fmt::format_to(std::back_inserter(json_), format, std::forward<Values>(values)...);
  }

  // Perfetto keeps 0 for the idle task, and takes a thread's id to be unique among processes.
  static uint64_t ProcessOf(uint32_t core) { return (core + uint64_t{1}) * 100; }

  void Open(char phase, const std::string& name, uint32_t core, uint32_t lane) {
    json_ += json_.ends_with('[') ? "\n" : ",\n";
    Add(R"({{"ph":"{}","name":{},"pid":{},"tid":{})", phase, Quoted(name), ProcessOf(core),
        ProcessOf(core) + lane);
  }

  void AddMetadata(const char* name, uint32_t core, uint32_t lane, const char* key,
                   const std::string& value) {
    Open('M', name, core, lane);
    Add(R"(,"args":{{"{}":{}}}}})", key, value);
  }

  uint32_t LaneOf(const Trace::Slice& slice) {
    auto pipe = std::find(pipes_.begin(), pipes_.end(), slice.pipe);
    if (pipe == pipes_.end()) {
      pipe = pipes_.insert(pipe, slice.pipe);
    }
    const uint32_t lane = pipe - pipes_.begin() + 1;
    if (named_lanes_.emplace(slice.core, lane).second) {
      AddMetadata("thread_name", slice.core, lane, "name", Quoted(slice.pipe));
    }
    return lane;
  }

  void AddSlice(const Trace::Slice& slice) {
    const Work& work = slice.work;
    Open('X', slice.name, slice.core, LaneOf(slice));
    Add(R"(,"ts":{},"dur":{},"args":{{"Cycle":{})", Microseconds(Begin(slice)),
        Microseconds(End(slice) - Begin(slice)), work.cycles);
    const auto per_cycle = [&](double amount) {
      return work.cycles != 0 ? amount / work.cycles : 0;
    };
    if (work.bytes) {
      Add(R"x(,"Size(B)":{},"Bandwidth(GB/s)":{:.2f})x", *work.bytes,
          per_cycle(*work.bytes) * trace_.megahertz * 1e6 / kBytesPerGigabyte);
    }
    if (work.operations) {
      Add(R"(,"Ops":{},"Ops/Cycle":{:.2f})", *work.operations, per_cycle(*work.operations));
    }
    if (!slice.detail.empty()) {
      Add(R"(,"Detail":{})", Quoted(slice.detail));
    }
    if (!slice.source.empty()) {
      Add(R"(,"code":{})", Quoted(slice.source));
    }
    json_ += "}}";
  }

  // Each end belongs to the slice that is open at its time, so it lies just inside that slice.
  void AddArrow(size_t id, const Trace::Slice& from, const Trace::Slice& to) {
    const auto last_moment = [this](const Trace::Slice& slice) {
      return std::max(Begin(slice) + 1, End(slice)) - 1;
    };
    Open('s', "flag", from.core, LaneOf(from));
    Add(R"(,"cat":"flag","id":{},"ts":{}}})", id + 1, Microseconds(Begin(from)));
    Open('f', "flag", to.core, LaneOf(to));
    Add(R"(,"cat":"flag","id":{},"ts":{},"bp":"e"}})", id + 1, Microseconds(last_moment(to)));
  }

  const Trace& trace_;
  std::string json_;
  // In the order in which data flows.
  std::vector<std::string> pipes_{"PIPE-S", "PIPE-MTE2", "PIPE-MTE1", "PIPE-M",
                                  "PIPE-V", "PIPE-FIX",  "PIPE-MTE3"};
  std::set<std::pair<uint32_t, uint32_t>> named_lanes_;
};

}  // namespace

std::string FormatTrace(const Trace& trace) { return Writer(trace).Write(); }

}  // namespace ksan::profile
