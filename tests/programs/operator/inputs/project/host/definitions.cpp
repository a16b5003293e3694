#include "register/op_def_registry.h"

namespace ops {

// out = the sum of weights[i] * terms[i], plus bias if there is one.
class WeightedSum : public OpDef {
 public:
  explicit WeightedSum(const char* name) : OpDef(name) {
    Input("bias").ParamType(OPTIONAL).DataType({ge::DT_FLOAT, ge::DT_INT32});
    Input("terms").ParamType(DYNAMIC).Follow("bias", FollowType::DTYPE);
    Output("sum").Follow("bias", FollowType::DTYPE);
    Attr("weights").ListInt();
    Attr("fault").AttrType(OPTIONAL).String("none").Version(1);
    AICore().AddConfig("ascend910b");
  }
};
OP_ADD(WeightedSum);

// Adds scale * x[i] to the start of `picked` for the given indices, and says how many there were.
class Pick : public OpDef {
 public:
  explicit Pick(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT}).AutoContiguous();
    Input("indices").DataType({ge::DT_INT64}).ValueDepend(REQUIRED);
    Input("scale").DataType({ge::DT_FLOAT}).Scalar().To("x");
    Output("picked")
        .DataType({ge::DT_FLOAT})
        .InitValue({ScalarType::FLOAT32, 0.5})
        .OutputShapeDependOnCompute();
    Attr("adds_offset").Bool();
    AICore().AddConfig("ascend910b");
  }
};
OP_ADD(Pick);

}  // namespace ops
