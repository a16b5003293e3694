// The vendor infers a kernel's type from the instructions that are left after optimisation. Here a
// copy picks its path at run time, so every kernel reaches every copy. What the user's code asks
// for tells more: the memories in the types that it uses, and the calls that it makes.
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>

#include "instrument/plugin/annotations.h"
#include "instrument/plugin/frontend/frontend.h"
#include "instrument/plugin/settings.h"

namespace ksan::plugin {
namespace {

struct Use {
  bool cube = false;
  bool vector = false;
};

void AddEnumerator(const clang::EnumDecl& type, const llvm::APSInt& value, Use& use) {
  static constexpr llvm::StringRef kPlaces[] = {"TPosition", "Hardware", "TileType"};
  static constexpr llvm::StringRef kOnCube[] = {"A1",  "A2",  "B1",   "B2",    "C1",
                                                "C2",  "CO1", "L1",   "L0A",   "L0B",
                                                "L0C", "Mat", "Left", "Right", "Acc"};
  static constexpr llvm::StringRef kOnVector[] = {"VECIN", "VECOUT", "VECCALC", "UB", "Vec"};
  if (!llvm::is_contained(kPlaces, type.getName())) {
    return;
  }
  for (const clang::EnumConstantDecl* enumerator : type.enumerators()) {
    if (llvm::APSInt::isSameValue(enumerator->getInitVal(), value)) {
      use.cube |= llvm::is_contained(kOnCube, enumerator->getName());
      use.vector |= llvm::is_contained(kOnVector, enumerator->getName());
    }
  }
}

void AddType(clang::QualType type, Use& use) {
  if (type->isPointerType()) {
    const clang::LangAS space = type->getPointeeType().getAddressSpace();
    if (clang::isTargetAddressSpace(space)) {
      (clang::toTargetAddressSpace(space) == KSAN_UB ? use.vector : use.cube) = true;
    }
    return;
  }
  const auto* instance = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(
      type.getNonReferenceType()->getAsCXXRecordDecl());
  if (instance == nullptr) {
    return;
  }
  for (const clang::TemplateArgument& argument : instance->getTemplateArgs().asArray()) {
    if (argument.getKind() == clang::TemplateArgument::Integral) {
      if (const auto* enumeration = argument.getIntegralType()->getAs<clang::EnumType>()) {
        AddEnumerator(*enumeration->getDecl(), argument.getAsIntegral(), use);
      }
    }
  }
}

bool IsMatrixCall(llvm::StringRef name) {
  return name.starts_with("Mmad") || name.starts_with("LoadData") || name.starts_with("Fixpipe");
}

void MarkOnce(clang::FunctionDecl& function, std::string_view name) {
  if (!HasAnnotation(function, name)) {
    Annotate(function, name);
  }
}

}  // namespace

void MarkCoreUse(clang::FunctionDecl& function) {
  if (function.getIdentifier() == nullptr || !IsLibrary(function)) {
    return;
  }
  clang::ASTContext& context = function.getASTContext();
  if (function.getName() == "clearWorkspace" && CurrentSettings().side == Side::kCube) {
    MarkOnce(function, annotation::kClearsWorkspace);
    function.addAttr(clang::UsedAttr::CreateImplicit(context));
    return;
  }
  Use use{.cube = IsMatrixCall(function.getName())};
  if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function)) {
    AddType(context.getRecordType(method->getParent()), use);
    use.cube |= method->getParent()->getName().starts_with("Matmul");
  }
  for (const clang::ParmVarDecl* parameter : function.parameters()) {
    AddType(parameter->getType(), use);
  }
  if (use.cube) {
    MarkOnce(function, annotation::kForCube);
  }
  if (use.vector) {
    MarkOnce(function, annotation::kForVector);
  }
}

}  // namespace ksan::plugin
