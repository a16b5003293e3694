#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <map>
#include <vector>

#include "report/formats.h"
#include "report/text.h"
#include "report/verdict.h"

namespace ksan::report {
namespace {

std::string Escaped(std::string_view text) {
  std::string escaped;
  llvm::raw_string_ostream stream(escaped);
  llvm::printHTMLEscaped(Printable(text), stream);
  return escaped;
}

// What one element of a test case says. The first problem gives its attributes.
struct Problems {
  void Add(std::string_view new_type, const std::string& new_message, const std::string& details) {
    if (text.empty()) {
      type = new_type;
      message = new_message;
    }
    text += details;
  }

  std::string Element(std::string_view tag) const {
    return fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n", tag, type,
                       Escaped(message), Escaped(text));
  }

  std::string_view type;
  std::string message;
  std::string text;
};

struct TestCase {
  void AddGaps(const std::vector<std::string>& gaps) {
    for (const std::string& gap : gaps) {
      errors.Add("incomplete", gap, gap + '\n');
    }
  }

  void AddEntry(const Entry& entry, const Policy& policy) {
    const Finding& finding = entry.finding;
    const std::string text = FormatText(entry, TextStyle{});
    if (Fails(entry, policy)) {
      failures.Add(Id(finding.kind), Heading(finding), text);
    } else if (finding.level == Level::kUnsupported) {
      errors.Add(Id(finding.kind), Heading(finding), text);
    } else if (!entry.is_suppressed()) {
      output += text;
    }
  }

  Problems failures;
  Problems errors;
  std::string output;
  bool is_skipped = false;
};

// By kernel symbol; the host program's is empty.
std::map<std::string, TestCase> TestCases(const Report& report) {
  std::map<std::string, TestCase> cases;
  for (const Entry& entry : report.entries) {
    cases[entry.kernel].AddEntry(entry, report.policy);
  }
  for (const KernelTally& kernel : report.kernels) {
    cases[kernel.symbol].AddGaps(Gaps(kernel));
    cases[kernel.symbol].is_skipped = kernel.examined() == 0;
  }
  TestCase& host = cases[""];
  for (const Run& run : report.runs) {
    if (run.program_status != 0) {
      const std::string message = DescribeFailure(run);
      host.errors.Add("program-failed", message, message + '\n');
    }
  }
  host.AddGaps(Gaps(report));
  return cases;
}

}  // namespace

std::string FormatJunit(const Report& report) {
  const std::map<std::string, TestCase> cases = TestCases(report);
  std::string body;
  int failures = 0;
  int errors = 0;
  int skipped = 0;
  for (const auto& [symbol, test] : cases) {
    body +=
        fmt::format("    <testcase classname=\"ksan\" name=\"{}\">\n",
                    symbol.empty() ? "host program" : Escaped(KernelName(symbol, Demangle::kFull)));
    // Many readers take only one verdict from a test case.
    if (!test.failures.text.empty()) {
      Problems all = test.failures;
      all.text += test.errors.text;
      body += all.Element("failure");
      ++failures;
    } else if (!test.errors.text.empty()) {
      body += test.errors.Element("error");
      ++errors;
    } else if (test.is_skipped) {
      body += "      <skipped message=\"left out by --kernel-name\"/>\n";
      ++skipped;
    }
    if (!test.output.empty()) {
      body += fmt::format("      <system-out>{}</system-out>\n", Escaped(test.output));
    }
    body += "    </testcase>\n";
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuites {0}>\n  <testsuite {0} skipped=\"{1}\">\n{2}  </testsuite>\n</testsuites>\n",
      fmt::format(R"(name="ksan" tests="{}" failures="{}" errors="{}")", cases.size(), failures,
                  errors),
      skipped, body);
}

}  // namespace ksan::report
