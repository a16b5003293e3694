// Applies the rules of ksan/vendor/prologue.h that change the vendor's headers as they are read.
#include <clang/Lex/Preprocessor.h>

#include "instrument/plugin/frontend/frontend.h"
#include "instrument/plugin/settings.h"

namespace ksan::plugin {
namespace {

namespace tok = clang::tok;
using clang::IdentifierInfo;

struct Rules {
  llvm::DenseMap<const IdentifierInfo*, IdentifierInfo*> extensions;
  llvm::DenseMap<const IdentifierInfo*, IdentifierInfo*> new_names;
};

class MacroKeeper : public clang::PPCallbacks {
 public:
  MacroKeeper(clang::Preprocessor& preprocessor, std::shared_ptr<Rules> rules)
      : preprocessor_(preprocessor), rules_(std::move(rules)) {}

  void MacroDefined(const clang::Token& token, const clang::MacroDirective* directive) override {
    const clang::SourceManager& sources = preprocessor_.getSourceManager();
    IdentifierInfo* macro = token.getIdentifierInfo();
    if (IsVendors(sources, token.getLocation())) {
      if (const auto own = own_.find(macro); own != own_.end()) {
        preprocessor_.appendDefMacroDirective(macro, own->second, token.getLocation());
      }
    } else if (IsLibrary(sources, token.getLocation())) {
      own_[macro] = const_cast<clang::MacroInfo*>(directive->getMacroInfo());
      ReadRule(*macro);
    }
  }

  void MacroUndefined(const clang::Token& token, const clang::MacroDefinition& /*definition*/,
                      const clang::MacroDirective* /*directive*/) override {
    const clang::SourceManager& sources = preprocessor_.getSourceManager();
    if (IsLibrary(sources, token.getLocation()) && !IsVendors(sources, token.getLocation())) {
      own_.erase(token.getIdentifierInfo());
    }
  }

  void FileChanged(clang::SourceLocation at, FileChangeReason /*reason*/,
                   clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID /*left*/) override {
    const bool in_vendor_file = IsVendors(preprocessor_.getSourceManager(), at);
    if (std::exchange(in_vendor_file_, in_vendor_file) == in_vendor_file) {
      return;
    }
    for (auto& [macro, other] : swapped_) {
      clang::MacroInfo* present = preprocessor_.getMacroInfo(macro);
      if (other != nullptr) {
        preprocessor_.appendDefMacroDirective(macro, other, at);
      } else if (present != nullptr) {
        preprocessor_.appendMacroDirective(
            macro, new (preprocessor_.getPreprocessorAllocator()) clang::UndefMacroDirective(at));
      }
      other = present;
    }
  }

 private:
  void ReadRule(IdentifierInfo& macro) {
    llvm::StringRef name = macro.getName();
    if (name.consume_front("KSAN_EXTEND_")) {
      rules_->extensions[preprocessor_.getIdentifierInfo(name)] = &macro;
    } else if (name.consume_front("KSAN_SET_ASIDE_")) {
      rules_->new_names[preprocessor_.getIdentifierInfo(name)] =
          preprocessor_.getIdentifierInfo(("ksan_vendor_" + name).str());
    } else if (name.consume_front("KSAN_SHOW_VENDOR_")) {
      swapped_.emplace_back(preprocessor_.getIdentifierInfo(name), own_[&macro]);
    } else if (name.consume_front("KSAN_HIDE_FROM_VENDOR_")) {
      swapped_.emplace_back(preprocessor_.getIdentifierInfo(name), nullptr);
    }
  }

  clang::Preprocessor& preprocessor_;
  std::shared_ptr<Rules> rules_;
  llvm::DenseMap<const IdentifierInfo*, clang::MacroInfo*> own_;
  // Each with its definition, or null, in the other kind of file than the present one.
  std::vector<std::pair<IdentifierInfo*, clang::MacroInfo*>> swapped_;
  bool in_vendor_file_ = false;
};

class TokenAdapter {
 public:
  TokenAdapter(clang::Preprocessor& preprocessor, std::shared_ptr<Rules> rules)
      : preprocessor_(preprocessor), rules_(std::move(rules)) {}

  void operator()(clang::Token& token) {
    // A token that the parser looks ahead to is seen twice.
    if (std::exchange(previous_place_, token.getLocation()) == token.getLocation()) {
      return;
    }
    const tok::TokenKind previous = std::exchange(previous_kind_, token.getKind());
    const bool names_class = previous == tok::kw_class || previous == tok::kw_struct;
    const bool follows_class_name = std::exchange(named_class_, names_class);
    if (extension_ != nullptr) {
      FindClassBody(token);
    } else if (follows_class_name && token.is(tok::less)) {
      if (SpecialisesOnGm(token)) {
        InsertAfter(token, preprocessor_.getIdentifierInfo("KSAN_SPECIALISED_GM"));
      }
    } else if (token.is(tok::identifier)) {
      const auto& table = names_class ? rules_->extensions : rules_->new_names;
      IdentifierInfo* found = table.lookup(token.getIdentifierInfo());
      if (found == nullptr || !IsVendors(preprocessor_.getSourceManager(), token.getLocation())) {
        return;
      }
      if (names_class) {
        extension_ = found;
        in_bases_ = false;
      } else {
        token.setIdentifierInfo(found);
      }
    }
  }

 private:
  // Whether `<__gm__ T>` starts here.
  bool SpecialisesOnGm(const clang::Token& bracket) const {
    const clang::SourceManager& sources = preprocessor_.getSourceManager();
    std::optional<clang::Token> token = bracket;
    const auto next_is = [&](tok::TokenKind kind) {
      token =
          clang::Lexer::findNextToken(token->getLocation(), sources, preprocessor_.getLangOpts());
      return token && token->is(kind);
    };
    return IsVendors(sources, bracket.getLocation()) && next_is(tok::raw_identifier) &&
           token->getRawIdentifier() == "__gm__" && next_is(tok::raw_identifier) &&
           next_is(tok::greater);
  }

  void InsertAfter(const clang::Token& token, IdentifierInfo* name) {
    auto macro = std::make_unique<clang::Token[]>(1);
    macro[0] = token;
    macro[0].setKind(tok::identifier);
    macro[0].setIdentifierInfo(name);
    preprocessor_.EnterTokenStream(std::move(macro), 1, /*DisableMacroExpansion=*/false,
                                   /*IsReinject=*/false);
  }

  void FindClassBody(const clang::Token& token) {
    in_bases_ |= token.is(tok::colon);
    if (token.is(tok::l_brace)) {
      InsertAfter(token, std::exchange(extension_, nullptr));
    } else if (!in_bases_) {
      extension_ = nullptr;
    }
  }

  clang::Preprocessor& preprocessor_;
  std::shared_ptr<Rules> rules_;
  clang::SourceLocation previous_place_;
  tok::TokenKind previous_kind_ = tok::unknown;
  IdentifierInfo* extension_ = nullptr;  // Of the class whose head is being read.
  bool in_bases_ = false;
  bool named_class_ = false;
};

}  // namespace

bool IsVendors(const clang::SourceManager& sources, clang::SourceLocation location) {
  const std::vector<std::string>& roots = CurrentSettings().vendor_headers;
  if (roots.empty()) {
    return false;
  }
  const llvm::StringRef file = sources.getFilename(sources.getExpansionLoc(location));
  return llvm::any_of(roots, [file](const std::string& root) { return file.starts_with(root); });
}

std::function<void(clang::Token&)> AdaptVendorHeaders(clang::Preprocessor& preprocessor) {
  if (CurrentSettings().vendor_headers.empty()) {
    return nullptr;
  }
  const auto rules = std::make_shared<Rules>();
  preprocessor.addPPCallbacks(std::make_unique<MacroKeeper>(preprocessor, rules));
  return TokenAdapter(preprocessor, rules);
}

}  // namespace ksan::plugin
