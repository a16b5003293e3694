// A memory from left to right, with its areas in rows and the access laid over them.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "report/html/figures.h"
#include "report/html/labels.h"
#include "report/html/words.h"
#include "report/names.h"

namespace ksan::report::html {
namespace {

constexpr int kWidth = 1000;
constexpr int kMargin = 24;
constexpr int kAccessTop = 30;
constexpr int kAccessHeight = 12;
constexpr int kMemoryTop = 54;
constexpr int kRowHeight = 48;
constexpr int kInset = 4;
constexpr int kLineHeight = 18;

uint64_t SizeOf(Bytes bytes) { return bytes.end - bytes.begin; }
bool Holds(Bytes bytes, uint64_t address) { return bytes.begin <= address && address < bytes.end; }

std::string NameFault(Kind kind, Bytes bytes) {
  const std::string size = Counted(SizeOf(bytes), "byte");
  switch (kind) {
    case Kind::kMisaligned:
      return "misaligned start";
    case Kind::kIllegalFree:
      return "the pointer that is freed";
    case Kind::kBufferOverflow:
      return size + " outside the buffer";
    case Kind::kTensorOverrun:
      return size + " outside the tensor";
    case Kind::kFreedTensor:
      return size + " of a freed tensor";
    case Kind::kCoreOverlap:
      return size + " that another block writes";
    case Kind::kTileOverlap:
      return size + " overwritten";
    case Kind::kWrongSide:
      return size + " of device memory";
    default:
      return Counted(SizeOf(bytes), "illegal byte");
  }
}

// To scale, a fault of a few bytes would vanish beside a buffer of megabytes. So each stretch
// between two boundaries gets a width that grows slowly with its size.
class Scale {
 public:
  explicit Scale(const MemoryMap& map) {
    const auto add = [&](Bytes bytes) { stops_[bytes.begin] = stops_[bytes.end] = 0; };
    add(map.hull);
    for (const Area& area : map.areas) {
      add(area.bytes);
    }
    if (!map.faulty.empty()) {
      add(map.faulty.front());
    }
    // Areas that are left out must not pass for free memory.
    if (map.area_count <= map.areas.size() || Holds(map.hull, map.memory.end)) {
      stops_[map.memory.end] = 0;
    }
    if (map.area_count <= map.areas.size()) {
      stops_[map.memory.begin] = 0;
    }
    for (auto from = stops_.begin(), to = std::next(from); to != stops_.end(); from = to++) {
      const double weight = std::clamp(std::pow(to->first - from->first, 0.25), 2.0, 16.0);
      to->second = from->second + (Holds(map.hull, from->first) ? 3 * weight : weight);
    }
  }

  int operator()(uint64_t address) const {
    auto to = stops_.lower_bound(address);
    double position = to == stops_.end() ? total() : to->second;
    if (to != stops_.end() && to != stops_.begin()) {
      const auto from = std::prev(to);
      position -= (to->second - from->second) * static_cast<double>(to->first - address) /
                  static_cast<double>(to->first - from->first);
    }
    return kMargin + static_cast<int>(std::lround(position / total() * (kWidth - 2 * kMargin)));
  }

  bool Shows(uint64_t address) const { return stops_.contains(address); }

 private:
  double total() const { return std::max(stops_.rbegin()->second, 1.0); }

  std::map<uint64_t, double> stops_;
};

class Drawing {
 public:
  explicit Drawing(const Finding& finding)
      : finding_(finding), map_(*finding.map), scale_(map_), rows_(RowsOf(map_.areas)) {
    bottom_ =
        kMemoryTop + 2 * kInset + kRowHeight * (rows_.empty() ? 1 : std::ranges::max(rows_) + 1);
  }

  Markup Draw() {
    svg_.Add(R"(<rect class="nothing" x="{}" y="{}" width="{}" height="{}"/>)", kMargin, kMemoryTop,
             kWidth - 2 * kMargin, bottom_ - kMemoryTop);
    if (scale_(map_.memory.begin) != scale_(map_.memory.end)) {
      Rectangle("memory", map_.memory, kMemoryTop, bottom_);
    }
    for (size_t area = 0; area < rows_.size(); ++area) {
      DrawArea(map_.areas[area], kMemoryTop + kInset + rows_[area] * kRowHeight);
    }
    DrawAccess();
    DrawAxis();
    return Markup(R"(<figure class="map"><div class="scroll" tabindex="0"><svg role="img" )"
                  R"(aria-label="Map of {}: {}" viewBox="0 0 {} {}">{}{}</svg></div>)"
                  "<figcaption>{}</figcaption></figure>",
                  finding_.space, NameAccess(), kWidth, bottom_ + 3 * kLineHeight, svg_, labels_,
                  Legend());
  }

 private:
  // Each goes in the first row where it fits. The largest go first.
  static std::vector<int> RowsOf(const std::vector<Area>& areas) {
    std::multimap<uint64_t, size_t, std::greater<>> by_size;
    for (const Area& area : areas) {
      by_size.emplace(SizeOf(area.bytes), by_size.size());
    }
    std::vector<int> rows(areas.size());
    std::vector<std::vector<Bytes>> taken;
    for (const auto& [size, index] : by_size) {
      const Bytes bytes = areas[index].bytes;
      const auto overlaps = [&](Bytes other) {
        return other.begin < bytes.end && bytes.begin < other.end;
      };
      const auto row = std::ranges::find_if(
          taken, [&](const auto& others) { return std::ranges::none_of(others, overlaps); });
      rows[index] = static_cast<int>(row - taken.begin());
      (row != taken.end() ? *row : taken.emplace_back()).push_back(bytes);
    }
    return rows;
  }

  void Rectangle(std::string_view look, Bytes bytes, int top, int bottom) {
    const int left = scale_(bytes.begin);
    svg_.Add(R"(<rect class="{}" x="{}" y="{}" width="{}" height="{}"/>)", look, left, top,
             std::max(scale_(bytes.end) - left, 2), bottom - top);
  }

  void DrawArea(const Area& area, int top) {
    constexpr std::array kLooks = {"owner", "other", "padding", "freed"};
    const std::string name = area.kind == AreaKind::kFreed ? area.name + ", freed" : area.name;
    const std::string size = Counted(SizeOf(area.bytes), "byte");
    svg_.Add(R"(<g class="area {}"><title>{}: {} at {:#x} {}</title>)",
             kLooks.at(static_cast<size_t>(area.kind)), name, size, area.bytes.begin,
             FileAndLine(area.stack));
    const int left = scale_(area.bytes.begin);
    const int width = std::max(scale_(area.bytes.end) - left, 3);
    svg_.Add(R"(<rect x="{}" y="{}" width="{}" height="{}" rx="4"/></g>)", left + 1, top + 1,
             width - 2, kRowHeight - 2);
    const int room = width - 3 * kInset;
    const std::string place = FileAndLine(area.stack);
    std::string detail;
    for (const std::string& longer : {fmt::format("{} B", SizeOf(area.bytes)), size,
                                      place.empty() ? size : fmt::format("{}, {}", size, place)}) {
      detail = WidthOf(longer, Font::kSmall) <= room ? longer : detail;
    }
    labels_.Add(R"(<text x="{}" y="{}">{}</text><text class="small" x="{}" y="{}">{}</text>)",
                left + 2 * kInset, top + 21, Fitted(name, Font::kNormal, room), left + 2 * kInset,
                top + 36, detail);
  }

  std::string NameAccess() const {
    const Site site = finding_.sites.empty() ? Site() : finding_.sites.front();
    if (site.direction == Direction::kNone) {
      return site.operation;
    }
    const std::string size = Counted(SizeOf(map_.hull), "byte");
    return std::string(Trimmed(fmt::format(
        "{} {}s {}", site.operation, Verb(site.direction),
        map_.range_count > 1 ? fmt::format("{} ranges across {}", map_.range_count, size) : size)));
  }

  // Centred on `x`, as far as the drawing's sides allow. False if the room is taken.
  bool Label(std::string_view look, int x, int y, const std::string& text, Font font) {
    const int half = std::min(WidthOf(text, font), kWidth - 2 * kInset) / 2;
    x = std::clamp(x, half + kInset, kWidth - half - kInset);
    if (!room_.Take(x - half, x + half, y)) {
      return false;
    }
    labels_.Add(R"(<text class="{}" x="{}" y="{}">{}</text>)", look, x, y, text);
    return true;
  }

  int MiddleOf(Bytes bytes) const { return (scale_(bytes.begin) + scale_(bytes.end)) / 2; }

  void DrawAccess() {
    svg_.Add(R"(<path class="span" d="M{} {}H{}"/>)", scale_(map_.hull.begin),
             kAccessTop + kAccessHeight / 2, scale_(map_.hull.end));
    for (const auto& [look, ranges] :
         {std::pair("touched", &map_.ranges), {"faulty", &map_.faulty}}) {
      svg_.Add(R"(<g class="{}">)", look);
      for (const Bytes bytes : *ranges) {
        Rectangle("veil", bytes, kAccessTop, bottom_);
        Rectangle("head", bytes, kAccessTop, kAccessTop + kAccessHeight);
      }
      svg_.Add("</g>");
    }
    Label("title", MiddleOf(map_.hull), kAccessTop - 9, NameAccess(), Font::kNormal);
    if (!map_.faulty.empty()) {
      const Bytes first = map_.faulty.front();
      Label("verdict", MiddleOf(first), bottom_ + 2 * kLineHeight + kInset,
            NameFault(finding_.kind, first), Font::kNormal);
    }
  }

  std::string NameAddress(uint64_t address) const {
    if (finding_.space != "GM") {
      return fmt::format("{:#x}{}", address,
                         address == map_.memory.end ? ", end of " + finding_.space : "");
    }
    const uint64_t base = map_.memory.begin;
    return address < base ? fmt::format("-{:#x}", base - address)
                          : fmt::format("+{:#x}", address - base);
  }

  // Those that matter most come first, since not all may fit.
  void DrawAxis() {
    std::vector<Bytes> marked(map_.faulty.begin(), map_.faulty.begin() + !map_.faulty.empty());
    marked.insert(marked.end(), {map_.hull, map_.memory});
    for (const Area& area : map_.areas) {
      marked.push_back(area.bytes);
    }
    for (const Bytes bytes : marked) {
      for (const uint64_t address : {bytes.begin, bytes.end}) {
        if (scale_.Shows(address) && Label("offset", scale_(address), bottom_ + kLineHeight,
                                           NameAddress(address), Font::kSmall)) {
          svg_.Add(R"(<path class="tick" d="M{} {}v6"/>)", scale_(address), bottom_);
        }
      }
    }
  }

  Markup Legend() const {
    Markup legend(R"(<span class="key touched">the access</span> )"
                  R"(<span class="key faulty">its faulty bytes</span> )");
    if (std::ranges::count(map_.areas, AreaKind::kOwner, &Area::kind) != 0) {
      legend.Add(R"(<span class="key owner">where the operand comes from</span> )");
    }
    const std::string size = Counted(SizeOf(map_.memory), "byte");
    if (map_.hull.begin < map_.memory.begin || map_.hull.end > map_.memory.end) {
      legend.Add(R"(<span class="key nothing">outside {}</span> )",
                 finding_.space == "GM" ? "the allocation" : finding_.space);
    }
    if (finding_.space == "GM") {
      legend.Add("<span>GM, from {:#x}.", map_.memory.begin);
    } else {
      legend.Add("<span>{} has {}.", finding_.space, size);
    }
    if (map_.area_count > map_.areas.size()) {
      legend.Add(" The nearest {} of {} areas are drawn.", map_.areas.size(), map_.area_count);
    }
    if (map_.range_count > map_.ranges.size()) {
      legend.Add(" The nearest {} of {} ranges are drawn.", map_.ranges.size(), map_.range_count);
    }
    legend.Add(" Not to scale.</span>");
    return legend;
  }

  const Finding& finding_;
  const MemoryMap& map_;
  const Scale scale_;
  const std::vector<int> rows_;  // By area.
  int bottom_ = 0;
  LabelRoom room_;
  Markup svg_;
  Markup labels_;
};

}  // namespace

Markup MapFigure(const Finding& finding) {
  return finding.map ? Drawing(finding).Draw() : Markup();
}

}  // namespace ksan::report::html
