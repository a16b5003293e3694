// Checks launches, and finds the integers that narrow on their way into an API.
#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>

#include "instrument/plugin/frontend/frontend.h"
#include "instrument/plugin/settings.h"

namespace ksan::plugin {
namespace {

using llvm::dyn_cast;
using llvm::dyn_cast_or_null;

class CallChecker {
 public:
  CallChecker(const clang::FunctionDecl& function, clang::FunctionDecl* narrowing_check)
      : context_(function.getASTContext()),
        narrowing_check_(narrowing_check),
        on_device_(IsDeviceOnly(function)) {}

  void Walk(clang::Stmt* statement) {
    const auto* lambda = dyn_cast_or_null<clang::LambdaExpr>(statement);
    // A generic lambda's instances arrive as functions of their own.
    if (statement == nullptr || (lambda != nullptr && lambda->isGenericLambda())) {
      return;
    }
    for (clang::Stmt* child : statement->children()) {
      Walk(child);
    }
    if (const auto* call = dyn_cast<clang::CallExpr>(statement)) {
      CheckLaunch(*call);
    }
    if (narrowing_check_ != nullptr) {
      FindNarrowing(*statement);
    }
  }

 private:
  void CheckLaunch(const clang::CallExpr& call) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    const bool is_launch = llvm::isa<clang::CUDAKernelCallExpr>(call);
    if (is_launch && on_device_) {
      Error(call, "only host code can launch a kernel");
    } else if (is_launch && callee != nullptr && !IsKernel(*callee)) {
      Error(call, "only a __global__ function can be launched with <<<...>>>");
    } else if (!is_launch && !on_device_ && callee != nullptr && IsKernel(*callee) &&
               !CurrentSettings().cpu_debug) {
      Error(call, "a __global__ function must be launched with <<<...>>>");
    }
  }

  void Error(const clang::Expr& at, const char* message) {
    clang::DiagnosticsEngine& diagnostics = context_.getDiagnostics();
    diagnostics.Report(at.getBeginLoc(),
                       diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
        << message;
  }

  void FindNarrowing(clang::Stmt& statement) {
    if (auto* call = dyn_cast<clang::CallExpr>(&statement)) {
      NamePlacedTile(*call);
      const clang::FunctionDecl* callee = call->getDirectCallee();
      const bool first_is_object = llvm::isa<clang::CXXOperatorCallExpr>(call) &&
                                   llvm::isa_and_nonnull<clang::CXXMethodDecl>(callee);
      CheckArguments(
          *call, callee,
          llvm::ArrayRef(call->getArgs(), call->getNumArgs()).drop_front(first_is_object));
    } else if (auto* construction = dyn_cast<clang::CXXConstructExpr>(&statement)) {
      CheckArguments(*construction, construction->getConstructor(),
                     llvm::ArrayRef(construction->getArgs(), construction->getNumArgs()));
    } else if (auto* list = dyn_cast<clang::InitListExpr>(&statement)) {
      const clang::CXXRecordDecl* record = list->getType()->getAsCXXRecordDecl();
      if (record != nullptr && !record->isUnion() && !list->isTransparent() &&
          list->getNumInits() >= record->getNumBases()) {
        for (auto [field, value] :
             llvm::zip(record->fields(), list->inits().drop_front(record->getNumBases()))) {
          CheckValue(*list, value, *field);
        }
      }
    } else if (auto* binary = dyn_cast<clang::BinaryOperator>(&statement)) {
      const auto* member = dyn_cast<clang::MemberExpr>(binary->getLHS()->IgnoreParens());
      if (binary->getOpcode() == clang::BO_Assign && member != nullptr) {
        CheckValue(*binary, binary->getRHS(), *member->getMemberDecl());
      }
    }
  }

  void CheckArguments(const clang::Expr& call, const clang::FunctionDecl* callee,
                      llvm::ArrayRef<clang::Expr*> arguments) {
    if (callee != nullptr && callee != narrowing_check_) {
      for (auto [parameter, argument] : llvm::zip(callee->parameters(), arguments)) {
        CheckValue(call, argument, *parameter);
      }
    }
  }

  void CheckValue(const clang::Expr& site, clang::Expr* value, const clang::ValueDecl& receiver) {
    if (auto* temporary = dyn_cast_or_null<clang::MaterializeTemporaryExpr>(value)) {
      value = temporary->getSubExpr();
    }
    auto* cast = dyn_cast_or_null<clang::ImplicitCastExpr>(value);
    while (cast != nullptr && cast->getCastKind() == clang::CK_NoOp) {
      cast = dyn_cast<clang::ImplicitCastExpr>(cast->getSubExpr());
    }
    if (cast == nullptr || cast->getCastKind() != clang::CK_IntegralCast) {
      return;
    }
    clang::Expr* given = cast->getSubExpr();
    const unsigned bits = context_.getIntWidth(cast->getType());
    if (bits >= std::min(context_.getIntWidth(given->getType()), 64U) || AlwaysFits(*given, bits) ||
        !IsLibrary(receiver)) {
      return;
    }
    const bool to_signed = cast->getType()->isSignedIntegerType();
    const llvm::StringRef name = receiver.getName().empty() ? "an argument" : receiver.getName();
    cast->setSubExpr(
        CallCheck({Convert(given, clang::CK_IntegralCast, 0),
                   Convert(Text(name), clang::CK_ArrayToPointerDecay, 1), Integer(bits),
                   new (context_) clang::CXXBoolLiteralExpr(to_signed, context_.BoolTy, {})},
                  site.getExprLoc()));
  }

  bool AlwaysFits(const clang::Expr& value, unsigned bits) const {
    const auto* call = dyn_cast<clang::CallExpr>(&value);
    if (call != nullptr && call->getDirectCallee() == narrowing_check_) {
      return true;
    }
    clang::Expr::EvalResult constant;
    return value.EvaluateAsInt(constant, context_) && constant.Val.getInt().isIntN(bits);
  }

  clang::Expr* Cast(clang::Expr* value, clang::CastKind kind, clang::QualType type) const {
    return clang::ImplicitCastExpr::Create(context_, type, kind, value, nullptr, clang::VK_PRValue,
                                           {});
  }

  clang::Expr* Convert(clang::Expr* value, clang::CastKind kind, unsigned parameter) const {
    return Cast(value, kind, narrowing_check_->getParamDecl(parameter)->getType());
  }

  clang::Expr* Integer(unsigned value) const {
    return clang::IntegerLiteral::Create(context_, context_.MakeIntValue(value, context_.IntTy),
                                         context_.IntTy, {});
  }

  clang::Expr* Text(llvm::StringRef text) const {
    return clang::StringLiteral::Create(
        context_, text, clang::StringLiteralKind::Ordinary, /*Pascal=*/false,
        context_.getStringLiteralArrayType(context_.CharTy, text.size()), {});
  }

  clang::Expr* CallCheck(llvm::ArrayRef<clang::Expr*> arguments, clang::SourceLocation at) const {
    const clang::QualType type = narrowing_check_->getType();
    auto* name = clang::DeclRefExpr::Create(context_, {}, {}, narrowing_check_, false, at, type,
                                            clang::VK_LValue);
    return clang::CallExpr::Create(
        context_, Cast(name, clang::CK_FunctionToPointerDecay, context_.getPointerType(type)),
        arguments, narrowing_check_->getReturnType(), clang::VK_PRValue, at, {});
  }

  clang::ASTContext& context_;
  clang::FunctionDecl* narrowing_check_;
  bool on_device_;
};

}  // namespace

void CheckCalls(clang::FunctionDecl& function, clang::FunctionDecl* narrowing_check) {
  CallChecker checker(function, narrowing_check);
  if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&function)) {
    for (const clang::CXXCtorInitializer* initializer : constructor->inits()) {
      checker.Walk(initializer->getInit());
    }
  }
  checker.Walk(function.getBody());
}

}  // namespace ksan::plugin
