// Tiling data that is defined with BEGIN_TILING_DATA_DEF. The host gets a class with setters, from
// whose list of fields ksan writes the plain struct that the kernel reads.
#pragma once

#ifdef KSAN_OPERATOR_KERNEL

// A kernel that includes the definition itself gets the same layout.
#define BEGIN_TILING_DATA_DEF(class_name) struct alignas(8) class_name {
#define TILING_DATA_FIELD_DEF(type, name) type name
#define TILING_DATA_FIELD_DEF_ARR(type, count, name) type name[count]
#define TILING_DATA_FIELD_DEF_STRUCT(type, name) type name
#define END_TILING_DATA_DEF }
#define REGISTER_TILING_DATA_CLASS(op_type, class_name)

#else

#include <cstring>
#include <map>
#include <string>
#include <type_traits>
#include <vector>

#include "ksan/operator/registry.h"

namespace optiling {

class KSAN_OPERATOR_API TilingDef {
 public:
  struct Field {
    enum class Kind { kBool, kSigned, kUnsigned, kReal, kStruct };
    const char* name;
    Kind kind;
    size_t element_size;
    size_t count;  // 0 unless it is an array.
    size_t offset;
    ptrdiff_t nested;  // Where a struct's own object is, from this one.
  };

  explicit TilingDef(const char* class_name) : class_name_(class_name) {}

  size_t GetDataSize() const { return (end_ + 7) / 8 * 8; }
  void SaveToBuffer(void* buffer, size_t capacity) const;
  // From here on the fields live in `buffer`.
  void SetDataPtr(void* buffer);

  const char* GetTilingClassName() const { return class_name_; }
  const std::vector<Field>& GetFields() const { return fields_; }
  const TilingDef& GetNested(const Field& field) const;

 protected:
  // These return the field's offset.
  template <typename T>
  size_t AddField(const char* name, size_t count) {
    static_assert(std::is_arithmetic<T>::value || std::is_enum<T>::value,
                  "a tiling field must be a number; use TILING_DATA_FIELD_DEF_STRUCT for a struct");
    const Field::Kind kind = std::is_same<T, bool>::value       ? Field::Kind::kBool
                             : std::is_floating_point<T>::value ? Field::Kind::kReal
                             : std::is_signed<T>::value         ? Field::Kind::kSigned
                                                                : Field::Kind::kUnsigned;
    return Append({name, kind, sizeof(T), count, 0, 0});
  }
  size_t AddStruct(const char* name, const TilingDef& nested);

  unsigned char* BytesAt(size_t offset) const {
    return (buffer_ != nullptr ? buffer_ : bytes_.data()) + offset;
  }

 private:
  size_t Append(Field field);

  const char* class_name_;
  std::vector<Field> fields_;
  size_t end_ = 0;
  mutable std::vector<unsigned char> bytes_;
  unsigned char* buffer_ = nullptr;
};

}  // namespace optiling

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define BEGIN_TILING_DATA_DEF(class_name)           \
  class class_name : public ::optiling::TilingDef { \
   public:                                          \
    class_name() : TilingDef(#class_name) {}        \
    explicit class_name(void* buffer) : class_name() { SetDataPtr(buffer); }

#define TILING_DATA_FIELD_DEF(type, name)                                                \
  size_t name##_offset_ = AddField<type>(#name, 0);                                      \
  void set_##name(type value) { memcpy(BytesAt(name##_offset_), &value, sizeof value); } \
  type get_##name() const {                                                              \
    type value;                                                                          \
    memcpy(&value, BytesAt(name##_offset_), sizeof value);                               \
    return value;                                                                        \
  }

#define TILING_DATA_FIELD_DEF_ARR(type, count, name)                                             \
  size_t name##_offset_ = AddField<type>(#name, count);                                          \
  void set_##name(const type* values) { memmove(get_##name(), values, sizeof(type) * (count)); } \
  type* get_##name() const { return reinterpret_cast<type*>(BytesAt(name##_offset_)); }

#define TILING_DATA_FIELD_DEF_STRUCT(type, name) \
  type name;                                     \
  size_t name##_offset_ = AddStruct(#name, name);

#define END_TILING_DATA_DEF \
  }                         \
  ;

#define REGISTER_TILING_DATA_CLASS(op_type, class_name)                                \
  static const bool KSAN_REGISTRATION =                                                \
      ::ksan::op::Register(::ksan::op::ThisRegistry().tiling_classes,                  \
                           {#op_type, []() -> std::shared_ptr<::optiling::TilingDef> { \
                              return std::make_shared<class_name>();                   \
                            }});
// NOLINTEND(bugprone-macro-parentheses)

#endif
