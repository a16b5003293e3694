#include "../kernels/pick/keys.h"
#include "register/op_impl_registry.h"
#include "tiling/tiling_api.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(Weights)
TILING_DATA_FIELD_DEF(uint8_t, count);
TILING_DATA_FIELD_DEF_ARR(int16_t, 4, values);
END_TILING_DATA_DEF;

BEGIN_TILING_DATA_DEF(SumTiling)
TILING_DATA_FIELD_DEF(uint16_t, length);
TILING_DATA_FIELD_DEF_STRUCT(Weights, weights);
TILING_DATA_FIELD_DEF(size_t, overrun);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(WeightedSum, SumTiling)

struct SumInfo {
  size_t system_workspace;
};

static ge::graphStatus Parse(gert::TilingParseContext* context) {
  context->GetCompiledInfo<SumInfo>()->system_workspace =
      platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetLibApiWorkSpaceSize();
  return ge::GRAPH_SUCCESS;
}

static ge::graphStatus TileSum(gert::TilingContext* context) {
  const auto* weights = context->GetAttrs()->GetListInt(0);
  const std::string fault = context->GetAttrs()->GetStr(1);
  if (weights->GetSize() != context->GetIrInputInstanceInfo(1)->GetInstanceNum()) {
    return ge::GRAPH_FAILED;
  }
  SumTiling tiling;
  tiling.set_length(context->GetDynamicInputShape(1, 0)->GetStorageShape().GetShapeSize());
  tiling.set_overrun(fault == "input" ? 16 : 0);
  tiling.weights.set_count(weights->GetSize());
  std::copy_n(weights->GetData(), weights->GetSize(), tiling.weights.get_values());
  gert::TilingData* raw = context->GetRawTilingData();
  tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
  raw->SetDataSize(tiling.GetDataSize());
  context->SetBlockDim(1);
  context->SetTilingKey(fault == "key" ? 7 : context->GetOptionalInputDesc(0) != nullptr ? 11 : 10);
  context->GetWorkspaceSizes(1)[0] = context->GetCompileInfo<SumInfo>()->system_workspace +
                                     (fault == "workspace" ? 0 : 4 * tiling.get_length());
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(WeightedSum).Tiling(TileSum).TilingParse<SumInfo>(Parse);

static ge::graphStatus TilePick(gert::TilingContext* context) {
  const gert::Tensor* indices = context->GetInputTensor(1);
  auto* tiling = context->GetTilingData<PickTiling>();
  tiling->count = indices->GetShapeSize();
  tiling->first_index = indices->GetData<int64_t>()[0];
  context->SetBlockDim(1);
  context->SetNeedAtomic(true);
  ASCENDC_TPL_SEL_PARAM(context, context->GetInputDesc(0)->GetDataType(),
                        *context->GetAttrs()->GetBool(0) ? 5 : 0);
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(Pick).Tiling(TilePick);

}  // namespace optiling
