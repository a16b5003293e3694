#include "report/profile/kernel_profile.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/names.h"
#include "report/stacks.h"
#include "report/wire.h"

namespace ksan::profile {
namespace {

// The program's host code may have overwritten any of it.
bool IsSound(const Recording& recording) {
  const size_t cores = recording.cores.size();
  const size_t operations = recording.operations.size();
  const auto all = [](const auto& items, auto holds) {
    return std::all_of(items.begin(), items.end(), holds);
  };
  return recording.launch.megahertz != 0 && !recording.runs.empty() &&
         all(recording.operations,
             [&](const Operation& each) { return each.place < recording.places.size(); }) &&
         all(recording.runs, [&](const CoreRun& each) { return each.core < cores; }) &&
         all(recording.tallies,
             [&](const Tally& each) { return each.core < cores && each.operation < operations; }) &&
         all(recording.stalls,
             [&](const Stall& each) {
               return std::max(each.operation, each.cause) < operations;
             }) &&
         all(recording.spans, [&](const Span& each) {
           return each.core < cores && std::max(each.operation, each.cause) < operations &&
                  each.set <= recording.spans.size();
         });
}

SourceLine LineOf(const report::Stack& stack) {
  const report::Frame* frame = report::UserFrame(stack);
  if (frame == nullptr) {
    return {.position = "an unknown place"};
  }
  const report::Source& source = frame->source;
  SourceLine line{.position = source.line != 0 ? fmt::format("{}:{}", source.file, source.line)
                                               : report::Position(*frame),
                  .text = std::string(report::Trimmed(source.text)),
                  .is_known = source.line != 0};
  for (const report::Frame* each : report::VisibleFrames(stack, /*full=*/false)) {
    line.stack += (line.stack.empty() ? "" : "\n") + report::Position(*each);
  }
  return line;
}

}  // namespace

std::string KernelProfile::PipeName(bool on_cube, Pipe pipe) const {
  const bool is_mixed = launch.cube_cores != 0 && launch.vector_cores != 0;
  return std::string(!is_mixed ? "" : on_cube ? "aic-" : "aiv-") + kPipeNames[pipe];
}

std::string KernelProfile::NameWithPipe(uint32_t number) const {
  const Operation& operation = operations[number];
  return fmt::format("{} on {}", operation.name, PipeName(operation.on_cube, operation.pipe));
}

std::optional<KernelProfile> Unpack(const report::Profiled& message) {
  std::optional<Recording> recording = report::Decode<Recording>(message.recording);
  if (!recording || !IsSound(*recording)) {
    return std::nullopt;
  }
  return KernelProfile{std::move(*recording), message.symbol};
}

void FindLines(KernelProfile& profile, report::Symbolizer& symbolizer) {
  report::Finding holder{.notes = std::move(profile.places)};
  symbolizer.Symbolize(holder);
  profile.places = std::move(holder.notes);
  for (const report::Note& place : profile.places) {
    profile.lines.push_back(LineOf(place.stack));
  }
}

Work WorkOf(const Operation& operation, uint64_t cycles, uint64_t amount) {
  Work work{cycles};
  if (operation.is_instruction()) {
    (operation.role == Operation::Role::kMove ? work.bytes : work.operations) = amount;
  }
  return work;
}

}  // namespace ksan::profile
