// Stored reports, and every format that is made of one.
#include "report/files.h"
#include "report/formats.h"
#include "report/suppressions.h"
#include "report/verdict.h"
#include "tests/fuzz/fuzzing.h"

void ksan::fuzz::Try(std::string_view input) {
  using namespace report;
  Report stored;
  if (!Accepts<InputError>([&] { stored = ParseJson(ReadTextFile(FileOf(input)), "input"); })) {
    return;
  }
  const std::string json = FormatJson(stored);
  Require(FormatJson(ParseJson(json, "written")) == json, "a report reads back as it was written");
  FormatText(stored.entries, {});
  FormatSummary(stored);
  FormatSarif(stored);
  FormatJunit(stored);
  FormatHtml(stored, {});
  Suppressions().Parse(GenerateSuppressions(stored), "generated");
}
