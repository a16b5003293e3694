#include <utility>

#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/outputs.h"
#include "report/files.h"
#include "report/formats.h"
#include "report/suppressions.h"
#include "report/verdict.h"

namespace ksan::cli {

int ReportCommand(const std::vector<std::string>& arguments) {
  const std::optional<ReportFlags> flags = ParseReportFlags(arguments);
  if (!flags) {
    return 0;
  }
  const auto suppressions = report::Suppressions::Load(flags->output.suppression_files);
  report::Report merged;
  for (const std::string& file : flags->files) {
    merged.Merge(report::ParseJson(report::ReadTextFile(file), file));
  }
  merged.policy = flags->output.Applied(merged.policy);
  suppressions.ListIn(merged);
  for (report::Entry entry : std::exchange(merged.entries, {})) {
    suppressions.Apply(entry);
    merged.entries.Add(std::move(entry));
  }

  std::vector<std::string> inputs = flags->output.suppression_files;
  inputs.insert(inputs.end(), flags->files.begin(), flags->files.end());
  Outputs outputs(flags->output, inputs);
  outputs.Print(report::FormatText(merged.entries, outputs.style()));
  for (const report::Run& run : merged.runs) {
    if (run.program_status != 0) {
      outputs.Print(report::StatusLine(report::DescribeFailure(run)));
    }
  }
  return outputs.Finish(merged);
}

}  // namespace ksan::cli
