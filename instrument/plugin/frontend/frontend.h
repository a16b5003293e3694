// The plugin's work on tokens and on the AST.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace clang {
class CompilerInstance;
class Decl;
class FunctionDecl;
class Preprocessor;
class SourceLocation;
class SourceManager;
}  // namespace clang

namespace ksan::plugin {

// tokens.cpp: teaches the lexer `<<<`, `>>>` and `[aicore]`.
void WatchTokens(clang::Preprocessor& preprocessor);
bool IsBundled(const clang::SourceManager& sources, clang::SourceLocation location);

// declarations.cpp
bool IsBundled(const clang::Decl& declaration);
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

// launchers.cpp
void AddLaunchers(clang::CompilerInstance& compiler);

// untyped_launches.cpp
void DeclareUntypedKernel(clang::FunctionDecl& kernel);

// calls.cpp: refuses wrong launches, and routes narrowed arguments through `narrowing_check`,
// unless that is null.
void CheckCalls(clang::FunctionDecl& function, clang::FunctionDecl* narrowing_check);

}  // namespace ksan::plugin
