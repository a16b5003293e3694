#include <algorithm>

#include "../op_kernel/scaled_add_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

static ge::graphStatus Tile(gert::TilingContext* context) {
  constexpr uint32_t kTile = 256;
  const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
  if (shape != context->GetInputShape(1)->GetStorageShape() ||
      shape != context->GetOutputShape(0)->GetStorageShape()) {
    return ge::GRAPH_FAILED;
  }
  const auto length = static_cast<uint32_t>(shape.GetShapeSize());
  const float alpha = *context->GetAttrs()->GetFloat(0);
  *context->GetTilingData<ScaledAddTiling>() = {length, kTile, alpha};
  const platform_ascendc::PlatformAscendC chip(context->GetPlatformInfo());
  context->SetBlockDim(std::min(chip.GetCoreNumAiv(), (length + kTile - 1) / kTile));
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

class ScaledAdd : public OpDef {
 public:
  explicit ScaledAdd(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    Input("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    Output("z").ParamType(REQUIRED).Follow("x");
    Attr("alpha").AttrType(OPTIONAL).Float(1);
    AICore().SetTiling(optiling::Tile).AddConfig("ascend910b");
  }
};

OP_ADD(ScaledAdd);

}  // namespace ops
