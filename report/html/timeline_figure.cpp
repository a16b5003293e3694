// A lane for each pipe or stream. Steps stand in their order, and their widths are not times.
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "report/html/figures.h"
#include "report/html/labels.h"
#include "report/html/words.h"
#include "report/kinds.h"
#include "report/names.h"

namespace ksan::report::html {
namespace {

constexpr int kMargin = 14;
constexpr int kLaneHeight = 60;
constexpr int kHeaderHeight = 24;
constexpr int kBoxHeight = 36;
constexpr int kBoxPadding = 8;
constexpr int kWidestName = 170;
constexpr int kBadgeRoom = 22;
constexpr int kFlagWidth = 10;
constexpr int kBarrierWidth = 4;
constexpr int kBarrierHeight = 24;
constexpr int kGapWidth = 52;
constexpr int kSpace = 7;       // Between the steps of a lane.
constexpr int kStagger = 5;     // From the start of a core's step to that of its next.
constexpr int kArrowRun = 16;   // The least that an arrow goes forward.
constexpr int kEdgeInset = 18;  // Where the missing edge meets a box.
// A wide drawing shrinks to this share of its size before it scrolls.
constexpr int kSmallestPercent = 75;

bool AreOneLaunch(const Site& first, const Site& second) {
  return first.block && second.block && first.kernel == second.kernel &&
         (first.block != second.block || first.serial < second.serial ||
          (first.pipe != second.pipe && first.serial != second.serial));
}

Timeline TimelineOfSites(const Finding& finding) {
  const Site& first = finding.sites[0];
  const Site& second = finding.sites[1];
  Timeline timeline{.steps = {{.lane = 0}, {.lane = 1}}, .second = 1};
  if (!AreOneLaunch(first, second)) {
    const bool is_host = second.pipe == "HOST";
    timeline.lanes = {{.name = is_host ? "a stream" : "one stream"},
                      {.name = is_host ? "HOST" : "another"}};
  } else if (first.block == second.block && first.pipe == second.pipe) {
    timeline.lanes = {{first.block, first.pipe}};
    timeline.steps[1].lane = 0;
  } else {
    timeline.lanes = {{first.block, first.pipe}, {second.block, second.pipe}};
  }
  return timeline;
}

std::string_view ShortName(std::string_view pipe) {
  constexpr std::string_view kPrefix = "PIPE_";
  return pipe.substr(pipe.starts_with(kPrefix) ? kPrefix.size() : 0);
}

std::string NameMissingEdge(Kind kind, const Lane& from, const Lane& to) {
  if (kind != Kind::kRace) {
    return kind == Kind::kMissingDcci ? "missing DCCI" : "one cache line, no order";
  }
  if (!from.block || !to.block) {
    return to.name == "HOST" ? "missing wait for the stream" : "missing event";
  }
  if (from.block != to.block) {
    return "missing sync between cores";
  }
  return &from == &to ? "missing barrier"
                      : fmt::format("missing flag {}_{}", ShortName(from.name), ShortName(to.name));
}

class Drawing {
 public:
  Drawing(const Finding& finding, const Timeline& timeline)
      : finding_(finding),
        timeline_(timeline),
        missing_(NameMissingEdge(finding.kind, LaneOf(timeline.first), LaneOf(timeline.second))) {
    PlaceLanes();
    PlaceSteps();
  }

  Markup Draw() {
    const Markup missing_edge = DrawMissingEdge();  // Its label has the first claim to room.
    DrawLanes();
    for (const Arrow& arrow : timeline_.arrows) {
      DrawArrow(arrow);
    }
    for (size_t step = 0; step < boxes_.size(); ++step) {
      DrawStep(step);
    }
    return Markup(
        R"(<figure class="timeline"><div class="scroll" tabindex="0"><svg role="img" )"
        R"(aria-label="Timeline: {}" viewBox="0 0 {} {}" preserveAspectRatio="xMinYMid" )"
        R"(style="min-width:{}px;max-height:{}px">{}{}{}{}</svg></div><figcaption>{}</figcaption>)"
        "</figure>",
        missing_, width_, height_, width_ * kSmallestPercent / 100, height_, ground_, shapes_,
        labels_, missing_edge, Legend());
  }

 private:
  // The lanes of one core, or those that belong to none.
  struct Group {
    int top = 0;
    int bottom = 0;
    int earliest = 0;  // Where its next step may start.
    int end = 0;
  };

  struct Box {
    int left = 0;
    int right = 0;
    int y = 0;  // Of its middle.
    std::string name;
    std::string detail;

    int middle() const { return (left + right) / 2; }
  };

  const Lane& LaneOf(size_t step) const { return timeline_.lanes[timeline_.steps[step].lane]; }
  Group& GroupOf(size_t step) { return groups_[LaneOf(step).block]; }
  const Site* SiteOf(size_t step) const {
    return step == timeline_.first    ? &finding_.sites[0]
           : step == timeline_.second ? &finding_.sites[1]
                                      : nullptr;
  }

  void PlaceLanes() {
    int y = 0;
    for (const Lane& lane : timeline_.lanes) {
      if (!groups_.contains(lane.block)) {
        y += (groups_.empty() ? 0 : kMargin) + (lane.block ? kHeaderHeight : 0);
        groups_[lane.block].top = y;
      }
      lane_middles_.push_back(y + kLaneHeight / 2);
      y += kLaneHeight;
      groups_[lane.block].bottom = y;
      start_ = std::max(start_, 2 * kMargin + WidthOf(lane.name, Font::kNormal));
    }
    height_ = y + kMargin;
  }

  // The file is named unless it is that of the second access.
  std::string PlaceOf(const Stack& stack) const {
    return FileOf(stack) == FileOf(finding_.sites[1].stack)
               ? LineOf(stack)
               : Fitted(FileAndLine(stack), Font::kSmall, kWidestName);
  }

  // With its left side at 0.
  Box Measure(size_t index) const {
    const Step& step = timeline_.steps[index];
    Box box{.y = lane_middles_[step.lane]};
    if (const Site* site = SiteOf(index)) {
      box.name = site->operation.empty() ? "access" : site->operation;
      if (site->block && !LaneOf(index).block) {
        box.name = KernelName(site->kernel, Demangle::kSimple);
      }
      box.detail = Trimmed(fmt::format("{} {}", Verb(site->direction), PlaceOf(site->stack)));
      box.right = kBadgeRoom;
    } else if (step.kind == StepKind::kWork) {
      box.name = step.count > 1 ? fmt::format("{} ×{}", step.name, step.count) : step.name;
      box.detail = PlaceOf(step.stack);
    } else {
      const bool is_flag = step.kind == StepKind::kSet || step.kind == StepKind::kWait;
      box.right = is_flag ? kFlagWidth : step.kind == StepKind::kGap ? kGapWidth : kBarrierWidth;
      return box;
    }
    box.name = Fitted(box.name, Font::kNormal, kWidestName);
    box.right += 2 * kBoxPadding +
                 std::max(WidthOf(box.name, Font::kNormal), WidthOf(box.detail, Font::kSmall));
    return box;
  }

  void PlaceSteps() {
    const auto [earlier, later] = std::minmax(timeline_.first, timeline_.second);
    std::multimap<size_t, size_t> sources;
    std::set<size_t> between_cores;
    for (const Arrow& arrow : timeline_.arrows) {
      sources.emplace(arrow.to, arrow.from);
      if (LaneOf(arrow.from).block != LaneOf(arrow.to).block) {
        between_cores.insert({arrow.from, arrow.to});
      }
    }
    std::vector<int> lane_ends(timeline_.lanes.size());
    width_ = start_;
    for (const Step& step : timeline_.steps) {
      const size_t index = boxes_.size();
      Group& group = GroupOf(index);
      const bool crosses_lanes = step.kind == StepKind::kGap || step.kind == StepKind::kFullBarrier;
      const bool needs_all_lanes = crosses_lanes || between_cores.contains(index);
      int x =
          std::max({start_, group.earliest, needs_all_lanes ? group.end : lane_ends[step.lane]});
      for (auto [source, end] = sources.equal_range(index); source != end; ++source) {
        x = std::max(x, boxes_[source->second].right + kArrowRun);
      }
      // The missing edge needs room for its label, and a way past the other lanes.
      if (index == later) {
        x = std::max(
            {x, width_, boxes_[earlier].right + WidthOf(missing_, Font::kSmall) + 4 * kEdgeInset});
      }
      Box& box = boxes_.emplace_back(Measure(index));
      box.left += x;
      box.right += x;
      const int end = box.right + kSpace;
      // The scalar unit issues the other pipes' work, so nothing starts while it waits.
      const bool holds_all = needs_all_lanes || LaneOf(index).name == "PIPE_S";
      group.earliest = holds_all ? end : x + (index == later ? 2 * kEdgeInset : kStagger);
      group.end = std::max(group.end, end);
      lane_ends[step.lane] = end;
      width_ = std::max(width_, end);
    }
    width_ += kMargin;
  }

  void DrawLanes() {
    constexpr int kAnyWidth = 9999;  // The figure may be wider than its steps.
    for (size_t lane = 0; lane < lane_middles_.size(); ++lane) {
      const int y = lane_middles_[lane];
      ground_.Add(R"(<path class="rail" d="M{} {}H{}"/><text class="lane" x="{}" y="{}">{}</text>)",
                  start_ - kSpace, y, std::max(kAnyWidth, width_), kMargin, y + 4,
                  timeline_.lanes[lane].name);
    }
    for (const auto& [block, group] : groups_) {
      if (block) {
        ground_.Add(R"(<path class="band" d="M0 {}H{}v{}H0z"/><text class="core" x="{}" y="{}">)"
                    "{} core {}</text>",
                    group.top - kHeaderHeight, std::max(kAnyWidth, width_), kHeaderHeight, kMargin,
                    group.top - 8, block->type == CoreType::kCube ? "cube" : "vector",
                    BlockName(*block));
      }
    }
  }

  // On the border between two lanes, from `x` on. False if there is no room.
  bool Label(int x, int y, std::string_view text) {
    const int width = WidthOf(text, Font::kSmall);
    if (!room_.Take(x, x + width, y)) {
      return false;
    }
    labels_.Add(R"(<text class="aside" x="{}" y="{}">{}</text>)", x, y + 3, text);
    width_ = std::max(width_, x + width + kSpace);
    return true;
  }

  // Above or below its lane, but clear of a core's header.
  int BorderOf(size_t step, int down) {
    const Group& group = GroupOf(step);
    return std::max(boxes_[step].y + down * kLaneHeight / 2, group.top + kSpace);
  }

  void DrawArrow(const Arrow& arrow) {
    const Box& from = boxes_[arrow.from];
    const Box& to = boxes_[arrow.to];
    const int down = to.y >= from.y ? 1 : -1;
    const auto reach = [](const Box& box) { return box.name.empty() ? kFlagWidth : kBoxHeight; };
    const int x1 = from.right - kFlagWidth / 2;
    const int x2 = to.left + kFlagWidth / 2;
    const int y1 = from.y + down * reach(from) / 2;
    const int y2 = to.y - down * (reach(to) / 2 + 1);
    const int bend = from.y + down * kLaneHeight / 2;
    shapes_.Add(R"(<path class="arrow" d="M{} {}C{} {} {} {} {} {}"><title>{}</title></path>)", x1,
                y1, x1, bend + down * 8, x2, to.y - down * (kLaneHeight / 2 + 8), x2, y2,
                arrow.name);
    // Near its tail, or else near its head.
    if (!Label(std::min((x1 + x2) / 2, x1 + kSpace) + kSpace, BorderOf(arrow.from, down),
               arrow.name)) {
      Label(x2 + kSpace, BorderOf(arrow.to, -down), arrow.name);
    }
    joined_.insert({arrow.from, arrow.to});
  }

  void DrawStep(size_t index) {
    const Step& step = timeline_.steps[index];
    const Box& box = boxes_[index];
    if (const Site* site = SiteOf(index)) {
      const int number = index == timeline_.first ? 1 : 2;
      shapes_.Add(R"(<g class="access n{}"><title>{} {}</title>{}<circle cx="{}" cy="{}" r="9"/>)"
                  R"(<text class="number" x="{}" y="{}">{}</text></g>)",
                  number, site->operation, FileAndLine(site->stack), DrawBox(box, kBadgeRoom),
                  box.left + 15, box.y, box.left + 15, box.y + 4, number);
      return;
    }
    kinds_.insert(step.kind);
    const Markup title("<title>{} {}</title>", step.name, FileAndLine(step.stack));
    const Group& group = GroupOf(index);
    switch (step.kind) {
      case StepKind::kWork:
        return shapes_.Add(R"(<g class="work">{}{}</g>)", title, DrawBox(box, 0));
      case StepKind::kSet:
      case StepKind::kWait:
        if (!joined_.contains(index)) {
          Label(box.left, BorderOf(index, -1), step.name.substr(step.name.find(' ') + 1));
        }
        return shapes_.Add(R"(<circle class="{}" cx="{}" cy="{}" r="{}">{}</circle>)",
                           step.kind == StepKind::kSet ? "set" : "wait", box.middle(), box.y,
                           kFlagWidth / 2, title);
      case StepKind::kBarrier:
        return shapes_.Add(R"(<path class="barrier" d="M{} {}v{}">{}</path>)", box.middle(),
                           box.y - kBarrierHeight / 2, kBarrierHeight, title);
      case StepKind::kFullBarrier:
        return shapes_.Add(R"(<path class="barrier" d="M{} {}V{}">{}</path>)", box.middle(),
                           group.top + kSpace, group.bottom - kSpace, title);
      case StepKind::kGap:
        return DrawGap(box, group, step.count);
    }
  }

  static Markup DrawBox(const Box& box, int indent) {
    const int x = box.left + indent + kBoxPadding;
    return Markup(R"(<rect x="{}" y="{}" width="{}" height="{}" rx="6"/><text x="{}" y="{}">{})"
                  R"(</text><text class="small" x="{}" y="{}">{}</text>)",
                  box.left, box.y - kBoxHeight / 2, box.right - box.left, kBoxHeight, x,
                  box.y + (box.detail.empty() ? 4 : -2), box.name, x, box.y + 11, box.detail);
  }

  void DrawGap(const Box& box, const Group& group, uint64_t count) {
    const int y = group.top + kLaneHeight / 2;
    ground_.Add(R"(<g class="gap"><rect x="{}" y="{}" width="{}" height="{}" rx="6"/>)"
                R"(<text x="{}" y="{}">{}</text><text x="{}" y="{}">{}</text></g>)",
                box.left, group.top + kSpace, kGapWidth, group.bottom - group.top - 2 * kSpace,
                box.middle(), y - 2, count != 0 ? std::to_string(count) : "more", box.middle(),
                y + 10, count == 1 ? "step" : "steps");
  }

  // Whether an arrow runs far along the border at `y`, where it would hide the missing edge.
  bool IsBorderTaken(int y, int left, int right) const {
    return std::ranges::any_of(timeline_.arrows, [&](const Arrow& arrow) {
      const Box& from = boxes_[arrow.from];
      const Box& to = boxes_[arrow.to];
      return from.y + to.y == 2 * y &&
             std::min(to.left, right) - std::max(from.right, left) > 2 * kArrowRun;
    });
  }

  // It runs between the lanes, beside that of the access on the left.
  Markup DrawMissingEdge() {
    const size_t earlier = std::min(timeline_.first, timeline_.second);
    const Box& left = boxes_[earlier];
    const Box& right = boxes_[std::max(timeline_.first, timeline_.second)];
    int down = right.y >= left.y ? 1 : -1;
    if (IsBorderTaken(left.y + down * kLaneHeight / 2, left.right, right.left) &&
        left.y - down * kLaneHeight / 2 > GroupOf(earlier).top) {
      down = -down;
    }
    const int y = left.y + down * kLaneHeight / 2;
    std::array<std::pair<int, int>, 2> ends = {
        {{left.right - kEdgeInset, left.y + down * kBoxHeight / 2},
         {right.left + kEdgeInset, right.y + (right.y > y ? -1 : 1) * (kBoxHeight / 2 + 1)}}};
    const int middle = (ends[0].first + ends[1].first) / 2;
    const int half = WidthOf(missing_, Font::kSmall) / 2 + kBoxPadding;
    room_.Take(ends[0].first, ends[1].first, y);
    if (timeline_.first > timeline_.second) {
      std::swap(ends[0], ends[1]);
    }
    return Markup(R"(<g class="missing"><path d="M{} {}V{}H{}V{}"/><rect x="{}" y="{}" )"
                  R"(width="{}" height="18" rx="9"/><text x="{}" y="{}">{}</text></g>)",
                  ends[0].first, ends[0].second, y, ends[1].first, ends[1].second, middle - half,
                  y - 9, 2 * half, middle, y + 3, missing_);
  }

  Markup Legend() const {
    Markup legend;
    const auto add = [&](bool is_drawn, const char* look, const char* meaning) {
      if (is_drawn) {
        legend.Add(R"(<span class="key {}">{}</span> )", look, meaning);
      }
    };
    add(true, "dashed", "missing order");
    add(!timeline_.arrows.empty(), "solid", "existing order");
    add(kinds_.contains(StepKind::kSet), "dot", "set");
    add(kinds_.contains(StepKind::kWait), "ring", "wait");
    add(kinds_.contains(StepKind::kBarrier) || kinds_.contains(StepKind::kFullBarrier), "bar",
        "barrier");
    legend.Add("<span>{}</span>", finding_.timeline ? "Left to right is order, not time."
                                                    : "The report holds only the two accesses.");
    return legend;
  }

  const Finding& finding_;
  const Timeline& timeline_;
  const std::string missing_;
  std::map<std::optional<Block>, Group> groups_;
  std::vector<int> lane_middles_;
  std::vector<Box> boxes_;
  int start_ = 0;
  int width_ = 0;
  int height_ = 0;
  LabelRoom room_;
  std::set<size_t> joined_;  // The steps that have an arrow.
  std::set<StepKind> kinds_;
  // From the back to the front.
  Markup ground_;
  Markup shapes_;
  Markup labels_;
};

}  // namespace

Markup TimelineFigure(const Finding& finding) {
  if (!IsConflict(finding.kind) || finding.sites.size() != 2) {
    return {};
  }
  return Drawing(finding, finding.timeline ? *finding.timeline : TimelineOfSites(finding)).Draw();
}

}  // namespace ksan::report::html
