#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/SHA256.h>

#include <array>
#include <map>

#include "report/formats.h"
#include "report/html/assets.h"
#include "report/html/card.h"
#include "report/html/words.h"
#include "report/verdict.h"

namespace ksan::report {
namespace {

using html::Counted;
using html::Markup;

constexpr size_t kOpenCards = 10;
// Later bodies stand in <noscript>. A browser that runs scripts keeps that as mere text, which the
// page's script turns into elements when the card is opened.
constexpr size_t kReadyCards = 200;
// The browser lays out only the batches that are in view.
constexpr size_t kCardsPerBatch = 100;

constexpr std::array<std::string_view, 4> kStandings{"error", "warning", "unsupported",
                                                     "suppressed"};

// The arrowheads and hatchings that all the drawings use.
constexpr std::string_view kSharedShapes = R"svg(<svg class="shared" aria-hidden="true"><defs>
<marker id="tip" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="8" markerHeight="8"
 markerUnits="userSpaceOnUse" orient="auto"><path d="M0 .5 8 4 0 7.5z"/></marker>
<marker id="missing-tip" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="10" markerHeight="10"
 markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0 8 4 0 8z"/></marker>
<pattern id="hatch" width="7" height="7" patternUnits="userSpaceOnUse"
 patternTransform="rotate(45)"><path d="M1 0v7"/></pattern>
</defs></svg>
)svg";

using Tally = std::map<std::string, uint64_t>;

template <typename Name>
Tally Count(const Entries& entries, Name name) {
  Tally tally;
  for (const Entry& entry : entries) {
    ++tally[std::string(name(entry))];
  }
  return tally;
}

std::string_view KindOf(const Entry& entry) { return Id(entry.finding.kind); }

// The browser is to fetch nothing, and to run no script but ours.
Markup Head(std::string_view verdict) {
  Markup head(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; )"
              R"(style-src 'unsafe-inline'; script-src 'sha256-{}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ksan: {}</title>
<style>
)",
              llvm::encodeBase64(llvm::SHA256::hash(llvm::arrayRefFromStringRef(html::kScript))),
              verdict);
  head.AddVerbatim(html::kStyleSheet);
  head.Add("</style></head>\n");
  return head;
}

struct Outcome {
  std::string_view look;
  std::string_view words;
};

Outcome OutcomeOf(const Report& report, Tally& standings) {
  const Verdict verdict = Judge(report);
  // With --error-exitcode=0, errors do not reach the verdict.
  if (verdict == Verdict::kFailed || standings["error"] != 0) {
    return {"error", "Faults were found"};
  }
  if (verdict != Verdict::kClean) {
    return {"unsupported",
            verdict == Verdict::kIncomplete ? "The check is incomplete" : "The program failed"};
  }
  return standings["warning"] != 0 ? Outcome{"warning", "Only warnings were found"}
                                   : Outcome{"clean", "No error detected"};
}

Markup Runs(const Report& report) {
  constexpr size_t kRunsInView = 3;
  Markup runs;
  for (const Run& run : report.runs) {
    runs.Add(R"(<p class="run"><code>{}</code> under {}{}</p>)",
             fmt::to_string(fmt::join(run.command, " ")), ToolList(run.tools),
             run.schedule ? fmt::format(", with --schedule={}", *run.schedule) : "");
  }
  return report.runs.size() <= kRunsInView
             ? runs
             : Markup(R"(<details class="runs"><summary>{}</summary>{}</details>)",
                      Counted(report.runs.size(), "run"), runs);
}

Markup Notices(const Report& report) {
  Markup notices;
  for (const Run& run : report.runs) {
    if (run.program_status != 0) {
      notices.Add("<li>{}</li>", DescribeFailure(run));
    }
  }
  for (const std::string& gap : AllGaps(report)) {
    notices.Add("<li>Incomplete: {}</li>", gap);
  }
  for (const SuppressionSource& unused : report.UnusedSuppressions()) {
    notices.Add("<li>Unused suppression at {}: {}</li>", unused.origin, unused.text);
  }
  return notices.empty() ? notices : Markup(R"(<ul class="notices">{}</ul>)", notices);
}

Markup Header(const Report& report, const Outcome& outcome, Tally& standings) {
  uint64_t kernels = 0;
  uint64_t launches = 0;
  for (const KernelTally& kernel : report.kernels) {
    kernels += kernel.examined() != 0 ? 1 : 0;
    launches += kernel.examined();
  }
  Markup header(R"(<header class="{}"><h1><span>ksan</span> {}</h1><p class="totals">{}, {})",
                outcome.look, outcome.words, Counted(standings["error"], "error"),
                Counted(standings["warning"], "warning"));
  for (const char* standing : {"unsupported", "suppressed"}) {
    if (standings[standing] != 0) {
      header.Add(", {} {}", standings[standing], standing);
    }
  }
  header.Add(" · {} checked in {} launch{} · exit status {}</p>{}{}</header>\n",
             Counted(kernels, "kernel"), launches, launches == 1 ? "" : "es", ExitStatus(report),
             Runs(report), Notices(report));
  return header;
}

template <typename Label>
Markup Menu(std::string_view name, const Tally& tally, Label label) {
  Markup menu(R"(<select id="{0}" aria-label="{0}"><option value="">Every {0}</option>)", name);
  for (const auto& [value, count] : tally) {
    if (!value.empty()) {
      menu.Add(R"(<option value="{}">{} ({})</option>)", value, label(value), count);
    }
  }
  menu.Add("</select>");
  return menu;
}

// The script takes away `hidden`.
Markup Filters(const Entries& entries, Tally& standings, const TextStyle& style) {
  Markup filters(R"(<nav id="filters" aria-label="Filters" hidden><input id="search" )"
                 R"(type="search" aria-label="Search" placeholder="Press / to search">)");
  for (const std::string_view standing : kStandings) {
    if (const uint64_t count = standings[std::string(standing)]) {
      filters.Add(R"(<label class="{0}"><input type="checkbox" value="{0}" checked> {0} )"
                  "<b>{1}</b></label>",
                  standing, count);
    }
  }
  filters.Add(Menu("kind", Count(entries, KindOf), [](const std::string& id) { return id; }));
  filters.Add(Menu("kernel", Count(entries, [](const Entry& entry) { return entry.kernel; }),
                   [&](const std::string& symbol) { return KernelName(symbol, style.demangle); }));
  filters.Add(R"(<output id="shown" aria-live="polite"></output>)"
              R"(<button id="close-all" type="button">Close all</button></nav>)"
              "\n");
  return filters;
}

void AddCards(Markup& page, const Entries& entries, const HtmlStyle& style) {
  html::Excerpts excerpts(style.source_root);
  for (size_t first = 0; first < entries.size(); first += kCardsPerBatch) {
    page.Add(R"(<div class="batch">)");
    for (size_t at = first; at < std::min(first + kCardsPerBatch, entries.size()); ++at) {
      const Entry& entry = entries[at];
      page.Add(R"(<details id="finding-{}" class="finding {}" data-kind="{}" data-kernel="{}" )"
               R"(data-words="{}"{}>{})",
               at + 1, html::Standing(entry), KindOf(entry), entry.kernel, html::SearchWords(entry),
               at < kOpenCards && !entry.is_suppressed() ? " open" : "",
               html::CardSummary(entry, style.text));
      const Markup body(R"(<div class="body">{}</div>)", CardBody(entry, style.text, excerpts));
      page.Add(at < kReadyCards ? body : Markup("<noscript>{}</noscript>", body));
      page.Add("</details>\n");
    }
    page.Add("</div>\n");
  }
}

}  // namespace

std::string FormatHtml(const Report& report, const HtmlStyle& style) {
  Tally standings = Count(report.entries, html::Standing);
  const Outcome outcome = OutcomeOf(report, standings);
  Markup page = Head(outcome.words);
  page.Add("<body>");
  page.AddVerbatim(kSharedShapes);
  page.Add(Header(report, outcome, standings));
  if (report.entries.size() != 0) {
    page.Add(Filters(report.entries, standings, style.text));
    page.Add("<main>\n");
    AddCards(page, report.entries, style);
    page.Add(R"(<p id="no-match" hidden>No finding matches.</p></main><script>)");
    page.AddVerbatim(html::kScript);
    page.Add("</script>\n");
  }
  page.Add("<footer>ksan {}</footer></body></html>\n", KSAN_VERSION);
  return std::move(page).Take();
}

}  // namespace ksan::report
