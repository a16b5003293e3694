// clang's parser knows the launch syntax from CUDA, but its CUDA mode rejects Ascend code. So the
// tokens are joined as they leave the lexer. No text changes: lines, columns and the excerpts in
// diagnostics stay the user's own, in headers and macros too.
#include <clang/Basic/CharInfo.h>
#include <clang/Lex/Preprocessor.h>

#include "instrument/plugin/frontend/frontend.h"
#include "instrument/plugin/settings.h"

namespace ksan::plugin {
namespace {

namespace tok = clang::tok;

void NoteCoreTypeTest(const clang::SourceManager& sources, const clang::Token& token) {
  const llvm::StringRef name = token.getIdentifierInfo()->getName();
  const bool tests_type =
      name == "g_coreType" || name.starts_with("__DAV_") || name.starts_with("SPLIT_CORE_");
  // Under this macro a vector core returns before it reaches any Matmul call.
  const bool hides_matmul = name == "ASCENDC_CUBE_ONLY";
  const clang::SourceLocation at = token.getLocation();
  if ((hides_matmul || (tests_type && !sources.isWrittenInCommandLineFile(at))) &&
      !IsLibrary(sources, at)) {
    CurrentSettings().user_tests_core_type = true;
  }
}

// A macro that expands never reaches the token watcher.
class MacroWatcher : public clang::PPCallbacks {
 public:
  explicit MacroWatcher(const clang::SourceManager& sources) : sources_(sources) {}

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& /*definition*/,
                    clang::SourceRange /*range*/, const clang::MacroArgs* /*arguments*/) override {
    NoteCoreTypeTest(sources_, name);
  }

 private:
  const clang::SourceManager& sources_;
};

class TokenWatcher {
 public:
  explicit TokenWatcher(clang::Preprocessor& preprocessor)
      : preprocessor_(preprocessor), adapt_(AdaptVendorHeaders(preprocessor)) {}

  void operator()(const clang::Token& seen) {
    auto& token = const_cast<clang::Token&>(seen);
    if (adapt_) {
      adapt_(token);
    }
    const bool follows_operator = follows_operator_;
    follows_operator_ = token.is(tok::kw_operator);
    if (token.is(tok::identifier)) {
      NoteCoreTypeTest(preprocessor_.getSourceManager(), token);
    }
    if (follows_operator || !token.isOneOf(tok::lessless, tok::greatergreater, tok::l_square) ||
        !token.getLocation().isFileID()) {
      return;
    }
    const char* text = preprocessor_.getSourceManager().getCharacterData(token.getLocation());
    if (StartsWith(text, "<<<")) {
      Join(token, tok::lesslessless);
      in_launch_ = true;
    } else if (in_launch_ && StartsWith(text, ">>>") && *SkipBlanks(text + 3) != ':') {
      Join(token, tok::greatergreatergreater);
      in_launch_ = false;
    } else if (const int spaces = CountExecutionSpaces(text); spaces != 0) {
      ReplaceExecutionSpaces(token, spaces);
    }
  }

 private:
  static bool StartsWith(const char* text, llvm::StringRef prefix) {
    return std::strncmp(text, prefix.data(), prefix.size()) == 0;
  }

  static const char* SkipBlanks(const char* text) { return text + std::strspn(text, " \t\r"); }

  // 1 for [aicore], 2 for [host, aicore] in either order, and 0 for anything else. A subscript by a
  // variable of that name is followed by punctuation.
  static int CountExecutionSpaces(const char* text) {
    const auto take = [&text](llvm::StringRef word) {
      const bool found = StartsWith(text, word);
      text = found ? SkipBlanks(text + word.size()) : text;
      return found;
    };
    if (!take("[")) {
      return 0;
    }
    const bool host_first = take("host");
    if ((host_first && !take(",")) || !take("aicore")) {
      return 0;
    }
    const bool host_last = !host_first && take(",");
    if ((host_last && !take("host")) || !take("]")) {
      return 0;
    }
    const bool qualifies = clang::isAsciiIdentifierStart(*text) || *text == '\n' || *text == '\\' ||
                           StartsWith(text, "//") || StartsWith(text, "/*");
    return !qualifies ? 0 : host_first || host_last ? 2 : 1;
  }

  void Skip() {
    clang::Token skipped;
    preprocessor_.LexUnexpandedToken(skipped);
  }

  void Join(clang::Token& token, tok::TokenKind kind) {
    Skip();
    token.setKind(kind);
    token.setLength(3);
  }

  void ReplaceExecutionSpaces(clang::Token& token, int spaces) {
    // Each name has a comma or a bracket after it.
    for (int i = 0; i < 2 * spaces; ++i) {
      Skip();
    }
    auto macro = std::make_unique<clang::Token[]>(1);
    macro[0] = token;
    macro[0].setKind(tok::identifier);
    macro[0].setIdentifierInfo(
        preprocessor_.getIdentifierInfo(spaces == 1 ? "KSAN_AICORE" : "KSAN_HOST_AICORE"));
    preprocessor_.EnterTokenStream(std::move(macro), 1, /*DisableMacroExpansion=*/false,
                                   /*IsReinject=*/true);
    preprocessor_.Lex(token);
  }

  clang::Preprocessor& preprocessor_;
  std::function<void(clang::Token&)> adapt_;
  bool follows_operator_ = false;
  bool in_launch_ = false;
};

}  // namespace

bool IsLibrary(const clang::SourceManager& sources, clang::SourceLocation location) {
  return sources.getFilename(sources.getExpansionLoc(location))
             .starts_with(CurrentSettings().bundled_headers) ||
         IsVendors(sources, location);
}

void WatchTokens(clang::Preprocessor& preprocessor) {
  // The watcher then sees a token before any macro, argument list or look-ahead stores it.
  preprocessor.setPreprocessToken(true);
  preprocessor.setTokenWatcher(TokenWatcher(preprocessor));
  preprocessor.addPPCallbacks(std::make_unique<MacroWatcher>(preprocessor.getSourceManager()));
}

}  // namespace ksan::plugin
