// The plugin's work on tokens and on the AST.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace clang {
class CallExpr;
class CompilerInstance;
class Decl;
class FunctionDecl;
class NamespaceDecl;
class Preprocessor;
class Sema;
class SourceLocation;
class SourceManager;
class Token;
}  // namespace clang

namespace ksan::plugin {

// tokens.cpp: teaches the lexer `<<<`, `>>>` and `[aicore]`.
void WatchTokens(clang::Preprocessor& preprocessor);
// In ksan's headers or in the vendor's, and so not the user's own code.
bool IsLibrary(const clang::SourceManager& sources, clang::SourceLocation location);

// vendor_tokens.cpp
bool IsVendors(const clang::SourceManager& sources, clang::SourceLocation location);
// Returns what must see each token.
std::function<void(clang::Token&)> AdaptVendorHeaders(clang::Preprocessor& preprocessor);

// vendor_hooks.cpp: `hooks` is the namespace ksan::hooks.
void AttachHook(clang::Sema& sema, const clang::NamespaceDecl& hooks,
                clang::FunctionDecl& function);

// declarations.cpp
bool IsLibrary(const clang::Decl& declaration);
bool HasAnnotation(const clang::Decl& declaration, std::string_view name);
void Annotate(clang::Decl& declaration, std::string_view name,
              const std::vector<uint64_t>& arguments = {});
bool IsKernel(const clang::Decl& declaration);
bool IsDeviceOnly(const clang::Decl& declaration);
// Prepares a definition for this side's code generation.
void PrepareFunction(clang::FunctionDecl& function);

// Applies the macros HAVE_WORKSPACE and HAVE_TILING of a kernel library.
void MarkWorkspace(clang::FunctionDecl& kernel, clang::Preprocessor& preprocessor);

// core_use.cpp: notes what tells the type of a kernel that declares none.
void MarkCoreUse(clang::FunctionDecl& function);

// tiles.cpp: notes the tiles of a PTO instruction, and tells the runtime the name of a placed one.
void MarkTileCall(clang::FunctionDecl& function);
void NamePlacedTile(clang::CallExpr& call);

// launchers.cpp
void AddLaunchers(clang::CompilerInstance& compiler);

// untyped_launches.cpp
void DeclareUntypedKernel(clang::FunctionDecl& kernel);

// calls.cpp: refuses wrong launches, and routes narrowed arguments through `narrowing_check`,
// unless that is null.
void CheckCalls(clang::FunctionDecl& function, clang::FunctionDecl* narrowing_check);

}  // namespace ksan::plugin
