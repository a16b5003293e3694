#include "report/html/card.h"

#include <set>
#include <utility>

#include "report/html/figures.h"
#include "report/html/words.h"
#include "report/json_names.h"
#include "report/kinds.h"
#include "report/stacks.h"

namespace ksan::report::html {
namespace {

constexpr uint32_t kContextLines = 2;

std::string ShortPosition(Frame frame) {
  if (!frame.source.repository_file.empty()) {
    frame.source.file = frame.source.repository_file;
  }
  return Position(frame);
}

// "add.asc:18 and line 23".
std::string PlacesOf(const Finding& finding) {
  if (finding.sites.empty()) {
    return "";
  }
  const Stack& first = finding.sites.front().stack;
  const Stack& last = finding.sites.back().stack;
  if (FileOf(last).empty() || FileAndLine(last) == FileAndLine(first)) {
    return FileAndLine(first);
  }
  return fmt::format("{}{}{}", FileAndLine(first), FileOf(first).empty() ? "" : " and ",
                     FileOf(last) == FileOf(first) ? LineOf(last) : FileAndLine(last));
}

class BodyWriter {
 public:
  BodyWriter(const Entry& entry, const TextStyle& style, Excerpts& excerpts)
      : entry_(entry), finding_(entry.finding), style_(style), excerpts_(excerpts) {}

  Markup Write() && {
    WriteIntroduction();
    body_.Add(TimelineFigure(finding_));
    body_.Add(MapFigure(finding_));
    body_.Add(R"(<div class="sites">)");
    for (const Site& site : finding_.sites) {
      WriteSite(site);
    }
    body_.Add("</div>");
    for (const Note& note : finding_.notes) {
      body_.Add(R"(<div class="note"><p>{}</p>{}</div>)", note.text, Code(note.stack, 0));
    }
    WriteAdvice("hint", finding_.hint);
    WriteAdvice("replay", HowToReplay(finding_));
    WriteAdvice("suppressed by", entry_.suppressed_by);
    return std::move(body_);
  }

 private:
  void WriteIntroduction() {
    const KindInfo& info = Info(finding_.kind);
    body_.Add(R"(<p class="about">{})", info.description);
    if (finding_.kind == Kind::kRegisterResidue && !finding_.sites.empty()) {
      body_.Add(" Its default is {}, and its value {}.", finding_.size, finding_.sites[0].address);
    } else if (finding_.kind == Kind::kUnpairedFlag || finding_.kind == Kind::kRedundantFlag) {
      body_.Add(" It goes to {}.", finding_.subject);
    } else if (finding_.kind == Kind::kLeak ||
               (finding_.kind == Kind::kRace && finding_.size != 0)) {
      body_.Add(" It concerns {}.", Counted(finding_.size, "byte"));
    }
    body_.Add(" Seen {}{}{}.</p>", entry_.count == 1 ? "once" : Counted(entry_.count, "time"),
              entry_.blocks.empty() ? "" : ", in block ", BlockList(entry_.blocks));
    // Where the title has no room for it, as for a failed assertion's message.
    if (!finding_.subject.empty() && info.heading.find("{subject}") == std::string_view::npos &&
        finding_.kind != Kind::kUnpairedFlag && finding_.kind != Kind::kRedundantFlag) {
      body_.Add(R"(<p class="message">{}</p>)", finding_.subject);
    }
  }

  void WriteSite(const Site& site) {
    if (IsConflict(finding_.kind)) {
      body_.Add(R"(<section class="site n{0}"><h3><b>{0}</b> )", &site - finding_.sites.data() + 1);
    } else {
      body_.Add(R"(<section class="site"><h3>)");
    }
    body_.Add("{}", site.operation.empty() ? site.pipe : site.operation);
    if (site.direction != Direction::kNone) {
      body_.Add(" <i>{}s</i>", Verb(site.direction));
    }
    if (!finding_.space.empty()) {
      body_.Add(" <i>{} at {:#x}</i>", finding_.space, site.address);
    }
    body_.Add(R"(</h3><p class="facts">{})", site.pipe);
    if (site.block) {
      body_.Add(" · block {}", BlockName(*site.block));
    }
    if (!site.kernel.empty() && site.kernel != entry_.kernel) {
      body_.Add(" · kernel {}", KernelName(site.kernel, style_.demangle));
    }
    body_.Add(" · device {} · serialNo {}</p>{}</section>", site.device, site.serial,
              Code(site.stack, kContextLines));
  }

  // The stack, with the source under the user's frame.
  Markup Code(const Stack& stack, uint32_t context) {
    Markup code;
    const Frame* users = UserFrame(stack);
    const char* lead = "";
    for (const Frame* frame : VisibleFrames(stack, style_.full_backtrace)) {
      code.Add(R"(<p class="frame">{}{})", std::exchange(lead, "called from "),
               ShortPosition(*frame));
      if (frame->source.line != 0 && !frame->source.function.empty()) {
        code.Add(" <span>in {}</span>", frame->source.function);
      }
      code.Add("</p>");
      // Many blocks may be stuck on one line.
      if (frame == users &&
          (finding_.kind != Kind::kDeadlock || shown_.insert(Position(*frame)).second)) {
        code.Add(excerpts_.Of(frame->source, context));
      }
    }
    return code;
  }

  void WriteAdvice(std::string_view lead, std::string_view text) {
    if (!text.empty()) {
      body_.Add(R"(<p class="advice"><b>{}</b> <span>{}</span></p>)", lead, text);
    }
  }

  const Entry& entry_;
  const Finding& finding_;
  const TextStyle& style_;
  Excerpts& excerpts_;
  std::set<std::string> shown_;
  Markup body_;
};

}  // namespace

std::string_view Standing(const Entry& entry) {
  return entry.is_suppressed() ? "suppressed"
                               : kLevelNames.at(static_cast<size_t>(entry.finding.level));
}

Markup CardSummary(const Entry& entry, const TextStyle& style) {
  std::vector<std::string> facts;
  if (std::string places = PlacesOf(entry.finding); !places.empty()) {
    facts.push_back(std::move(places));
  }
  if (!entry.kernel.empty()) {
    facts.push_back(KernelName(
        entry.kernel, style.demangle == Demangle::kNo ? Demangle::kNo : Demangle::kSimple));
  }
  if (entry.count > 1) {
    facts.push_back(fmt::format("×{}", entry.count));
  }
  return Markup("<summary><b>{}</b> <h2>{}</h2> <span>{}</span></summary>", Standing(entry),
                Title(entry.finding), fmt::to_string(fmt::join(facts, " · ")));
}

std::string SearchWords(const Entry& entry) {
  const Finding& finding = entry.finding;
  std::set<std::string_view> words{Id(finding.kind), finding.subject, finding.space};
  for (const Site& site : finding.sites) {
    words.insert({site.operation, site.pipe});
    for (const Frame* frame : VisibleFrames(site.stack, /*full=*/false)) {
      words.insert({frame->source.file, frame->source.function, Trimmed(frame->source.text)});
    }
  }
  return fmt::to_string(fmt::join(words, " "));
}

Markup CardBody(const Entry& entry, const TextStyle& style, Excerpts& excerpts) {
  return BodyWriter(entry, style, excerpts).Write();
}

}  // namespace ksan::report::html
