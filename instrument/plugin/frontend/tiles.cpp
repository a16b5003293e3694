// Finds PTO's instructions and the tiles that they take. It goes by the language's documented
// names and signatures, so it serves the bundled headers and the user's own alike.
#include "runtime/abi/tiles.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Expr.h>
#include <llvm/ADT/Sequence.h>

#include <array>
#include <bit>

#include "instrument/plugin/frontend/frontend.h"
#include "instrument/plugin/tile_notes.h"

namespace ksan::plugin {
namespace {

using Instance = clang::ClassTemplateSpecializationDecl;
using llvm::StringRef;

// The template parameters of pto::Tile.
enum TileArgument {
  kLocation,
  kElement,
  kRows,
  kColumns,
  kOuterLayout,
  kValidRows,
  kValidColumns,
  kInnerLayout,
  kBoxBytes,
  kPadValue,
  kCompactMode
};

bool IsInPto(const clang::NamedDecl& declaration) {
  const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(declaration.getDeclContext());
  return space != nullptr && space->getName() == "pto" && declaration.getIdentifier() != nullptr;
}

const Instance* InstanceOf(clang::QualType type, StringRef name) {
  const auto* instance = llvm::dyn_cast_or_null<Instance>(type->getAsCXXRecordDecl());
  return instance != nullptr && instance->isCompleteDefinition() && IsInPto(*instance) &&
                 instance->getName() == name
             ? instance
             : nullptr;
}

StringRef EnumeratorAt(const Instance& instance, unsigned index) {
  const llvm::ArrayRef<clang::TemplateArgument> arguments = instance.getTemplateArgs().asArray();
  if (index >= arguments.size() ||
      arguments[index].getKind() != clang::TemplateArgument::Integral) {
    return {};
  }
  if (const auto* type = arguments[index].getIntegralType()->getAs<clang::EnumType>()) {
    for (const clang::EnumConstantDecl* enumerator : type->getDecl()->enumerators()) {
      if (llvm::APSInt::isSameValue(enumerator->getInitVal(), arguments[index].getAsIntegral())) {
        return enumerator->getName();
      }
    }
  }
  return {};
}

uint32_t CodeOf(clang::QualType type, uint32_t bytes) {
  if (type->isIntegerType() && bytes <= sizeof(uint64_t)) {
    return KSAN_I8 + 2 * std::countr_zero(bytes) + (type->isSignedIntegerType() ? 0 : 1);
  }
  if (type->isBFloat16Type()) {
    return KSAN_BF16;
  }
  if (type->isRealFloatingType() && bytes <= sizeof(float)) {
    return bytes == sizeof(float) ? KSAN_F32 : KSAN_F16;
  }
  return KSAN_OTHER_TYPE;
}

bool HasTileArguments(const Instance& tile) {
  const auto arguments = tile.getTemplateArgs().asArray();
  return arguments.size() > kBoxBytes && llvm::all_of(llvm::seq<int>(kPadValue), [&](int index) {
           return arguments[index].getKind() == (index == kElement
                                                     ? clang::TemplateArgument::Type
                                                     : clang::TemplateArgument::Integral);
         });
}

std::optional<KsanTileOperand> DescribeTile(clang::QualType type) {
  const Instance* tile = InstanceOf(type, "Tile");
  if (tile == nullptr || !HasTileArguments(*tile)) {
    return std::nullopt;
  }
  const clang::ASTContext& context = tile->getASTContext();
  const auto number = [&](TileArgument index) {
    return tile->getTemplateArgs()[index].getAsIntegral().getExtValue();
  };
  const auto member = [&](auto is_wanted) -> const clang::FieldDecl* {
    const auto found = llvm::find_if(tile->fields(), is_wanted);
    return found != tile->field_end() ? *found : nullptr;
  };
  const auto offset = [&](const clang::FieldDecl* field) -> uint32_t {
    return context.getFieldOffset(field) / context.getCharWidth();
  };
  const auto extent = [&](TileArgument index, TileArgument all, StringRef name) -> KsanTileExtent {
    const auto* field = member([&](const auto* one) { return one->getName() == name; });
    if (number(index) < 0 && field != nullptr) {
      return {1, offset(field)};
    }
    return {0, static_cast<uint32_t>(number(number(index) < 0 ? all : index))};
  };

  static constexpr StringRef kPlaces[] = {"Vec", "Mat", "Left", "Right", "Acc", "Bias", "Scaling"};
  const auto* place = llvm::find(kPlaces, EnumeratorAt(*tile, kLocation));
  const auto* pointer = member([](const auto* field) { return field->getType()->isPointerType(); });
  if (place == std::end(kPlaces) || pointer == nullptr) {
    return std::nullopt;
  }
  const clang::QualType element = tile->getTemplateArgs()[kElement].getAsType();
  const uint32_t bytes = context.getTypeSizeInChars(element).getQuantity();
  KsanTileOperand operand{
      .type = {static_cast<uint32_t>(KSAN_UB + (place - kPlaces)), CodeOf(element, bytes), bytes,
               static_cast<uint32_t>(number(kRows)), static_cast<uint32_t>(number(kColumns)), 1, 1,
               EnumeratorAt(*tile, kOuterLayout) == "ColMajor",
               EnumeratorAt(*tile, kInnerLayout) == "ColMajor",
               EnumeratorAt(*tile, kCompactMode) == "Normal"},
      .address_member = offset(pointer),
      .valid_rows = extent(kValidRows, kRows, "RowMaskInternal"),
      .valid_columns = extent(kValidColumns, kColumns, "ColMaskInternal")};
  if (EnumeratorAt(*tile, kInnerLayout) != "NoneBox") {
    constexpr uint32_t kLines = 16;
    constexpr uint32_t kAccumulatorBox = 1024;
    const uint32_t across = number(kBoxBytes) == kAccumulatorBox
                                ? kLines
                                : std::max<uint32_t>(number(kBoxBytes) / kLines / bytes, 1);
    operand.type.box_rows = operand.type.box_is_column_major != 0 ? across : kLines;
    operand.type.box_columns = kLines * across / operand.type.box_rows;
  }
  return operand;
}

std::vector<uint64_t> WordsOf(const KsanTileOperand& operand) {
  const auto words = std::bit_cast<std::array<uint32_t, sizeof(operand) / 4>>(operand);
  return {words.begin(), words.end()};
}

// Empty for any other function. A pop places its tile and loads it, and those calls are marked.
StringRef InstructionName(const clang::FunctionDecl& function) {
  if (!IsInPto(function)) {
    return {};
  }
  StringRef name = function.getName();
  name.consume_back("_IMPL");
  return name.upper() == name && name != "TPOP" && name != "TPRINT" ? name : "";
}

bool Places(StringRef instruction) {
  return instruction == "TASSIGN" || instruction == "TRESHAPE" || instruction == "TSUBVIEW";
}

KsanTileRole RoleOf(StringRef instruction, const clang::ParmVarDecl& parameter) {
  const std::string name = parameter.getName().lower();
  if (StringRef(name).starts_with("tmp")) {
    return KSAN_TILE_SCRATCH;
  }
  if (parameter.getFunctionScopeIndex() != 0 && !StringRef(name).contains("dst")) {
    const bool compares =
        instruction.starts_with("TCMP") || instruction == "TPRELU" || instruction == "TSORT32";
    return compares ? KSAN_TILE_COMPARED : KSAN_TILE_SOURCE;
  }
  if (Places(instruction)) {
    return KSAN_TILE_PLACED;
  }
  if (instruction == "TAXPY" || instruction == "TMULADDDST" || instruction.ends_with("_ACC") ||
      instruction.starts_with("TFUSEDMULADD") || instruction.starts_with("TINSERT")) {
    return KSAN_TILE_UPDATED;
  }
  if (instruction == "TPUSH" || instruction.starts_with("SET")) {
    return KSAN_TILE_SOURCE;
  }
  if (instruction == "TLOAD") {
    return KSAN_TILE_LOADED;
  }
  return instruction == "TEXPANDS" ? KSAN_TILE_FILLED : KSAN_TILE_RESULT;
}

std::optional<uint64_t> AxisOf(const clang::ParmVarDecl& parameter) {
  const StringRef name = parameter.getType()->isIntegerType() ? parameter.getName() : "";
  if (name == "indexRow" || name == "rowIdx") {
    return 0;
  }
  return name == "indexCol" || name == "colIdx" ? std::optional<uint64_t>(1) : std::nullopt;
}

void MarkInstruction(clang::FunctionDecl& function, StringRef name) {
  const bool has_index = llvm::any_of(
      function.parameters(), [](const auto* parameter) { return AxisOf(*parameter).has_value(); });
  std::vector<std::pair<clang::ParmVarDecl*, KsanTileOperand>> tiles;
  uint64_t order = KSAN_OTHER_ORDER;
  for (clang::ParmVarDecl* parameter : function.parameters()) {
    const clang::QualType type = parameter->getType().getNonReferenceType();
    if (auto tile = DescribeTile(type); tile && parameter->getType()->isReferenceType()) {
      tile->role = RoleOf(name, *parameter);
      tiles.emplace_back(parameter, *tile);
    } else if (const Instance* tensor = InstanceOf(type, "GlobalTensor")) {
      const StringRef layout = EnumeratorAt(*tensor, 3);
      order = layout == "ND" ? KSAN_BY_ROWS : layout == "DN" ? KSAN_BY_COLUMNS : order;
    }
  }
  if (tiles.empty() || (Places(name) && tiles[0].second.role != KSAN_TILE_PLACED)) {
    return;
  }
  if (has_index && tiles.size() > 1) {
    tiles[name.starts_with("TINSERT") ? 0 : 1].second.is_indexed = 1;
    for (clang::ParmVarDecl* parameter : function.parameters()) {
      if (const auto axis = AxisOf(*parameter)) {
        Annotate(*parameter, annotation::kTileIndex, {*axis});
      }
    }
  }
  for (const auto& [parameter, tile] : tiles) {
    Annotate(*parameter, annotation::kTile, WordsOf(tile));
  }
  Annotate(function, std::string(annotation::kTileCall) + name.str(), {order});
}

void MarkMethod(clang::CXXMethodDecl& method) {
  std::optional<KsanTileOperand> tile =
      method.isInstance() ? DescribeTile(method.getFunctionObjectParameterType()) : std::nullopt;
  if (!tile) {
    return;
  }
  const StringRef name = method.getIdentifier() != nullptr ? method.getName() : "";
  if (name == "GetValue" || name == "SetValue") {
    tile->role = name == "GetValue" ? KSAN_TILE_SOURCE : KSAN_TILE_ELEMENT;
    std::vector<uint64_t> arguments = WordsOf(*tile);
    arguments.insert(arguments.begin(), KSAN_OTHER_ORDER);
    Annotate(method, std::string(annotation::kTileCall) + name.str(), arguments);
  } else if (llvm::isa<clang::CXXConstructorDecl>(method) && method.isUserProvided()) {
    Annotate(method, annotation::kTileConstructor, WordsOf(*tile));
  }
}

// A call of ksan_tile_name, which no header needs to have declared.
clang::Expr* CallWithName(clang::ASTContext& context, StringRef name, clang::SourceLocation at) {
  constexpr StringRef kSymbol = "ksan_tile_name";
  const clang::QualType text_type = context.getPointerType(context.CharTy.withConst());
  const clang::QualType type = context.getFunctionType(context.VoidTy, {text_type}, {});
  auto* function =
      clang::FunctionDecl::Create(context, context.getTranslationUnitDecl(), at, at,
                                  &context.Idents.get(kSymbol), type, nullptr, clang::SC_Extern);
  function->setParams({clang::ParmVarDecl::Create(context, function, at, at, nullptr, text_type,
                                                  nullptr, clang::SC_None, nullptr)});
  function->addAttr(clang::AsmLabelAttr::CreateImplicit(context, kSymbol, false));
  const auto decay = [&](clang::Expr* value, clang::CastKind kind, clang::QualType to) {
    return clang::ImplicitCastExpr::Create(context, to, kind, value, nullptr, clang::VK_PRValue,
                                           {});
  };
  auto* callee =
      clang::DeclRefExpr::Create(context, {}, {}, function, false, at, type, clang::VK_LValue);
  auto* text = clang::StringLiteral::Create(
      context, name, clang::StringLiteralKind::Ordinary, /*Pascal=*/false,
      context.getStringLiteralArrayType(context.CharTy, name.size()), at);
  return clang::CallExpr::Create(
      context, decay(callee, clang::CK_FunctionToPointerDecay, context.getPointerType(type)),
      {decay(text, clang::CK_ArrayToPointerDecay, text_type)}, context.VoidTy, clang::VK_PRValue,
      at, {});
}

}  // namespace

void MarkTileCall(clang::FunctionDecl& function) {
  if (llvm::any_of(function.specific_attrs<clang::AnnotateAttr>(), [](const auto* attribute) {
        return attribute->getAnnotation().starts_with(annotation::kTileCall) ||
               attribute->getAnnotation() == StringRef(annotation::kTileConstructor);
      })) {
    return;
  }
  if (auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function)) {
    MarkMethod(*method);
  } else if (const StringRef name = InstructionName(function); !name.empty()) {
    MarkInstruction(function, name);
  }
}

void NamePlacedTile(clang::CallExpr& call) {
  const clang::FunctionDecl* callee = call.getDirectCallee();
  // The comma is this function's own: the instances of a template may share an expression.
  if (callee == nullptr || !Places(InstructionName(*callee)) || call.getNumArgs() == 0 ||
      llvm::isa<clang::BinaryOperator>(call.getArg(0)) ||
      !DescribeTile(call.getArg(0)->getType())) {
    return;
  }
  clang::ASTContext& context = callee->getASTContext();
  clang::Expr* tile = call.getArg(0);
  clang::PrintingPolicy policy = context.getPrintingPolicy();
  policy.SuppressImplicitBase = true;
  std::string name;
  llvm::raw_string_ostream stream(name);
  tile->printPretty(stream, nullptr, policy);
  const clang::SourceLocation at = tile->getExprLoc();
  call.setArg(0, clang::BinaryOperator::Create(context, CallWithName(context, name, at), tile,
                                               clang::BO_Comma, tile->getType(),
                                               tile->getValueKind(), clang::OK_Ordinary, at, {}));
}

}  // namespace ksan::plugin
