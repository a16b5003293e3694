// Makes a function of the vendor's headers call its hook, as ksan/vendor/prologue.h describes.
#include <clang/Sema/EnterExpressionEvaluationContext.h>
#include <clang/Sema/Overload.h>
#include <clang/Sema/Sema.h>

#include "instrument/plugin/annotations.h"
#include "instrument/plugin/frontend/frontend.h"

namespace ksan::plugin {
namespace {

// Empty for a function that can have no hook.
std::string HookName(const clang::FunctionDecl& function) {
  std::string name;
  if (llvm::isa<clang::CXXConstructorDecl>(function)) {
    name = "Construct";
  } else if (function.getOverloadedOperator() == clang::OO_Call) {
    name = "Call";
  } else if (function.getIdentifier() != nullptr) {
    name = function.getName();
  }
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
  return method != nullptr && !name.empty() ? method->getParent()->getName().str() + "_" + name
                                            : name;
}

class Attachment {
 public:
  Attachment(clang::Sema& sema, clang::FunctionDecl& function)
      : sema_(sema),
        function_(function),
        at_(function.getBody()->getBeginLoc()),
        context_(sema, &function),
        evaluation_(sema, clang::Sema::ExpressionEvaluationContext::PotentiallyEvaluated) {
    sema_.PushFunctionScope();
  }
  Attachment(const Attachment&) = delete;
  Attachment& operator=(const Attachment&) = delete;
  ~Attachment() { sema_.PopFunctionScopeInfo(); }

  void Attach(clang::DeclContextLookupResult hooks, bool replaces) {
    std::vector<clang::Expr*> arguments = Arguments();
    clang::FunctionDecl* hook = Choose(hooks, arguments);
    if (hook == nullptr) {
      return;
    }
    clang::Expr* name = sema_.BuildDeclRefExpr(hook, hook->getType(), clang::VK_LValue, at_);
    const clang::ExprResult call = sema_.BuildCallExpr(nullptr, name, at_, arguments, at_);
    clang::Stmt* first = call.isUsable() ? StatementOf(call.get()) : nullptr;
    if (first == nullptr) {
      return;
    }
    llvm::SmallVector<clang::Stmt*> body = {first};
    if (!replaces) {
      body.push_back(function_.getBody());
    }
    function_.setBody(clang::CompoundStmt::Create(sema_.Context, body, {}, at_,
                                                  function_.getBody()->getEndLoc()));
    if (HasAnnotation(*hook, annotation::kAsksCaller)) {
      Annotate(function_, annotation::kAsksCaller);
    }
  }

 private:
  std::vector<clang::Expr*> Arguments() const {
    std::vector<clang::Expr*> arguments;
    if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function_);
        method != nullptr && method->isInstance()) {
      clang::Expr* self =
          clang::CXXThisExpr::Create(sema_.Context, at_, method->getThisType(), true);
      arguments.push_back(sema_.CreateBuiltinUnaryOp(at_, clang::UO_Deref, self).get());
    }
    for (clang::ParmVarDecl* parameter : function_.parameters()) {
      arguments.push_back(sema_.BuildDeclRefExpr(
          parameter, parameter->getType().getNonReferenceType(), clang::VK_LValue, at_));
    }
    return arguments;
  }

  // Null if none takes these arguments.
  clang::FunctionDecl* Choose(clang::DeclContextLookupResult hooks,
                              llvm::ArrayRef<clang::Expr*> arguments) const {
    clang::UnresolvedSet<4> set;
    for (clang::NamedDecl* hook : hooks) {
      set.addDecl(hook);
    }
    clang::OverloadCandidateSet candidates(at_, clang::OverloadCandidateSet::CSK_Normal);
    sema_.AddFunctionCandidates(set, arguments, candidates);
    clang::OverloadCandidateSet::iterator best = nullptr;
    if (candidates.BestViableFunction(sema_, at_, best) != clang::OR_Success ||
        (best->Function->getReturnType()->isUndeducedType() &&
         sema_.DeduceReturnType(best->Function, at_))) {
      return nullptr;
    }
    return best->Function;
  }

  // A result is kept until the function returns.
  clang::Stmt* StatementOf(clang::Expr* call) const {
    if (call->getType()->isVoidType()) {
      return sema_.ActOnFinishFullExpr(call, /*DiscardedValue=*/true).get();
    }
    clang::ASTContext& context = sema_.Context;
    auto* result = clang::VarDecl::Create(
        context, &function_, at_, at_, &context.Idents.get("ksan_hook"), call->getType(),
        context.getTrivialTypeSourceInfo(call->getType(), at_), clang::SC_None);
    result->setImplicit();
    sema_.AddInitializerToDecl(result, call, /*DirectInit=*/false);
    return new (context) clang::DeclStmt(clang::DeclGroupRef(result), at_, at_);
  }

  clang::Sema& sema_;
  clang::FunctionDecl& function_;
  clang::SourceLocation at_;
  clang::Sema::ContextRAII context_;
  clang::EnterExpressionEvaluationContext evaluation_;
};

}  // namespace

void AttachHook(clang::Sema& sema, const clang::NamespaceDecl& hooks,
                clang::FunctionDecl& function) {
  const std::string name = HookName(function);
  if (name.empty() || function.getBody() == nullptr || function.isDefaulted() ||
      function.isConstexpr()) {
    return;
  }
  for (const bool replaces : {false, true}) {
    const auto identifier = sema.Context.Idents.find((replaces ? "Instead" : "On") + name);
    if (identifier == sema.Context.Idents.end()) {
      continue;
    }
    const clang::DeclContextLookupResult found = hooks.lookup(identifier->second);
    if (!found.empty() && !HasAnnotation(function, annotation::kHooked)) {
      Annotate(function, annotation::kHooked);
      Attachment(sema, function).Attach(found, replaces);
    }
  }
}

}  // namespace ksan::plugin
