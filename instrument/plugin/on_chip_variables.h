// Variables in a core's own memories, such as `__ubuf__ float a[64]`.
#pragma once

#include <string_view>

namespace clang {
class Preprocessor;
}  // namespace clang
namespace llvm {
class Module;
}  // namespace llvm

namespace ksan::plugin {

class Notes;

// The annotation of one that a function declares.
constexpr std::string_view kDeclaredAtLine = "ksan.declared_at";

void AllowOnChipVariables(clang::Preprocessor& preprocessor);
// Replaces each by an address that the runtime gives it.
void PlaceOnChipVariables(llvm::Module& module, const Notes& notes);

}  // namespace ksan::plugin
