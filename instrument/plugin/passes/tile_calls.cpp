// Brackets the body of a tile instruction with ksan_tile_enter and ksan_tile_leave.
#include <llvm/IR/DebugInfoMetadata.h>

#include <array>
#include <bit>

#include "instrument/plugin/passes/passes.h"
#include "instrument/plugin/tile_notes.h"
#include "runtime/abi/buffers.h"
#include "runtime/abi/tiles.h"

namespace ksan::plugin {
namespace {

void StartAt(llvm::IRBuilder<>& builder, llvm::Instruction* before) {
  builder.SetInsertPoint(before);
  if (llvm::DISubprogram* scope = before->getFunction()->getSubprogram()) {
    builder.SetCurrentDebugLocation(
        llvm::DILocation::get(builder.getContext(), scope->getLine(), 0, scope));
  }
}

llvm::Instruction* FirstStep(llvm::Function& function) {
  return &*function.front().getFirstNonPHIOrDbgOrAlloca();
}

// A constructor may leave a tile's members indeterminate. Then it could not be told that the tile
// was never placed, and a valid region that nothing uses could seem too large.
void InitialiseTile(llvm::Function& constructor, const Note& note) {
  std::array<uint32_t, sizeof(KsanTileOperand) / sizeof(uint32_t)> words{};
  llvm::copy(note.arguments, words.begin());
  const auto tile = std::bit_cast<KsanTileOperand>(words);
  llvm::IRBuilder<> builder(constructor.getContext());
  StartAt(builder, FirstStep(constructor));
  const auto store = [&](uint32_t offset, llvm::Value* value) {
    builder.CreateStore(value,
                        builder.CreatePtrAdd(constructor.getArg(0), builder.getInt64(offset)));
  };
  store(tile.address_member, builder.getInt64(KSAN_UNBOUND_ADDRESS));
  for (const KsanTileExtent& extent : {tile.valid_rows, tile.valid_columns}) {
    if (extent.is_member != 0) {
      store(extent.value, builder.getInt32(0));
    }
  }
}

void Bracket(llvm::Function& function, const Note& call) {
  std::vector<Note> parameters = ParameterNotes(function);
  std::erase_if(parameters, [](const Note& note) {
    return note.name != annotation::kTile && note.name != annotation::kTileIndex;
  });
  llvm::IRBuilder<> builder(function.getContext());
  StartAt(builder, parameters.empty() ? FirstStep(function) : parameters.back().marker);

  std::vector<uint32_t> words(call.arguments.begin() + 1, call.arguments.end());
  std::vector<llvm::Value*> tiles;
  if (!words.empty()) {
    tiles.push_back(function.getArg(function.hasStructRetAttr() ? 1 : 0));
  }
  std::array<llvm::Value*, 2> index = {builder.getInt32(0), builder.getInt32(0)};
  for (const Note& parameter : parameters) {
    auto* storage = llvm::cast<llvm::AllocaInst>(parameter.marker->getArgOperand(0));
    llvm::Value* value = builder.CreateLoad(storage->getAllocatedType(), storage);
    if (parameter.name == annotation::kTile) {
      tiles.push_back(value);
      llvm::append_range(words, parameter.arguments);
    } else {
      index[parameter.arguments[0]] = builder.CreateZExtOrTrunc(value, builder.getInt32Ty());
    }
  }

  llvm::Type* array_type = llvm::ArrayType::get(builder.getPtrTy(), tiles.size());
  llvm::Value* array = llvm::IRBuilder<>(&function.front().front()).CreateAlloca(array_type);
  for (size_t i = 0; i < tiles.size(); ++i) {
    builder.CreateStore(tiles[i], builder.CreateConstInBoundsGEP2_64(array_type, array, 0, i));
  }
  llvm::Module& module = *function.getParent();
  // It has no build flags, since the vendor's compiler synchronises nothing for PTO.
  llvm::Constant* zero = builder.getInt32(0);
  llvm::Constant* scope = llvm::ConstantStruct::getAnon(
      {Text(module, call.name.substr(annotation::kTileCall.size())), zero, zero, zero});
  llvm::Constant* description = llvm::ConstantStruct::getAnon(
      {scope, Constant(module, llvm::ConstantDataArray::get(builder.getContext(), words)),
       builder.getInt32(tiles.size()), builder.getInt32(call.arguments[0])});
  CallRuntime(builder, "ksan_tile_enter", builder.getVoidTy(),
              {Constant(module, description), array, index[0], index[1]});
  for (llvm::BasicBlock& block : function) {
    if (llvm::isa<llvm::ReturnInst>(block.getTerminator())) {
      builder.SetInsertPoint(block.getTerminator());
      CallRuntime(builder, "ksan_tile_leave", builder.getVoidTy(), {});
    }
  }
}

}  // namespace

void BindTileCall(llvm::Function& function, const Notes& notes) {
  if (function.isDeclaration()) {
    return;
  }
  if (const Note* call = notes.Find(function, annotation::kTileCall)) {
    Bracket(function, *call);
  } else if (const Note* tile = notes.Find(function, annotation::kTileConstructor)) {
    InitialiseTile(function, *tile);
  }
}

}  // namespace ksan::plugin
