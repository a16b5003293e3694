// In a kernel library, <<<...>>> takes a void* for any pointer. A second declaration of the
// kernel's own symbol allows that, since all pointers are passed alike.
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/Mangle.h>

#include "instrument/plugin/frontend/frontend.h"

namespace ksan::plugin {
namespace {

clang::QualType Untyped(const clang::ASTContext& context, clang::QualType type) {
  return type->isPointerType() ? context.getPointerType(context.getQualifiedType(
                                     context.VoidTy, type->getPointeeType().getQualifiers()))
                               : type;
}

}  // namespace

void DeclareUntypedKernel(clang::FunctionDecl& kernel) {
  if (!kernel.isFirstDecl() || !kernel.isExternallyVisible() || kernel.isInlineSpecified() ||
      kernel.getTemplatedKind() != clang::FunctionDecl::TK_NonTemplate) {
    return;
  }
  clang::ASTContext& context = kernel.getASTContext();
  std::vector<clang::QualType> types;
  for (const clang::ParmVarDecl* parameter : kernel.parameters()) {
    types.push_back(Untyped(context, parameter->getType()));
  }
  const clang::QualType type = context.getFunctionType(context.VoidTy, types, {});
  if (context.hasSameFunctionTypeIgnoringExceptionSpec(type, kernel.getType())) {
    return;
  }

  clang::DeclContext* scope = kernel.getEnclosingNamespaceContext();
  const clang::SourceLocation at = kernel.getLocation();
  auto* untyped = clang::FunctionDecl::Create(context, scope, at, at, kernel.getDeclName(), type,
                                              nullptr, clang::SC_Extern);
  std::vector<clang::ParmVarDecl*> parameters;
  parameters.reserve(types.size());
  for (const clang::QualType parameter : types) {
    parameters.push_back(clang::ParmVarDecl::Create(context, untyped, at, at, nullptr, parameter,
                                                    nullptr, clang::SC_None, nullptr));
  }
  untyped->setParams(parameters);
  untyped->setImplicit();
  for (const clang::AnnotateAttr* annotation : kernel.specific_attrs<clang::AnnotateAttr>()) {
    untyped->addAttr(annotation->clone(context));
  }
  untyped->addAttr(clang::AsmLabelAttr::CreateImplicit(
      context, clang::ASTNameGenerator(context).getName(&kernel), /*IsLiteralLabel=*/true));
  // Breaks the tie when both declarations fit, as they do for null pointers.
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the context owns the nodes.
  untyped->addAttr(clang::EnableIfAttr::CreateImplicit(
      context, clang::CXXBoolLiteralExpr::Create(context, true, context.BoolTy, at), ""));
  scope->addDecl(untyped);
}

}  // namespace ksan::plugin
