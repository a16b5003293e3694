#include "report/text.h"

#include <fmt/format.h>

#include <set>
#include <vector>

#include "report/kinds.h"
#include "report/page.h"
#include "report/stacks.h"

namespace ksan::report {
namespace {

std::string FileAndLine(const Stack& stack) {
  const Frame* frame = UserFrame(stack);
  if (frame == nullptr || frame->source.line == 0) {
    return "<unknown>";
  }
  return fmt::format("{}:{}", frame->source.file, frame->source.line);
}

std::string BlockAndDevice(const std::set<Block>& blocks, int device) {
  return fmt::format("{}on device {}", blocks.empty() ? "" : "in block " + BlockList(blocks) + ' ',
                     device);
}

std::set<Block> BlockOf(const Site& site) {
  return site.block ? std::set{*site.block} : std::set<Block>{};
}

// Writes one entry on a page.
class EntryWriter {
 public:
  EntryWriter(const Entry& entry, const TextStyle& style, Page& page)
      : entry_(entry),
        finding_(entry.finding),
        first_(finding_.sites.empty() ? no_site_ : finding_.sites.front()),
        style_(style),
        page_(page) {}

  void Write() {
    WriteMsSanitizerLines();
    WriteExcerpts();
    WriteRepeats();
    WriteNotes();
    if (!finding_.hint.empty()) {
      page_.Hint(finding_.hint);
    }
    if (const std::string replay = HowToReplay(finding_); !replay.empty()) {
      page_.Line("replay: " + replay);
    }
    page_.Bare("");
  }

 private:
  void WriteMsSanitizerLines() {
    switch (finding_.kind) {
      case Kind::kLeak:
        page_.Line(fmt::format("Direct leak of {} byte(s)", finding_.size));
        return WriteAllocation("  ", "allocated");
      case Kind::kIllegalFree:
      case Kind::kUnused:
        WriteHeading(finding_.kind == Kind::kIllegalFree ? " " : "");
        return WriteAllocation("", "code");
      case Kind::kRace:
      case Kind::kMissingDcci:
      case Kind::kLostUpdate:
        return WriteConflict();
      case Kind::kUnpairedFlag:
      case Kind::kRedundantFlag:
        return WriteFlag();
      case Kind::kDeadlock:
        return WriteDeadlock();
      case Kind::kRegisterResidue:
        return WriteRegister();
      default:
        return WriteAccess();
    }
  }

  void WriteHeading(const std::string& ending = "") {
    page_.Heading(finding_.level, Heading(finding_) + ending);
  }

  void WriteAllocation(std::string_view indent, std::string_view verb) {
    page_.Line(fmt::format("{}at 0x{:x} on GM", indent, first_.address));
    page_.Line(fmt::format("{}{} in {} (serialNo:{})", indent, verb, FileAndLine(first_.stack),
                           first_.serial));
    page_.Frames(first_.stack);
  }

  void WriteAccess() {
    WriteHeading();
    for (const Site& site : finding_.sites) {
      if (!finding_.space.empty()) {
        page_.Line(fmt::format("at 0x{:x} on {}{}{}", site.address, finding_.space,
                               finding_.kind == Kind::kCoreOverlap ? " when writing data" : "",
                               InKernel(site)));
      } else {
        const std::string by = site.operation.empty() ? "" : "by " + site.operation;
        WriteUnlessEmpty(by + InKernel(site));
      }
      WriteBlocksAndCode(site);
    }
    if (finding_.sites.empty()) {
      WriteUnlessEmpty(InKernel(entry_.kernel));
    }
    // Where the heading has no room for it, as for a failed assertion's message.
    if (Info(finding_.kind).heading.find("{subject}") == std::string_view::npos) {
      WriteUnlessEmpty(finding_.subject);
    }
  }

  void WriteConflict() {
    WriteHeading(InKernel(entry_.kernel) + ':');
    const std::string hazard = finding_.kind == Kind::kRace ? finding_.subject + "()+" : "";
    for (const Site& site : finding_.sites) {
      const std::string block =
          site.block ? fmt::format(" in block {} ({})", site.block->index, Name(site.block->type))
                     : "";
      page_.Line(fmt::format("{} {} at {}0x{:x}{} on device {} at {}", site.pipe,
                             site.direction == Direction::kWrite ? "Write" : "Read", hazard,
                             site.address, block, site.device, Code(site)));
      page_.Frames(site.stack);
    }
  }

  void WriteFlag() {
    WriteHeading();
    for (const Site& site : finding_.sites) {
      page_.Line(fmt::format("from {} to {}{}", site.pipe, finding_.subject, InKernel(site)));
      WriteBlocksAndCode(site);
    }
  }

  void WriteDeadlock() {
    WriteHeading();
    for (const Site& site : finding_.sites) {
      page_.Line("");
      page_.Line(Trimmed(site.operation + InKernel(site)));
      page_.Line(fmt::format("by {} {}", site.pipe, BlockAndDevice(BlockOf(site), site.device)));
      WriteCode(site);
    }
    page_.Line("");
    page_.Summary(fmt::format("{} pipe(s) {}.", finding_.sites.size(),
                              IsTimeout(finding_) ? "had not finished" : "locked up"));
  }

  void WriteRegister() {
    page_.Bare(fmt::format(
        "[ksan] Warning:{} in block {} on kernel {}. Expected default value is ({}), but current "
        "value is ({})",
        Title(finding_), BlockList(entry_.blocks), entry_.kernel, finding_.size, first_.address));
    page_.Frames(first_.stack);
  }

  void WriteBlocksAndCode(const Site& site) {
    const bool stands_for_all = &site == &first_ && site.block;
    page_.Line(BlockAndDevice(stands_for_all ? entry_.blocks : BlockOf(site), site.device));
    WriteCode(site);
  }

  void WriteCode(const Site& site) {
    page_.Line("code in " + Code(site));
    page_.Frames(site.stack);
  }

  void WriteUnlessEmpty(std::string_view text) {
    if (!Trimmed(text).empty()) {
      page_.Line(Trimmed(text));
    }
  }

  // Each line once, though many blocks may be stuck on it.
  void WriteExcerpts() {
    std::set<std::string> written;
    for (const Site& site : finding_.sites) {
      const Frame* frame = UserFrame(site.stack);
      if (frame == nullptr || frame->source.text.empty() ||
          !written.insert(Position(*frame)).second) {
        continue;
      }
      if (finding_.sites.size() > 1) {
        page_.Line(fmt::format(
            "{}{}{} at {}", Role(site), site.operation.empty() ? site.pipe : site.operation,
            site.kernel == entry_.kernel ? "" : InKernel(site.kernel), Position(*frame)));
      }
      page_.Excerpt(*frame);
    }
  }

  // As hints speak of the two sides of a conflict.
  std::string_view Role(const Site& site) const {
    if (finding_.kind == Kind::kDeadlock || finding_.sites.size() != 2) {
      return "";
    }
    if (Where(finding_.sites[0]) == Where(finding_.sites[1])) {
      return "both accesses: ";
    }
    return &site == &first_ ? "first access: " : "second access: ";
  }

  static std::string Where(const Site& site) {
    const Frame* frame = UserFrame(site.stack);
    return frame == nullptr ? "" : Position(*frame);
  }

  void WriteRepeats() {
    if (entry_.count > 1) {
      page_.Line(
          fmt::format("seen {} times{}", entry_.count,
                      entry_.blocks.empty() ? "" : ", in block " + BlockList(entry_.blocks)));
    }
  }

  void WriteNotes() {
    for (const Note& note : finding_.notes) {
      page_.Line(note.text);
      const Frame* frame = UserFrame(note.stack);
      if (frame == nullptr) {
        continue;
      }
      if (style_.full_backtrace) {
        page_.Frames(note.stack);
        page_.Excerpt(*frame);
        continue;
      }
      page_.Line("  at " + Position(*frame));
      page_.Excerpt(*frame);
      // Where one helper allocates every buffer, only its callers tell which is meant.
      for (const Frame* caller : VisibleFrames(note.stack, /*full=*/false)) {
        if (caller > frame && caller->source.line != 0) {
          page_.Line("  called from " + Position(*caller));
        }
      }
    }
  }

  static std::string Code(const Site& site) {
    return site.stack.empty()
               ? fmt::format("<unknown> (serialNo:{})", site.serial)
               : fmt::format("pc current 0x{:x} (serialNo:{})", site.stack[0].offset, site.serial);
  }

  std::string InKernel(const std::string& symbol) const {
    return symbol.empty() ? "" : " in " + QuotedKernelName(symbol, style_.demangle);
  }

  std::string InKernel(const Site& site) const {
    return site.block ? InKernel(site.kernel.empty() ? entry_.kernel : site.kernel) : "";
  }

  const Entry& entry_;
  const Finding& finding_;
  const Site no_site_;
  const Site& first_;
  const TextStyle& style_;
  Page& page_;
};

// The entries are all leaks, or all unused memory.
void WriteGroup(const std::vector<const Entry*>& group, const TextStyle& style, Page& page) {
  if (group.empty()) {
    return;
  }
  const Finding& first = group.front()->finding;
  if (first.kind == Kind::kLeak) {
    page.Heading(first.level, Heading(first));
    page.Bare("");
  }
  uint64_t bytes = 0;
  uint64_t allocations = 0;
  for (const Entry* entry : group) {
    EntryWriter(*entry, style, page).Write();
    bytes += entry->finding.size * entry->count;
    allocations += entry->count;
  }
  if (first.kind == Kind::kLeak) {
    page.Summary(fmt::format("{} byte(s) leaked in {} allocation(s)", bytes, allocations));
  } else {
    page.Summary(fmt::format("{}byte(s) unused memory in {} allocation(s)", bytes, allocations));
    page.Bare("");
  }
}

}  // namespace

bool IsShown(const Entry& entry, const TextStyle& style) {
  return !entry.is_suppressed() && (style.show_warnings || entry.finding.level != Level::kWarning);
}

std::string FormatText(const Entries& entries, const TextStyle& style) {
  Page page(style);
  std::vector<const Entry*> unused;
  std::vector<const Entry*> leaks;
  for (const Entry& entry : entries) {
    if (!IsShown(entry, style)) {
      continue;
    }
    if (IsFoundAtExit(entry.finding.kind)) {
      (entry.finding.kind == Kind::kLeak ? leaks : unused).push_back(&entry);
    } else {
      EntryWriter(entry, style, page).Write();
    }
  }
  WriteGroup(unused, style, page);
  WriteGroup(leaks, style, page);
  return page.text();
}

std::string FormatText(const Entry& entry, const TextStyle& style) {
  Page page(style);
  if (IsFoundAtExit(entry.finding.kind)) {
    WriteGroup({&entry}, style, page);
  } else {
    EntryWriter(entry, style, page).Write();
  }
  return page.text();
}

std::string HowToReplay(const Finding& finding) {
  if (!IsConflict(finding.kind)) {
    return "";
  }
  return finding.schedule ? fmt::format("--schedule={} runs this order again", *finding.schedule)
                          : "try --schedule=1 to 20; some of those orders may give wrong values";
}

std::string StatusLine(std::string_view text) { return "[ksan] " + Printable(text) + '\n'; }

}  // namespace ksan::report
