// The attributes that programs write in place of __cube__, __vector__ and __mix__(c, v).
#include <clang/Basic/ParsedAttrInfo.h>
#include <clang/Sema/ParsedAttr.h>
#include <clang/Sema/Sema.h>

#include "instrument/plugin/annotations.h"
#include "instrument/plugin/frontend/frontend.h"

namespace ksan::plugin {
namespace {

using Syntax = clang::AttributeCommonInfo;

struct OneCoreAttribute : clang::ParsedAttrInfo {
  OneCoreAttribute() {
    static constexpr Spelling kSpellings[] = {{Syntax::AS_GNU, "aic"}, {Syntax::AS_GNU, "aiv"}};
    Spellings = kSpellings;
  }

  AttrHandling handleDeclAttribute(clang::Sema& /*sema*/, clang::Decl* declaration,
                                   const clang::ParsedAttr& attribute) const override {
    const bool is_cube = attribute.getNormalizedFullName() == "aic";
    Annotate(*declaration, annotation::kCores, {is_cube ? 1U : 0U, is_cube ? 0U : 1U, 0});
    return AttributeApplied;
  }
};

struct RatioAttribute : clang::ParsedAttrInfo {
  RatioAttribute() {
    // The parser looks for the name without its scope before it reads any arguments.
    static constexpr Spelling kSpellings[] = {{Syntax::AS_CXX11, "bisheng::core_ratio"},
                                              {Syntax::AS_CXX11, "core_ratio"},
                                              {Syntax::AS_GNU, "core_ratio"}};
    Spellings = kSpellings;
    NumArgs = 2;
  }

  AttrHandling handleDeclAttribute(clang::Sema& sema, clang::Decl* declaration,
                                   const clang::ParsedAttr& attribute) const override {
    std::vector<uint64_t> cores;
    for (unsigned i = 0; i < attribute.getNumArgs(); ++i) {
      const clang::Expr* count = attribute.isArgExpr(i) ? attribute.getArgAsExpr(i) : nullptr;
      if (count == nullptr || count->isValueDependent() ||
          !count->isIntegerConstantExpr(sema.Context)) {
        sema.Diag(attribute.getLoc(),
                  sema.Diags.getCustomDiagID(
                      clang::DiagnosticsEngine::Error,
                      "ksan needs integer constants in core_ratio; __mix__ also takes a "
                      "template's parameters"));
        return AttributeNotApplied;
      }
      cores.push_back(count->EvaluateKnownConstInt(sema.Context).getLimitedValue());
    }
    cores.push_back(1);
    Annotate(*declaration, annotation::kCores, cores);
    return AttributeApplied;
  }
};

const clang::ParsedAttrInfoRegistry::Add<OneCoreAttribute> kOneCore("aic", "");
const clang::ParsedAttrInfoRegistry::Add<RatioAttribute> kRatio("core_ratio", "");

}  // namespace
}  // namespace ksan::plugin
