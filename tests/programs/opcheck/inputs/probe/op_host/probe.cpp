// Adds twice the first member of `parts` to `total` in place, copies that member to `copy`, and
// counts its calls in the input `counter`. Its tiling prints what it is given.
#include <csignal>

#include "graph/operator_reg.h"
#include "log/log.h"
#include "register/op_def_registry.h"
#include "shared.h"
#include "util/const_util.h"

REG_OP(Probe)
    .INPUT(total, TensorType({DT_FLOAT}))
    .OP_END_FACTORY_REG(Probe)

        namespace optiling {
  BEGIN_TILING_DATA_DEF(ProbeTiling)
  TILING_DATA_FIELD_DEF(int64_t, count);
  END_TILING_DATA_DEF;
  REGISTER_TILING_DATA_CLASS(Probe, ProbeTiling)

  ge::graphStatus Tile(gert::TilingContext * context) {
    const int64_t count = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
    if (count == 3) {
      std::raise(SIGFPE);
    }
    if (count == 7) {
      return Elsewhere();
    }
    OP_CHECK_IF(count > 8, OP_LOGE(context, "too long"), return ge::GRAPH_FAILED);
    const gert::RuntimeAttrs& attributes = *context->GetAttrs();
    int64_t counter = 0;
    Ops::Base::GetConstInt(context, 1, counter);
    OP_LOGI(context, "counter %ld, axes[1] %ld, mode %s, exact %d", counter,
            attributes.GetListInt(0)->GetData()[1], attributes.GetStr(1), *attributes.GetBool(2));
    ProbeTiling tiling;
    tiling.set_count(count);
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), tiling.GetDataSize());
    context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
    context->SetTilingKey(kKey);
    context->SetBlockDim(1);
    return ge::GRAPH_SUCCESS;
  }

  IMPL_OP_OPTILING(Probe).Tiling(Tile);

}  // namespace optiling

namespace ops {

struct Probe : OpDef {
  explicit Probe(const char* name) : OpDef(name) {
    Input("total").DataType({ge::DT_FLOAT});
    Input("counter").DataType({ge::DT_INT32}).ValueDepend(REQUIRED);
    Input("parts").ParamType(DYNAMIC).DataType({ge::DT_FLOAT});
    Input("unused").ParamType(OPTIONAL).DataType({ge::DT_FLOAT});
    Output("total").DataType({ge::DT_FLOAT});
    Output("copy").DataType({ge::DT_FLOAT});
    Attr("axes").ListInt();
    Attr("mode").AttrType(OPTIONAL).String("fast");
    Attr("exact").AttrType(OPTIONAL).Bool(false);
    Attr("pads").AttrType(OPTIONAL).ListListInt({});
    AICore().AddConfig("ascend910b");
  }
};

OP_ADD(Probe);

}  // namespace ops
