#include "sdk/opbuild/tiling_structs.h"

#include <fmt/core.h>

#include <set>

#include "register/tilingdata_base.h"

namespace ksan::op {
namespace {

using optiling::TilingDef;

// From the field's properties, since the host's name for the type may be unknown to the kernel.
std::string TypeOf(const TilingDef& owner, const TilingDef::Field& field) {
  using Kind = TilingDef::Field::Kind;
  switch (field.kind) {
    case Kind::kBool:
      return "bool";
    case Kind::kReal:
      return field.element_size == sizeof(float) ? "float" : "double";
    case Kind::kStruct:
      return owner.GetNested(field).GetTilingClassName();
    default:
      return fmt::format("{}int{}_t", field.kind == Kind::kSigned ? "" : "u",
                         field.element_size * 8);
  }
}

void Write(const TilingDef& definition, std::set<std::string>& written, std::string& text) {
  if (!written.insert(definition.GetTilingClassName()).second) {
    return;
  }
  std::string members;
  for (const TilingDef::Field& field : definition.GetFields()) {
    if (field.kind == TilingDef::Field::Kind::kStruct) {
      Write(definition.GetNested(field), written, text);
    }
    members += fmt::format("  {} {}{} = {{}};\n", TypeOf(definition, field), field.name,
                           field.count != 0 ? fmt::format("[{}]", field.count) : "");
  }
  // A bundled header that defines the kernel's struct itself says so with this macro.
  text += fmt::format("#ifndef KSAN_BUNDLED_{0}\nstruct alignas(8) {0} {{\n{1}}};\n#endif\n",
                      definition.GetTilingClassName(), members);
}

bool IsForKey(std::string_view registered, const std::string& op) {
  return registered.starts_with(op + "_") &&
         registered.find_first_not_of("0123456789", op.size() + 1) == registered.npos;
}

}  // namespace

TilingStructs WriteTilingStructs(const Operator& op) {
  TilingStructs structs;
  std::set<std::string> written;
  for (const auto& maker : op.registry->tiling_classes) {
    if (maker.name == op.name || IsForKey(maker.name, op.name)) {
      const std::shared_ptr<TilingDef> definition = maker.make();
      Write(*definition, written, structs.definitions);
      if (maker.name == op.name) {
        structs.default_name = definition->GetTilingClassName();
      }
    }
  }
  return structs;
}

}  // namespace ksan::op
