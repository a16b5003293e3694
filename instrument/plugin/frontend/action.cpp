// Registers the frontend plugin, which sees each declaration before the code generator does.
#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/ParsedAttrInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

#include "instrument/plugin/annotations.h"
#include "instrument/plugin/frontend/frontend.h"
#include "instrument/plugin/on_chip_variables.h"
#include "instrument/plugin/settings.h"

namespace ksan::plugin {
namespace {

// The code generator can lower a launch only if CUDA was on at the moment when it was set up.
// One of these runs before that moment and one after it.
class CudaSwitch : public clang::ASTConsumer {
 public:
  CudaSwitch(clang::CompilerInstance& compiler, bool on) : compiler_(compiler), on_(on) {}

  void Initialize(clang::ASTContext& /*context*/) override { compiler_.getLangOpts().CUDA = on_; }

 protected:
  clang::CompilerInstance& compiler_;

 private:
  bool on_;
};

// `const float kLowest = *(float*)&kBits;` is no constant to C++, but the vendor's compiler folds
// it.
void FoldPunnedFloat(clang::VarDecl& variable) {
  const auto operand = [](const clang::Expr* value, clang::UnaryOperatorKind kind) {
    const auto* unary = value != nullptr && !value->isValueDependent()
                            ? llvm::dyn_cast<clang::UnaryOperator>(value->IgnoreParenCasts())
                            : nullptr;
    return unary != nullptr && unary->getOpcode() == kind ? unary->getSubExpr() : nullptr;
  };
  clang::ASTContext& context = variable.getASTContext();
  const clang::QualType type = variable.getType().getUnqualifiedType();
  const clang::Expr* pointer = operand(variable.getInit(), clang::UO_Deref);
  const clang::Expr* source = operand(pointer, clang::UO_AddrOf);
  clang::Expr::EvalResult bits;
  if (source != nullptr && type->isRealFloatingType() &&
      context.hasSameUnqualifiedType(variable.getInit()->IgnoreParenImpCasts()->getType(), type) &&
      llvm::isa<clang::UnaryOperator>(variable.getInit()->IgnoreParenImpCasts()) &&

      source->EvaluateAsInt(bits, context) &&
      bits.Val.getInt().getBitWidth() == context.getTypeSize(type)) {
    const llvm::APFloat number(context.getFloatTypeSemantics(type), bits.Val.getInt());
    variable.setInit(
        clang::FloatingLiteral::Create(context, number, true, type, variable.getLocation()));
  }
}

class Consumer : public CudaSwitch {
 public:
  explicit Consumer(clang::CompilerInstance& compiler) : CudaSwitch(compiler, true) {}

  // Asked in the host pass only. Constructors and destructors stay, for kernels' arguments.
  bool shouldSkipFunctionBody(clang::Decl* declaration) override {
    const clang::FunctionDecl* function = declaration->getAsFunction();
    return function != nullptr && IsDeviceOnly(*function) &&
           !llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(function);
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) {
      Visit(*declaration);
    }
    // Only now, as they may join the namespace that was being walked.
    for (clang::FunctionDecl* kernel : std::exchange(library_kernels_, {})) {
      DeclareUntypedKernel(*kernel);
    }
    return true;
  }

  void HandleInlineFunctionDefinition(clang::FunctionDecl* function) override { Visit(*function); }

  void HandleTagDeclDefinition(clang::TagDecl* type) override {
    for (clang::Decl* member : type->decls()) {
      if (llvm::isa<clang::VarDecl>(member)) {
        Visit(*member);
      }
    }
  }

  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl* variable) override {
    Visit(*variable);
  }

 private:
  void Visit(clang::Decl& declaration) {
    if (declaration.isInvalidDecl() || declaration.isTemplated() ||
        declaration.isInStdNamespace()) {
      return;
    }
    if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
      VisitFunction(*function);
    } else if (auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
      VisitVariable(*variable);
    } else if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
      const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(&declaration);
      if (hooks_ == nullptr && space != nullptr && space->getName() == "hooks" &&
          space->getQualifiedNameAsString() == "ksan::hooks") {
        hooks_ = space;
      }
      for (clang::Decl* member : llvm::cast<clang::DeclContext>(declaration).decls()) {
        Visit(*member);
      }
    }
  }

  void VisitFunction(clang::FunctionDecl& function) {
    const Settings& settings = CurrentSettings();
    const bool is_library_kernel = !settings.launch_headers.empty() && IsKernel(function);
    if (is_library_kernel) {
      library_kernels_.push_back(&function);
    }
    if (!function.isThisDeclarationADefinition()) {
      return;
    }
    PrepareFunction(function);
    if (is_library_kernel && settings.on_device()) {
      MarkWorkspace(function, compiler_.getPreprocessor());
    }
    if (!IsLibrary(function)) {
      const bool narrows = settings.on_device() && settings.sanitized();
      CheckCalls(function, narrows ? narrowing_check_ : nullptr);
    } else if (IsVendors(compiler_.getSourceManager(), function.getLocation())) {
      if (hooks_ != nullptr && settings.on_device()) {
        AttachHook(compiler_.getSema(), *hooks_, function);
      }
    } else if (function.getIdentifier() != nullptr) {
      if (function.getName() == "ConfigureLaunch") {
        function.getASTContext().setcudaConfigureCallDecl(&function);
      } else if (function.getName() == "CheckNarrowing") {
        narrowing_check_ = &function;
      }
    }
  }

  static void VisitVariable(clang::VarDecl& variable) {
    FoldPunnedFloat(variable);
    const clang::Expr* value = variable.getInit();
    if (CurrentSettings().side != Side::kHost && value != nullptr && !value->isValueDependent() &&
        !value->isConstantInitializer(variable.getASTContext(),
                                      variable.getType()->isReferenceType()) &&
        variable.evaluateValue() == nullptr) {
      Annotate(variable, annotation::kDynamicInitialiser);
    }
  }

  const clang::NamespaceDecl* hooks_ = nullptr;
  clang::FunctionDecl* narrowing_check_ = nullptr;
  std::vector<clang::FunctionDecl*> library_kernels_;
};

bool ParseSetting(llvm::StringRef argument, Settings& settings) {
  const auto [key, value] = argument.split('=');
  if (key == "vector" || key == "cube") {
    settings.side = key == "vector" ? Side::kVector : Side::kCube;
  } else if (key == "one-core-type") {
    settings.infers_cores = false;
  } else if (key == "relocatable") {
    settings.relocatable = true;
  } else if (key == "cpu-debug") {
    settings.cpu_debug = true;
  } else if (key == "launch-headers") {
    settings.launch_headers = value;
  } else if (key == "bundled") {
    settings.bundled_headers = value.str() + "/";
  } else if (key == "vendor") {
    settings.vendor_headers.push_back(value.str() + "/");
  } else if (key == "unit") {
    settings.unit = value;
  } else if (key == "plan") {
    settings.plan_file = value;
  } else if (key == "arch" || key == "flags") {
    return !value.getAsInteger(10, key == "arch" ? settings.arch : settings.build_flags);
  } else {
    return false;
  }
  return true;
}

class BeforeCodegen : public clang::PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const clang::CompilerInstance& compiler,
                 const std::vector<std::string>& arguments) override {
    for (const std::string& argument : arguments) {
      if (!ParseSetting(argument, CurrentSettings())) {
        clang::DiagnosticsEngine& diagnostics = compiler.getDiagnostics();
        diagnostics.Report(diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error,
                                                       "bad argument '%0' to the ksan plugin"))
            << argument;
        return false;
      }
    }
    return true;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    WatchTokens(compiler.getPreprocessor());
    AllowOnChipVariables(compiler.getPreprocessor());
    const Settings& settings = CurrentSettings();
    compiler.getFrontendOpts().SkipFunctionBodies = settings.side == Side::kHost;
    if (settings.side == Side::kHost && !settings.launch_headers.empty()) {
      AddLaunchers(compiler);
    }
    return std::make_unique<Consumer>(compiler);
  }
};

class AfterCodegen : public clang::PluginASTAction {
  ActionType getActionType() override { return AddAfterMainAction; }

  bool ParseArgs(const clang::CompilerInstance& /*compiler*/,
                 const std::vector<std::string>& /*arguments*/) override {
    return true;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    return std::make_unique<CudaSwitch>(compiler, false);
  }
};

struct BlockLocalAttribute : clang::ParsedAttrInfo {
  BlockLocalAttribute() {
    static constexpr Spelling kSpellings[] = {
        {clang::AttributeCommonInfo::AS_CXX11, "block_local"},
        {clang::AttributeCommonInfo::AS_CXX11, "workgroup_local"}};
    Spellings = kSpellings;
  }

  AttrHandling handleDeclAttribute(clang::Sema& /*sema*/, clang::Decl* declaration,
                                   const clang::ParsedAttr& /*attribute*/) const override {
    Annotate(*declaration, annotation::kBlockLocal);
    return AttributeApplied;
  }
};

const clang::FrontendPluginRegistry::Add<BeforeCodegen> kBefore("ksan", "Compiles Ascend C");
const clang::FrontendPluginRegistry::Add<AfterCodegen> kAfter("ksan_after", "Completes ksan");
const clang::ParsedAttrInfoRegistry::Add<BlockLocalAttribute> kAttribute("block_local", "");

}  // namespace
}  // namespace ksan::plugin
