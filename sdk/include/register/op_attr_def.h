// An attribute of an OpDef.
#pragma once

#include "register/op_param_def.h"

namespace ksan {
namespace op {

struct AttributeValue {
  enum class Kind { kBool, kInt, kFloat, kString, kListBool, kListInt, kListFloat, kListListInt };

  Kind kind = Kind::kInt;
  std::vector<int64_t> integers;  // For Bool and Int, and their lists.
  std::vector<float> reals;       // For Float and its list.
  ge::AscendString text;
  std::vector<std::vector<int64_t>> rows;
};

struct Attribute {
  ge::AscendString name;
  bool is_required = true;
  AttributeValue default_value;  // Zero or empty where the OpDef gives none.
  uint32_t version = 0;
};

}  // namespace op
}  // namespace ksan

namespace ops {

class OpAttrDef {
  using Value = ksan::op::AttributeValue;
  using Kind = Value::Kind;

 public:
  explicit OpAttrDef(const char* name) {
    data.name = name;
    Int();
  }

#define KSAN_SETS(...) KSAN_CHAINED(OpAttrDef, __VA_ARGS__)
  KSAN_SETS(AttrType, (Option option), data.is_required = option == REQUIRED)
  KSAN_SETS(Bool, (bool value = false), Reset(Kind::kBool).integers.assign(1, value ? 1 : 0))
  KSAN_SETS(Int, (int64_t value = 0), Reset(Kind::kInt).integers.assign(1, value))
  KSAN_SETS(Float, (float value = 0), Reset(Kind::kFloat).reals.assign(1, value))
  KSAN_SETS(String, (const char* value = ""), Reset(Kind::kString).text = value)
  KSAN_SETS(ListBool, (const std::vector<bool>& values = {}),
            Reset(Kind::kListBool).integers.assign(values.begin(), values.end()))
  KSAN_SETS(ListInt, (const std::vector<int64_t>& values = {}),
            Reset(Kind::kListInt).integers = values)
  KSAN_SETS(ListFloat, (const std::vector<float>& values = {}),
            Reset(Kind::kListFloat).reals = values)
  KSAN_SETS(ListListInt, (const std::vector<std::vector<int64_t>>& rows = {}),
            Reset(Kind::kListListInt).rows = rows)
  KSAN_SETS(Version, (uint32_t version), data.version = version)
  KSAN_SETS(Comment, (const char*), )
#undef KSAN_SETS

  const ge::AscendString& GetName() const { return data.name; }
  bool IsRequired() const { return data.is_required; }

  ksan::op::Attribute data;

 private:
  Value& Reset(Kind kind) {
    data.default_value = Value();
    data.default_value.kind = kind;
    return data.default_value;
  }
};

}  // namespace ops
