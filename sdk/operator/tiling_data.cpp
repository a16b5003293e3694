// The layout of BEGIN_TILING_DATA_DEF's classes: each number at a multiple of its size, and each
// struct at a multiple of 8 bytes.
#include <fmt/core.h>

#include <algorithm>

#include "register/tilingdata_base.h"

namespace optiling {

size_t TilingDef::Append(Field field) {
  const size_t alignment = field.kind == Field::Kind::kStruct ? 8 : field.element_size;
  field.offset = (end_ + alignment - 1) / alignment * alignment;
  end_ = field.offset + field.element_size * std::max<size_t>(field.count, 1);
  fields_.push_back(field);
  bytes_.resize(GetDataSize());
  return field.offset;
}

size_t TilingDef::AddStruct(const char* name, const TilingDef& nested) {
  // In a kernel, even a struct without fields has a size.
  return Append({name, Field::Kind::kStruct, std::max<size_t>(nested.GetDataSize(), 8), 0, 0,
                 reinterpret_cast<const char*>(&nested) - reinterpret_cast<const char*>(this)});
}

const TilingDef& TilingDef::GetNested(const Field& field) const {
  return *reinterpret_cast<const TilingDef*>(reinterpret_cast<const char*>(this) + field.nested);
}

void TilingDef::SaveToBuffer(void* buffer, size_t capacity) const {
  if (buffer == nullptr || capacity < GetDataSize()) {
    fmt::print(stderr, "[ksan] SaveToBuffer saved nothing: {} needs {} bytes and was given {}\n",
               class_name_, GetDataSize(), buffer != nullptr ? capacity : 0);
    return;
  }
  auto* bytes = static_cast<unsigned char*>(buffer);
  for (const Field& field : fields_) {
    if (field.kind == Field::Kind::kStruct) {
      GetNested(field).SaveToBuffer(bytes + field.offset, field.element_size);
    } else {
      memmove(bytes + field.offset, BytesAt(field.offset),
              field.element_size * std::max<size_t>(field.count, 1));
    }
  }
}

void TilingDef::SetDataPtr(void* buffer) {
  buffer_ = static_cast<unsigned char*>(buffer);
  for (const Field& field : fields_) {
    if (field.kind == Field::Kind::kStruct) {
      const_cast<TilingDef&>(GetNested(field))
          .SetDataPtr(buffer_ != nullptr ? buffer_ + field.offset : nullptr);
    }
  }
}

}  // namespace optiling
