// y = x * gamma + shift, where gamma has an element for each column of x.
#include "log/log.h"
#include "op_kernel/scale_rows_tiling.h"
#include "register/op_def_registry.h"
#include "util/math_util.h"
#include "util/platform_util.h"

namespace {

constexpr int64_t kMostColumns = 4096;

struct CompileInfo {
  int64_t cores;
};

ge::graphStatus ReadChip(gert::TilingParseContext* context) {
  context->GetCompiledInfo<CompileInfo>()->cores = Ops::Base::GetAivCoreNum(context);
  return ge::GRAPH_SUCCESS;
}

ge::graphStatus Tile(gert::TilingContext* context) {
  const gert::Shape& x = context->GetInputShape(0)->GetStorageShape();
  const int64_t columns = context->GetInputShape(1)->GetStorageShape().GetShapeSize();
  OP_CHECK_IF(
      x.GetDimNum() != 2 || x[1] != columns || columns > kMostColumns,
      OP_LOGE(context, "x must be [rows, %ld], with at most %ld columns", columns, kMostColumns),
      return ge::GRAPH_FAILED);
  const int64_t rows_per_block =
      Ops::Base::CeilDiv(x[0], context->GetCompileInfo<CompileInfo>()->cores);
  *context->GetTilingData<ScaleRowsTiling>() = {x[0], columns, rows_per_block,
                                                *context->GetAttrs()->GetFloat(0)};
  context->SetBlockDim(Ops::Base::CeilDiv(x[0], rows_per_block));
  return ge::GRAPH_SUCCESS;
}

}  // namespace

IMPL_OP_OPTILING(ScaleRows).Tiling(Tile).TilingParse<CompileInfo>(ReadChip);

namespace ops {

class ScaleRows : public OpDef {
 public:
  explicit ScaleRows(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    Input("gamma").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    Output("y").ParamType(REQUIRED).Follow("x");
    Attr("shift").AttrType(OPTIONAL).Float(0);
    AICore().AddConfig("ascend910b");
  }
};

OP_ADD(ScaleRows);

}  // namespace ops
