// `__ubuf__ float a[N];` in a function. C++ lets no automatic variable have an address space, so
// such a declaration gets an attribute that makes it static before clang checks it.
#include <clang/AST/ASTContext.h>
#include <clang/Basic/CharInfo.h>
#include <clang/Basic/ParsedAttrInfo.h>
#include <clang/Lex/Preprocessor.h>

#include "instrument/plugin/frontend/frontend.h"
#include "instrument/plugin/on_chip_variables.h"

namespace ksan::plugin {
namespace {

namespace tok = clang::tok;

constexpr char kAttribute[] = "ksan_on_chip";
constexpr llvm::StringRef kQualifiers[] = {"__ubuf__", "__cbuf__", "__ca__",     "__cb__",
                                           "__cc__",   "__fbuf__", "__biasbuf__"};

// Whether `text` goes on as a type and a name, and then `[N];`, `[N],` or `{}`.
bool DeclaresStorage(const char* text) {
  const auto skip_blanks = [&] {
    while (clang::isWhitespace(*text) || *text == '\\') {
      ++text;
    }
  };
  for (skip_blanks(); clang::isAsciiIdentifierContinue(*text) || *text == ':'; skip_blanks()) {
    ++text;
  }
  const char opening = *text;
  if (opening != '{' && opening != '[') {
    return false;
  }
  text += opening == '[' ? std::strcspn(text, "]") : 0;
  text += *text != '\0' ? 1 : 0;
  skip_blanks();
  return opening == '{' ? *text == '}' : *text == ';' || *text == ',';
}

class QualifierWatcher : public clang::PPCallbacks {
 public:
  explicit QualifierWatcher(clang::Preprocessor& preprocessor) : preprocessor_(preprocessor) {}

  // What is entered here comes after the macro's own tokens.
  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& /*definition*/,
                    clang::SourceRange /*range*/, const clang::MacroArgs* /*arguments*/) override {
    if (!llvm::is_contained(kQualifiers, name.getIdentifierInfo()->getName()) ||
        !DeclaresStorage(preprocessor_.getSourceManager().getCharacterData(name.getLocation()) +
                         name.getLength())) {
      return;
    }
    constexpr std::array kKinds{tok::kw___attribute, tok::l_paren, tok::l_paren,
                                tok::identifier,     tok::r_paren, tok::r_paren};
    auto tokens = std::make_unique<clang::Token[]>(kKinds.size());
    for (size_t i = 0; i < kKinds.size(); ++i) {
      tokens[i].startToken();
      tokens[i].setKind(kKinds[i]);
      tokens[i].setLocation(name.getLocation());
    }
    tokens[0].setIdentifierInfo(preprocessor_.getIdentifierInfo("__attribute__"));
    tokens[3].setIdentifierInfo(preprocessor_.getIdentifierInfo(kAttribute));
    preprocessor_.EnterTokenStream(std::move(tokens), kKinds.size(),
                                   /*DisableMacroExpansion=*/true, /*IsReinject=*/false);
  }

 private:
  clang::Preprocessor& preprocessor_;
};

struct OnChipAttribute : clang::ParsedAttrInfo {
  OnChipAttribute() {
    static constexpr Spelling kSpellings[] = {{clang::AttributeCommonInfo::AS_GNU, kAttribute}};
    Spellings = kSpellings;
  }

  AttrHandling handleDeclAttribute(clang::Sema& /*sema*/, clang::Decl* declaration,
                                   const clang::ParsedAttr& /*attribute*/) const override {
    auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
    // `__ubuf__ float a[8], *p;` declares an ordinary pointer too.
    if (variable != nullptr && variable->isLocalVarDecl() && variable->hasLocalStorage() &&
        variable->getType().getAddressSpace() != clang::LangAS::Default) {
      variable->setStorageClass(clang::SC_Static);
      const clang::SourceManager& sources = variable->getASTContext().getSourceManager();
      Annotate(*variable, kDeclaredAtLine,
               {sources.getExpansionLineNumber(variable->getLocation())});
    }
    return AttributeApplied;
  }
};

const clang::ParsedAttrInfoRegistry::Add<OnChipAttribute> kRegistration(kAttribute, "");

}  // namespace

void AllowOnChipVariables(clang::Preprocessor& preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<QualifierWatcher>(preprocessor));
}

}  // namespace ksan::plugin
