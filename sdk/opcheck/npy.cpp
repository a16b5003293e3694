#include "sdk/opcheck/npy.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "sdk/opbuild/tools.h"

namespace ksan::opcheck {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr size_t kHeaderAlignment = 64;
constexpr uint32_t kLargestGmInGib = 144;

struct Code {
  std::string_view text;
  ge::DataType type;
};

constexpr Code kCodes[] = {
    {"b1", ge::DT_BOOL},      {"i1", ge::DT_INT8},        {"u1", ge::DT_UINT8},
    {"i2", ge::DT_INT16},     {"u2", ge::DT_UINT16},      {"i4", ge::DT_INT32},
    {"u4", ge::DT_UINT32},    {"i8", ge::DT_INT64},       {"u8", ge::DT_UINT64},
    {"f2", ge::DT_FLOAT16},   {"f4", ge::DT_FLOAT},       {"f8", ge::DT_DOUBLE},
    {"c8", ge::DT_COMPLEX64}, {"c16", ge::DT_COMPLEX128}, {"V2", ge::DT_BF16}};

// The value of a key of the header's Python dictionary, with any brackets or quotes around it.
std::string Field(std::string header, const std::string& key) {
  std::ranges::replace(header, '"', '\'');
  const size_t colon = header.find(':', header.find("'" + key + "'"));
  if (colon == std::string::npos) {
    Refuse("its header has no '{}'", key);
  }
  const std::string rest = Trimmed(header.substr(colon + 1));
  if (rest.starts_with('(') || rest.starts_with('\'')) {
    return rest.substr(0, rest.find(rest[0] == '(' ? ')' : '\'', 1) + 1);
  }
  return Trimmed(rest.substr(0, rest.find_first_of(",}")));
}

op::Dims ParseShape(const std::string& tuple) {
  if (!tuple.starts_with('(')) {
    Refuse("its header's shape is not a tuple");
  }
  Words extents = Split(tuple.substr(1, tuple.size() - 2), ',');
  if (!extents.empty() && extents.back().empty()) {
    extents.pop_back();
  }
  op::Dims shape;
  for (const std::string& extent : extents) {
    // Python 2 wrote 8L.
    shape.push_back(ToInteger(extent.substr(0, extent.find('L'))).value_or(-1));
    if (shape.back() < 0) {
      Refuse("its header has the shape {}", tuple);
    }
  }
  return shape;
}

void PutInRowOrder(Array& array, size_t element_size) {
  std::vector<std::byte> rows(array.bytes.size());
  for (size_t at = 0; at < rows.size() / element_size; ++at) {
    size_t rest = at;
    size_t place = 0;
    for (const int64_t extent : array.shape) {
      place = place * extent + rest % extent;
      rest /= extent;
    }
    std::memcpy(&rows[place * element_size], &array.bytes[at * element_size], element_size);
  }
  array.bytes = std::move(rows);
}

// Takes the header off the front of `file`.
std::string TakeHeader(std::string_view& file) {
  if (file.starts_with("PK")) {
    Refuse("it is an archive, such as .npz or .pt; save each tensor with numpy.save");
  }
  if (!file.starts_with(kMagic) || file.size() < kMagic.size() + 2 + sizeof(uint32_t)) {
    Refuse("it does not start as a .npy file does");
  }
  const int version = static_cast<unsigned char>(file[kMagic.size()]);
  if (version < 1 || version > 3) {
    Refuse("its format has version {}; 1 to 3 are known", version);
  }
  file.remove_prefix(kMagic.size() + 2);
  uint32_t length = 0;
  const size_t width = version == 1 ? sizeof(uint16_t) : sizeof(uint32_t);
  std::memcpy(&length, file.data(), width);
  if (file.size() - width < length) {
    Refuse("it ends within its header");
  }
  const std::string header(file.substr(width, length));
  file.remove_prefix(width + length);
  return header;
}

Array Parse(std::string_view file) {
  const std::string header = TakeHeader(file);
  const std::string descr = Field(header, "descr");
  const size_t start = std::min(descr.find_first_not_of("'<>|="), descr.size());
  const Code* code =
      std::ranges::find(kCodes, descr.substr(start, descr.size() - start - 1), &Code::text);
  if (!descr.starts_with('\'') || code == std::end(kCodes)) {
    Refuse("its elements are not plain numbers: the header's descr is {}",
           descr.starts_with('[') ? "a list of fields" : descr);
  }
  Array array{code->type, ParseShape(Field(header, "shape"))};
  const size_t element_size = ge::GetSizeByDataType(array.type);
  if (const uint64_t size = CountElements(array.shape) * element_size; size != file.size()) {
    Refuse("{}{} takes {} bytes, and it has {}", DtypeName(array.type), ShapeText(array.shape),
           size, file.size());
  }
  std::ranges::copy(std::as_bytes(std::span(file)), std::back_inserter(array.bytes));
  if (descr[1] == '>') {
    const size_t part = element_size / (code->text[0] == 'c' ? 2 : 1);
    for (auto at = array.bytes.begin(); at != array.bytes.end(); at += part) {
      std::reverse(at, at + part);
    }
  }
  if (const std::string order = Field(header, "fortran_order"); order == "True") {
    PutInRowOrder(array, element_size);
  } else if (order != "False") {
    Refuse("its header's fortran_order is {}", order);
  }
  return array;
}

}  // namespace

Array ReadNpy(const fs::path& path) {
  const std::string file = op::ReadText(path, kLargestGmInGib);
  try {
    return Parse(file);
  } catch (const op::Error& error) {
    Refuse("cannot use '{}': {}", path.string(), error.what());
  }
}

void WriteNpy(const fs::path& path, const Array& array) {
  if (array.type == ge::DT_BF16) {
    WriteNpy(path, Converted(array, ge::DT_FLOAT));
    return;
  }
  const Code* code = std::ranges::find(kCodes, array.type, &Code::type);
  if (code == std::end(kCodes)) {
    WriteNpy(path, {ge::DT_UINT8, {static_cast<int64_t>(array.bytes.size())}, array.bytes});
    return;
  }
  std::string header =
      fmt::format("{{'descr': '<{}', 'fortran_order': False, 'shape': (", code->text);
  for (const int64_t extent : array.shape) {
    header += fmt::format("{}, ", extent);
  }
  header += "), }";
  const size_t used = kMagic.size() + 4 + header.size() + 1;
  header += std::string(-used % kHeaderAlignment, ' ') + "\n";
  std::string file(kMagic);
  file += {1, 0, static_cast<char>(header.size()), static_cast<char>(header.size() >> 8)};
  file += header;
  op::WriteText(path,
                file.append(reinterpret_cast<const char*>(array.bytes.data()), array.bytes.size()));
}

}  // namespace ksan::opcheck
