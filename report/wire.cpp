#include "report/wire.h"

#include <tuple>
#include <type_traits>
#include <utility>

#include "report/profile/recording.h"

namespace ksan::report {
namespace {

// The members of each type that travels. Structured bindings stop the build when one is added.
template <typename Self, typename T = std::remove_const_t<Self>>
auto Members(Self& self) {
  if constexpr (std::is_empty_v<T>) {
    return std::tie();
  } else if constexpr (std::is_same_v<T, Welcome>) {
    auto& [a] = self;
    return std::tie(a);
  } else if constexpr (std::is_same_v<T, Frame>) {
    return std::tie(self.module, self.offset);
  } else if constexpr (std::is_same_v<T, Found> || std::is_same_v<T, Progressed> ||
                       std::is_same_v<T, Arrow>) {
    auto& [a, b, c] = self;
    return std::tie(a, b, c);
  } else if constexpr (std::is_same_v<T, Tools> || std::is_same_v<T, Repeated> ||
                       std::is_same_v<T, Area>) {
    auto& [a, b, c, d] = self;
    return std::tie(a, b, c, d);
  } else if constexpr (std::is_same_v<T, Step> || std::is_same_v<T, Timeline>) {
    auto& [a, b, c, d, e] = self;
    return std::tie(a, b, c, d, e);
  } else if constexpr (std::is_same_v<T, MemoryMap>) {
    auto& [a, b, c, d, e, f, g] = self;
    return std::tie(a, b, c, d, e, f, g);
  } else if constexpr (std::is_same_v<T, Site>) {
    auto& [a, b, c, d, e, f, g, h, i] = self;
    return std::tie(a, b, c, d, e, f, g, h, i);
  } else if constexpr (std::is_same_v<T, CheckOptions>) {
    auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n] = self;
    return std::tie(a, b, c, d, e, f, g, h, i, j, k, l, m, n);
  } else if constexpr (std::is_same_v<T, Finding>) {
    auto& [a, b, c, d, e, f, g, h, i, j, k] = self;
    return std::tie(a, b, c, d, e, f, g, h, i, j, k);
  } else if constexpr (std::is_same_v<T, profile::ChipCore>) {
    auto& [a, b, c, d] = self;
    return std::tie(a, b, c, d);
  } else if constexpr (std::is_same_v<T, profile::Tally> || std::is_same_v<T, profile::Stall>) {
    auto& [a, b, c, d, e] = self;
    return std::tie(a, b, c, d, e);
  } else if constexpr (std::is_same_v<T, profile::Operation> ||
                       std::is_same_v<T, std::array<uint64_t, profile::kPipeCount>>) {
    auto& [a, b, c, d, e, f, g] = self;
    return std::tie(a, b, c, d, e, f, g);
  } else if constexpr (std::is_same_v<T, profile::Span> || std::is_same_v<T, profile::Recording>) {
    auto& [a, b, c, d, e, f, g, h] = self;
    return std::tie(a, b, c, d, e, f, g, h);
  } else if constexpr (std::is_same_v<T, profile::CoreRun>) {
    auto& [a, b, c, d, e, f, g, h, i, j, k] = self;
    return std::tie(a, b, c, d, e, f, g, h, i, j, k);
  } else if constexpr (std::is_same_v<T, profile::Launch>) {
    auto& [a, b, c, d, e, f, g, h, i, j, k, l] = self;
    return std::tie(a, b, c, d, e, f, g, h, i, j, k, l);
  } else {
    auto& [a, b] = self;
    return std::tie(a, b);
  }
}

constexpr Kind Last(Kind) { return Kind::kUnsupported; }
constexpr Level Last(Level) { return Level::kUnsupported; }
constexpr Direction Last(Direction) { return Direction::kWrite; }
constexpr CoreType Last(CoreType) { return CoreType::kCube; }
constexpr StepKind Last(StepKind) { return StepKind::kGap; }
constexpr AreaKind Last(AreaKind) { return AreaKind::kFreed; }
constexpr Coverage Last(Coverage) { return Coverage::kSkipped; }
constexpr profile::Pipe Last(profile::Pipe) { return profile::kFix; }
constexpr auto Last(profile::Operation::Role) { return profile::Operation::Role::kWait; }
constexpr bool Last(bool) { return true; }

template <typename T>
constexpr bool kIsChoice = std::is_enum_v<T> || std::is_same_v<T, bool>;

struct Writer {
  template <typename T>
  void Put(const T& value) {
    if constexpr (kIsChoice<T>) {
      Put(static_cast<uint8_t>(value));
    } else if constexpr (std::is_integral_v<T>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
      std::apply([this](const auto&... members) { (this->Put(members), ...); }, Members(value));
    }
  }

  void Put(const std::string& text) {
    Put(static_cast<uint32_t>(text.size()));
    bytes += text;
  }

  template <typename T>
  void Put(const std::vector<T>& items) {
    Put(static_cast<uint32_t>(items.size()));
    for (const T& item : items) {
      Put(item);
    }
  }

  template <typename T>
  void Put(const std::optional<T>& value) {
    Put(value.has_value());
    if (value) {
      Put(*value);
    }
  }

  void Put(const Message& message) {
    Put(static_cast<uint8_t>(message.index()));
    std::visit([this](const auto& body) { this->Put(body); }, message);
  }

  std::string bytes;
};

// After the first flaw, every value reads as zero or empty.
struct Reader {
  template <typename T>
  void Get(T& value) {
    if constexpr (kIsChoice<T>) {
      const auto number = Next<uint8_t>();
      valid = valid && number <= static_cast<uint8_t>(Last(value));
      value = static_cast<T>(valid ? number : 0);
    } else if constexpr (std::is_integral_v<T>) {
      if (const std::string_view raw = Take(sizeof value); valid) {
        raw.copy(reinterpret_cast<char*>(&value), sizeof value);
      }
    } else {
      std::apply([this](auto&... members) { (this->Get(members), ...); }, Members(value));
    }
  }

  void Get(std::string& text) { text = Take(Next<uint32_t>()); }

  template <typename T>
  void Get(std::vector<T>& items) {
    for (auto left = Next<uint32_t>(); left > 0 && valid; --left) {
      Get(items.emplace_back());
    }
  }

  template <typename T>
  void Get(std::optional<T>& value) {
    if (Next<bool>()) {
      Get(value.emplace());
    }
  }

  void Get(Message& message) { GetAlternative<0>(message, Next<uint8_t>()); }

  template <size_t kIndex>
  void GetAlternative(Message& message, size_t index) {
    if constexpr (kIndex == std::variant_size_v<Message>) {
      valid = false;
    } else if (index == kIndex) {
      Get(message.emplace<kIndex>());
    } else {
      GetAlternative<kIndex + 1>(message, index);
    }
  }

  template <typename T>
  T Next() {
    T value{};
    Get(value);
    return value;
  }

  std::string_view Take(size_t size) {
    valid = valid && size <= bytes.size();
    const std::string_view taken = bytes.substr(0, valid ? size : 0);
    bytes.remove_prefix(taken.size());
    return taken;
  }

  std::string_view bytes;
  bool valid = true;
};

}  // namespace

template <typename T>
std::string Encode(const T& value) {
  Writer writer;
  writer.Put(value);
  return std::move(writer.bytes);
}

template <typename T>
std::optional<T> Decode(std::string_view bytes) {
  Reader reader{bytes};
  std::optional<T> value = reader.Next<T>();
  if (!reader.valid || !reader.bytes.empty()) {
    return std::nullopt;
  }
  return value;
}

template std::string Encode(const Greeting&);
template std::string Encode(const Welcome&);
template std::string Encode(const Message&);
template std::string Encode(const profile::Recording&);
template std::optional<Greeting> Decode(std::string_view);
template std::optional<Welcome> Decode(std::string_view);
template std::optional<Message> Decode(std::string_view);
template std::optional<profile::Recording> Decode(std::string_view);

}  // namespace ksan::report
