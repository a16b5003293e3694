// y = x * weight, with the work shared out by MultiCoreMatmulTiling.
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
#include "tiling/tiling_api.h"

namespace optiling {

// Four bytes come first, so padding precedes the TCubeTiling.
BEGIN_TILING_DATA_DEF(LinearTiling)
TILING_DATA_FIELD_DEF(uint32_t, column_blocks);
TILING_DATA_FIELD_DEF_STRUCT(TCubeTiling, cube);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Linear, LinearTiling)

namespace {

ge::graphStatus Tile(gert::TilingContext* context) {
  using matmul_tiling::CubeFormat;
  using matmul_tiling::DataType;
  using matmul_tiling::TPosition;
  const gert::Shape& x = context->GetInputShape(0)->GetStorageShape();
  const auto m = static_cast<int32_t>(x[0]);
  const auto k = static_cast<int32_t>(x[1]);
  const auto n = static_cast<int32_t>(context->GetInputShape(1)->GetStorageShape()[1]);
  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  matmul_tiling::MultiCoreMatmulTiling tiler(platform);
  tiler.SetDim(4);
  tiler.SetAType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16);
  tiler.SetBType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16);
  tiler.SetCType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT);
  tiler.SetShape(m, n, k);
  tiler.SetOrgShape(m, n, k);
  LinearTiling tiling;
  if (tiler.GetTiling(tiling.cube) == -1) {
    return ge::GRAPH_FAILED;
  }
  tiling.set_column_blocks((n + tiling.cube.get_singleCoreN() - 1) / tiling.cube.get_singleCoreN());
  gert::TilingData* data = context->GetRawTilingData();
  tiling.SaveToBuffer(data->GetData(), data->GetCapacity());
  data->SetDataSize(tiling.GetDataSize());
  context->SetBlockDim(2);
  *context->GetWorkspaceSizes(1) = platform.GetLibApiWorkSpaceSize();
  return ge::GRAPH_SUCCESS;
}

}  // namespace
}  // namespace optiling

namespace ops {

class Linear : public OpDef {
 public:
  explicit Linear(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT16});
    Input("weight").ParamType(REQUIRED).DataType({ge::DT_FLOAT16});
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT});
    AICore().SetTiling(optiling::Tile).AddConfig("ascend910b");
  }
};

OP_ADD(Linear);

}  // namespace ops
