#include "sdk/opcheck/values.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <unordered_map>

#include "sdk/opcheck/npy.h"

namespace ksan::opcheck {
namespace {

// The standard fixes this engine's numbers, but not those of its distributions.
using Random = std::mt19937_64;
// Is called for each index in turn.
using Generator = std::function<long double(uint64_t)>;

long double Number(const std::string& text) {
  if (text == "true" || text == "false") {
    return text == "true" ? 1 : 0;
  }
  const std::optional<long double> number = ToNumber(text);
  if (!number) {
    Refuse(
        "'{}' is not a number. Values are LOW..HIGH, a number, a list of numbers, iota, "
        "index:N, unique:N or offsets:N",
        text);
  }
  return *number;
}

// A number, or NAME.AXIS.
uint64_t Bound(const std::string& text, const std::vector<TensorSpec>& all) {
  if (ToInteger(text).value_or(-1) >= 0) {
    return *ToInteger(text);
  }
  const size_t dot = text.rfind('.');
  const auto tensor = std::ranges::find(all, text.substr(0, dot), &TensorSpec::name);
  const auto axis = ToInteger(text.substr(dot + 1));
  if (tensor != all.end() && tensor->shape && axis) {
    const int64_t rank = std::ssize(*tensor->shape);
    if (*axis >= -rank && *axis < rank) {
      return (*tensor->shape)[(*axis + rank) % rank];
    }
  }
  Refuse("'{}' is neither a count nor an axis of a given tensor, such as x.0", text);
}

Generator Range(const std::string& text, ge::DataType type, Random& random) {
  const size_t dots = text.find("..");
  const long double low = Number(text.substr(0, dots));
  const long double high = Number(text.substr(dots + 2));
  if (!(low <= high) || std::isinf(high - low)) {
    Refuse("{} is not a range from a lower number to a higher one", text);
  }
  Encode(low, type);
  Encode(high, type);
  return [=, &random, is_whole = IsInteger(type)](uint64_t) {
    const long double share = static_cast<long double>(random()) * 0x1p-64L;
    return is_whole ? std::min(high, low + std::floor(share * (high - low + 1)))
                    : low + share * (high - low);
  };
}

// The first steps of a shuffle, which keeps only the places that it has changed.
Generator Unique(uint64_t bound, Random& random) {
  return [=, &random, moved = std::unordered_map<uint64_t, uint64_t>()](uint64_t index) mutable {
    const uint64_t other = index + random() % (bound - index);
    const uint64_t here = moved.try_emplace(index, index).first->second;
    return std::exchange(moved.try_emplace(other, other).first->second, here);
  };
}

Generator Indices(const std::string& kind, uint64_t bound, uint64_t count, Random& random) {
  if (kind == "offsets") {
    return [=](uint64_t index) { return count == 1 ? bound : bound * index / (count - 1); };
  }
  if (bound < (kind == "unique" ? count : std::min<uint64_t>(count, 1))) {
    Refuse("there are not {} {}indices below {}", count, kind == "unique" ? "distinct " : "",
           bound);
  }
  return kind == "unique" ? Unique(bound, random)
                          : [=, &random](uint64_t) { return random() % bound; };
}

Generator Choose(const TensorSpec& spec, const std::vector<TensorSpec>& all, Random& random) {
  const std::string text = spec.values.empty() ? DefaultValues(spec.type) : spec.values;
  const uint64_t count = CountElements(*spec.shape);
  const std::string kind = text.substr(0, text.find(':'));
  if (kind == "index" || kind == "unique" || kind == "offsets") {
    return Indices(kind, Bound(text.substr(text.find(':') + 1), all), count, random);
  }
  if (text == "iota") {
    return [](uint64_t index) { return index; };
  }
  if (text.find("..") != std::string::npos) {
    return Range(text, spec.type, random);
  }
  std::vector<long double> numbers;
  std::ranges::transform(Split(text, ','), std::back_inserter(numbers), Number);
  if (numbers.size() != 1 && numbers.size() != count) {
    Refuse("{} values are given for {} elements", numbers.size(), count);
  }
  return [=](uint64_t index) { return numbers[index % numbers.size()]; };
}

}  // namespace

std::string DefaultValues(ge::DataType type) {
  switch (type) {
    case ge::DT_BOOL:
      return "0..1";
    case ge::DT_INT8:
      return "-128..127";
    case ge::DT_UINT8:
      return "0..255";
    default:
      // Wider integers are mostly indices, of which only 0 is sure to be in range.
      return IsReal(type) ? "-1..1" : "0";
  }
}

bool FitsAnyShape(const TensorSpec& spec) {
  return spec.file.empty() ? spec.values.find(',') == std::string::npos : IsReal(spec.type);
}

std::vector<std::byte> MakeValues(const TensorSpec& spec, const std::vector<TensorSpec>& all,
                                  uint64_t seed) try {
  const uint64_t count = CountElements(*spec.shape);
  if (!spec.file.empty()) {
    return Converted(ReadNpy(spec.file), spec.type).bytes;
  }
  if (!IsReal(spec.type) && !IsInteger(spec.type) && (spec.values.empty() || spec.values == "0")) {
    return std::vector<std::byte>(ge::GetSizeInBytes(count, spec.type));
  }
  Random random(seed);
  const Generator next = Choose(spec, all, random);
  std::vector<std::byte> bytes;
  bytes.reserve(ge::GetSizeInBytes(count, spec.type));
  for (uint64_t i = 0; i < count; ++i) {
    std::ranges::copy(Encode(next(i), spec.type), std::back_inserter(bytes));
  }
  return bytes;
} catch (const op::Error& error) {
  Refuse("{} {}: {}", spec.Flag(), spec.Text(), error.what());
}

}  // namespace ksan::opcheck
