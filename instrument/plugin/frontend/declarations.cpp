// Sorts functions by side, and notes on them what the IR will no longer show.
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Lex/Preprocessor.h>

#include "instrument/plugin/annotations.h"
#include "instrument/plugin/frontend/frontend.h"
#include "instrument/plugin/settings.h"

namespace ksan::plugin {
namespace {

// The offset of a field of this class or of its bases.
std::optional<uint64_t> FieldOffset(const clang::CXXRecordDecl& record, llvm::StringRef name) {
  const clang::ASTContext& context = record.getASTContext();
  const clang::ASTRecordLayout& layout = context.getASTRecordLayout(&record);
  for (const clang::FieldDecl* field : record.fields()) {
    if (field->getName() == name) {
      return layout.getFieldOffset(field->getFieldIndex()) / context.getCharWidth();
    }
  }
  for (const clang::CXXBaseSpecifier& specifier : record.bases()) {
    const clang::CXXRecordDecl* base = specifier.getType()->getAsCXXRecordDecl();
    if (const auto offset = specifier.isVirtual() ? std::nullopt : FieldOffset(*base, name)) {
      return *offset + layout.getBaseClassOffset(base).getQuantity();
    }
  }
  return std::nullopt;
}

// The hooks in ksan/vendor/ name the same fields, and do not compile without them.
bool AddVendorTensor(const clang::CXXRecordDecl& record, uint64_t offset,
                     std::vector<uint64_t>& tensors) {
  const bool is_global = record.getName() == "GlobalTensor";
  if ((!is_global && record.getName() != "TBuffAddr") ||
      !IsVendors(record.getASTContext().getSourceManager(), record.getLocation())) {
    return false;
  }
  const auto address = FieldOffset(record, is_global ? "address_" : "bufferAddr");
  const auto owner = FieldOffset(record, is_global ? "ksan_origin" : "bufferHandle");
  if (address && owner) {
    tensors.insert(tensors.end(), {is_global ? annotation::kVendorGlobal : annotation::kVendorLocal,
                                   offset + *address, offset + *owner});
  }
  return true;
}

// Appends each tensor in an object of this type, as annotation::TensorKind describes.
void FindTensors(const clang::ASTContext& context, clang::QualType type, uint64_t offset,
                 std::vector<uint64_t>& tensors) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  record = record != nullptr ? record->getDefinition() : nullptr;
  if (record == nullptr || record->isUnion() || record->isInvalidDecl() ||
      AddVendorTensor(*record, offset, tensors)) {
    return;
  }
  const bool is_global = record->getName() == "KsanGlobalTensor";
  if (is_global || record->getName() == "KsanLocalTensor") {
    tensors.insert(tensors.end(),
                   {is_global ? annotation::kGlobal : annotation::kLocal, offset, 0});
    return;
  }
  const clang::ASTRecordLayout& layout = context.getASTRecordLayout(record);
  for (const clang::CXXBaseSpecifier& base : record->bases()) {
    if (!base.isVirtual()) {
      const auto at = layout.getBaseClassOffset(base.getType()->getAsCXXRecordDecl());
      FindTensors(context, base.getType(), offset + at.getQuantity(), tensors);
    }
  }
  for (const clang::FieldDecl* field : record->fields()) {
    const uint64_t at = layout.getFieldOffset(field->getFieldIndex()) / context.getCharWidth();
    FindTensors(context, field->getType(), offset + at, tensors);
  }
}

std::vector<uint64_t> TensorsIn(const clang::ASTContext& context, clang::QualType type) {
  std::vector<uint64_t> tensors;
  FindTensors(context, type, 0, tensors);
  return tensors;
}

bool IsInAscendC(const clang::Decl& declaration) {
  for (const auto* scope = declaration.getDeclContext(); scope != nullptr;
       scope = scope->getParent()) {
    const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(scope);
    if (space != nullptr && space->getName() == "AscendC") {
      return true;
    }
  }
  return false;
}

void MarkApiCall(clang::FunctionDecl& function) {
  if (function.getIdentifier() == nullptr || !IsInAscendC(function) || !IsLibrary(function)) {
    return;
  }
  const clang::ASTContext& context = function.getASTContext();
  const llvm::StringRef name = function.getName();
  const std::string call = std::string(annotation::kCall) + name.str();
  if (HasAnnotation(function, call)) {
    return;
  }
  if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function)) {
    if (method->isInstance() && (name == "GetValue" || name == "SetValue")) {
      const auto tensors = TensorsIn(context, method->getFunctionObjectParameterType());
      if (!tensors.empty()) {
        Annotate(function, call, tensors);
      }
    }
    return;
  }
  bool takes_tensors = false;
  for (clang::ParmVarDecl* parameter : function.parameters()) {
    const clang::QualType type = parameter->getType();
    const std::vector<uint64_t> tensors = TensorsIn(context, type.getNonReferenceType());
    if (!tensors.empty()) {
      Annotate(*parameter,
               type->isReferenceType() ? annotation::kTensorsBehind : annotation::kTensorsInside,
               tensors);
      takes_tensors = true;
    }
    // A list of tensors, or of their addresses, is synchronised too, but is too long to pass on.
    takes_tensors |= parameter->getOriginalType().getNonReferenceType()->isConstantArrayType();
  }
  if (takes_tensors) {
    Annotate(function, call);
  }
}

// A kernel that is instantiated on a local class takes its linkage from the class's function.
bool DefinesClassForKernels(const clang::FunctionDecl& function) {
  return llvm::any_of(function.decls(), [](const clang::Decl* local) {
    const auto* type = llvm::dyn_cast<clang::CXXRecordDecl>(local);
    if (type != nullptr && type->isLambda()) {
      return HasAnnotation(*type->getLambdaCallOperator(), annotation::kDevice);
    }
    return llvm::isa<clang::TagDecl>(local);
  });
}

void PrepareKernel(clang::FunctionDecl& kernel) {
  clang::ASTContext& context = kernel.getASTContext();
  clang::DiagnosticsEngine& diagnostics = context.getDiagnostics();
  const unsigned error = diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0");
  if (!kernel.getReturnType()->isVoidType() || llvm::isa<clang::CXXMethodDecl>(kernel)) {
    diagnostics.Report(kernel.getLocation(), error)
        << "a __global__ function must return void and must not be a member of a class";
  }
  for (clang::ParmVarDecl* parameter : kernel.parameters()) {
    const clang::QualType type = parameter->getType();
    if (type->isReferenceType()) {
      diagnostics.Report(parameter->getLocation(), error)
          << "a kernel cannot take a reference, which would point into host memory";
    } else if (type->isRecordType()) {
      Annotate(*parameter, annotation::kObject,
               {context.getTypeSize(type) / context.getCharWidth(),
                context.getTypeAlign(type) / context.getCharWidth()});
    }
  }
  if (kernel.hasSkippedBody()) {
    // The host needs a definition with the kernel's linkage, to become its stub.
    kernel.setHasSkippedBody(false);
    kernel.setBody(clang::CompoundStmt::Create(context, {}, {}, kernel.getLocation(), {}));
  }
}

}  // namespace

bool IsLibrary(const clang::Decl& declaration) {
  return IsLibrary(declaration.getASTContext().getSourceManager(), declaration.getLocation());
}

bool HasAnnotation(const clang::Decl& declaration, std::string_view name) {
  return llvm::any_of(declaration.specific_attrs<clang::AnnotateAttr>(),
                      [name](const clang::AnnotateAttr* attribute) {
                        return attribute->getAnnotation() == llvm::StringRef(name);
                      });
}

void Annotate(clang::Decl& declaration, std::string_view name,
              const std::vector<uint64_t>& arguments) {
  clang::ASTContext& context = declaration.getASTContext();
  const clang::QualType type = context.UnsignedLongLongTy;
  std::vector<clang::Expr*> constants;
  for (const uint64_t argument : arguments) {
    const llvm::APSInt value = context.MakeIntValue(argument, type);
    constants.push_back(clang::ConstantExpr::Create(
        context, clang::IntegerLiteral::Create(context, value, type, {}), clang::APValue(value)));
  }
  declaration.addAttr(
      clang::AnnotateAttr::CreateImplicit(context, name, constants.data(), constants.size()));
}

bool IsKernel(const clang::Decl& declaration) {
  return HasAnnotation(declaration, annotation::kKernel);
}

bool IsDeviceOnly(const clang::Decl& declaration) {
  return IsKernel(declaration) || (HasAnnotation(declaration, annotation::kDevice) &&
                                   !HasAnnotation(declaration, annotation::kHost));
}

void MarkWorkspace(clang::FunctionDecl& kernel, clang::Preprocessor& preprocessor) {
  const unsigned count = kernel.getNumParams();
  if (count == 0 || !preprocessor.isMacroDefined("HAVE_WORKSPACE")) {
    return;
  }
  const bool has_tiling = count > 1 && preprocessor.isMacroDefined("HAVE_TILING");
  clang::ParmVarDecl& workspace = *kernel.getParamDecl(count - (has_tiling ? 2 : 1));
  if (!workspace.getType()->isPointerType()) {
    clang::DiagnosticsEngine& diagnostics = preprocessor.getDiagnostics();
    diagnostics.Report(workspace.getLocation(),
                       diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
        << "HAVE_WORKSPACE makes this parameter the workspace, but it is not a pointer";
  } else if (!HasAnnotation(workspace, annotation::kWorkspace)) {
    Annotate(workspace, annotation::kWorkspace);
  }
}

void PrepareFunction(clang::FunctionDecl& function) {
  if (IsKernel(function)) {
    PrepareKernel(function);
    return;
  }
  const Settings& settings = CurrentSettings();
  const bool on_host = settings.side == Side::kHost;
  if (on_host ? IsDeviceOnly(function) : !HasAnnotation(function, annotation::kDevice)) {
    // No code is generated for the other side's function unless this side calls it.
    if (on_host || !DefinesClassForKernels(function)) {
      function.setImplicitlyInline();
    }
  }
  if (on_host) {
    return;
  }
  MarkCoreUse(function);
  if (settings.sanitized()) {
    MarkApiCall(function);
    MarkTileCall(function);
  }
}

}  // namespace ksan::plugin
