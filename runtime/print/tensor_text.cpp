#include "runtime/print/tensor_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "runtime/numeric/types.h"
#include "shadow/space.h"

namespace ksan::runtime {
namespace {

// By KsanType.
constexpr std::array kTypeNames = {"int4",   "int8",  "uint8",  "int16",   "uint16",   "int32",
                                   "uint32", "int64", "uint64", "float16", "bfloat16", "float32"};

// A larger shape would print little but dashes, so its elements are listed flat.
constexpr uint64_t kMaxShapeSize = 1 << 20;

std::vector<std::string> Elements(const KsanDump& dump, const std::byte* bytes) {
  std::vector<std::string> elements(dump.count);
  VisitType(dump.type, [&]<typename T>(T) {
    for (size_t i = 0; i < elements.size(); ++i) {
      elements[i] = std::to_string(Widen(Load<T>(bytes, i)));
    }
  });
  return elements;
}

std::string Nested(std::span<const uint32_t> shape, std::span<const std::string> elements) {
  if (shape.size() == 1) {
    return fmt::format("[{}]", fmt::join(elements, ","));
  }
  const size_t size = elements.size() / shape.front();
  std::string text = "[";
  for (size_t i = 0; i < shape.front(); ++i) {
    text += (i > 0 ? ",\n" : "") + Nested(shape.subspan(1), elements.subspan(i * size, size));
  }
  return text + "]";
}

}  // namespace

const char* TypeName(KsanType type) { return kTypeNames.at(type); }

std::string DumpHeading(const KsanDump& dump) {
  return fmt::format("DumpTensor: desc={}, addr={:#x}, data_type={}, position={}, dump_size={}\n",
                     dump.label, dump.address, dump.is_bool != 0 ? "bool" : kTypeNames[dump.type],
                     shadow::Name(static_cast<shadow::Space>(dump.space)), dump.count);
}

std::string DumpElements(const KsanDump& dump, std::span<const std::byte> bytes) {
  std::vector<std::string> elements = Elements(dump, bytes.data());
  const std::span shape(dump.shape, dump.rank);
  uint64_t size = shape.empty() ? 0 : 1;
  for (const uint32_t extent : shape) {
    size = std::min(size * extent, kMaxShapeSize + 1);
  }
  if (size == 0 || size > kMaxShapeSize) {
    return fmt::format("[{}]\n", fmt::join(elements, ", "));
  }
  std::string text;
  if (size != dump.count) {
    text = fmt::format(
        "shape is [{}], dumpSize is {}, {}.\n", fmt::join(shape, ", "), dump.count,
        size < dump.count ? "dumpSize is greater than shapeSize" : "data is not enough");
  }
  elements.resize(size, "-");
  return text + Nested(shape, elements) + "\n";
}

}  // namespace ksan::runtime
