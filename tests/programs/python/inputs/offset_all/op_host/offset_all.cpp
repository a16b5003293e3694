// ys[i] = xs[i] + offsets[i], or its negation, for lists of tensors with one element each.
#include "register/op_def_registry.h"

namespace {

ge::graphStatus Tile(gert::TilingContext* context) {
  const auto* offsets = context->GetAttrs()->GetListInt(0);
  auto* tiling = context->GetRawTilingData();
  tiling->Append(static_cast<int64_t>(offsets->GetSize()));
  tiling->Append(int64_t{*context->GetAttrs()->GetBool(1) ? -1 : 1});
  tiling->Append(offsets->GetData(), offsets->GetSize());
  context->SetBlockDim(1);
  return ge::GRAPH_SUCCESS;
}

}  // namespace

namespace ops {

class OffsetAll : public OpDef {
 public:
  explicit OffsetAll(const char* name) : OpDef(name) {
    Input("xs").ParamType(DYNAMIC).DataType({ge::DT_INT32});
    Input("unused").ParamType(OPTIONAL).DataType({ge::DT_INT32});
    Output("ys").ParamType(DYNAMIC).DataType({ge::DT_INT32});
    Attr("offsets").ListInt();
    Attr("negate").Bool();
    AICore().SetTiling(Tile).AddConfig("ascend910b");
  }
};

OP_ADD(OffsetAll);

}  // namespace ops
