// Hands a caller's slices to the profile's writer.
#include <algorithm>
#include <span>

#include "report/profile/trace.h"
#include "runtime/abi/costs.h"
#include "runtime/costs/table.h"

namespace ksan::runtime::costs {
namespace {

profile::Work WorkOf(const KsanSlice& slice) {
  profile::Work work{slice.cycles};
  if (slice.kind == KSAN_SLICE_MOVE) {
    work.bytes = slice.amount;
  } else if (slice.kind == KSAN_SLICE_COMPUTATION) {
    work.operations = slice.amount;
  }
  return work;
}

void Send(KsanFileSink sink, const char* name, const std::string& text) {
  sink(name, text.data(), text.size());
}

}  // namespace

KSAN_API void ksan_format_trace(uint32_t arch, const KsanSlice* slices, size_t count,
                                KsanFileSink sink) {
  profile::Trace trace{.megahertz = TableOf(arch).megahertz};
  for (const KsanSlice& slice : std::span(slices, count)) {
    const std::string name = *slice.core != '\0' ? slice.core : "kernel";
    auto core = std::ranges::find(trace.cores, name);
    if (core == trace.cores.end()) {
      core = trace.cores.insert(core, name);
    }
    if (slice.kind == KSAN_SLICE_WAIT && slice.amount < count) {
      trace.arrows.push_back({slice.amount, trace.slices.size()});
    }
    trace.slices.push_back({.core = static_cast<uint32_t>(core - trace.cores.begin()),
                            .pipe = slice.pipe,
                            .name = slice.name,
                            .start = slice.start,
                            .work = WorkOf(slice),
                            .detail = slice.detail,
                            .source = slice.source});
  }
  Send(sink, profile::kTraceFile, FormatTrace(trace));
}

KSAN_API void ksan_format_statistics(uint32_t arch, const KsanSlice* slices, size_t count,
                                     KsanFileSink sink) {
  profile::Statistics statistics;
  uint64_t elapsed = 0;
  for (const KsanSlice& slice : std::span(slices, count)) {
    elapsed = std::max(elapsed, slice.start + slice.cycles);
    if (slice.kind == KSAN_SLICE_MOVE || slice.kind == KSAN_SLICE_COMPUTATION) {
      const std::string core = *slice.core != '\0' ? std::string(slice.core) + "-" : "";
      statistics.Add(core + slice.pipe, slice.name, WorkOf(slice));
    }
  }
  const double megahertz = TableOf(arch).megahertz;
  Send(sink, profile::kInstructionStatisticFile,
       FormatCsv(statistics.ByInstruction(megahertz), profile::Quoting::kAll));
  Send(sink, profile::kPipeStatisticFile,
       FormatCsv(statistics.ByPipe(megahertz, elapsed), profile::Quoting::kAll));
}

}  // namespace ksan::runtime::costs
