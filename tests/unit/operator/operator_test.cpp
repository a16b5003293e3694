#include "sdk/operator/operator.h"

#include <gmock/gmock.h>

#include "ascendc/host_api/tiling/template_argument.h"
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
#include "sdk/opbuild/tiling_structs.h"
#include "sdk/opbuild/variants.h"
#include "sdk/operator/call.h"
#include "sdk/operator/error.h"
#include "sdk/operator/node.h"
#include "sdk/operator/types.h"
#include "tiling/platform/platform_ascendc.h"

namespace ksan::op {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

ge::graphStatus KeepRows(gert::InferShapeContext* context) {
  const gert::Shape& x = *context->GetInputShape(0);
  *context->GetOutputShape(0) = {x[0], context->GetOptionalInputShape(1) != nullptr ? 2 : 1};
  return x.GetDimNum() == 2 ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

ge::graphStatus TileFromAttributes(gert::TilingContext* context) {
  const gert::ContinuousVectorVector& rows = *context->GetAttrs()->GetListListInt(0);
  const auto& flags = *context->GetAttrs()->GetAttrPointer<gert::TypedContinuousVector<bool>>(1);
  context->SetTilingKey(rows.GetSize() * 100 +
                        static_cast<const int64_t*>(rows.Get(1)->GetData())[1]);
  context->SetBlockDim(flags.GetSize() * 10 + flags.GetData()[0] * 2 + flags.GetData()[1]);
  return ge::GRAPH_SUCCESS;
}

struct Rows : ops::OpDef {
  explicit Rows(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    Input("mask").ParamType(ops::OPTIONAL).DataTypeList({ge::DT_BOOL, ge::DT_UINT8});
    Output("y").Follow("x", ops::FollowType::DTYPE);
    Attr("table").ListListInt({{1}, {2, 3}, {}});
    Attr("flags").ListBool({false, true});
    ops::OpAICoreConfig a3;
    a3.ExtendCfgInfo("opFile.value", "rows_a3").Input("x").DataType({ge::DT_BF16, ge::DT_FLOAT});
    AICore().SetTiling(TileFromAttributes).AddConfig("ascend910b").AddConfig("ascend910_93", a3);
  }
};
OP_ADD(Rows);
IMPL_OP_INFERSHAPE(Rows).InferShape(KeepRows);

struct Ragged : ops::OpDef {
  explicit Ragged(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    Output("y").DataType({ge::DT_FLOAT16, ge::DT_FLOAT, ge::DT_INT8});
  }
};
OP_ADD(Ragged);

BEGIN_TILING_DATA_DEF(Inner)
TILING_DATA_FIELD_DEF_ARR(uint16_t, 3, sizes);
END_TILING_DATA_DEF;
BEGIN_TILING_DATA_DEF(Outer)
TILING_DATA_FIELD_DEF(uint8_t, flag);
TILING_DATA_FIELD_DEF(int32_t, count);
TILING_DATA_FIELD_DEF_STRUCT(Inner, inner);
TILING_DATA_FIELD_DEF(uint8_t, last);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Rows, Outer)

ASCENDC_TPL_ARGS_DECL(Rows, ASCENDC_TPL_BOOL_DECL(A, 0, 1),
                      ASCENDC_TPL_UINT_DECL(B, 4, ASCENDC_TPL_UI_MIX, 1, 3, 5, 20),
                      ASCENDC_TPL_DTYPE_DECL(C, 10, 30));
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(A, 1),
                                     ASCENDC_TPL_UINT_SEL(B, ASCENDC_TPL_UI_LIST, 4, 20),
                                     ASCENDC_TPL_DTYPE_SEL(C, 30)));

class OperatorTest : public testing::Test {
 protected:
  OperatorTest() { call.inputs[0] = {{.type = ge::DT_FLOAT, .shape = Dims{5, 7}}}; }

  const Operator op = FindOperator(ThisRegistry(), "Rows");
  Call call = NewCall(op);
};

TEST_F(OperatorTest, FreeTypesGoWithEveryColumn) {
  ASSERT_EQ(op.combinations.size(), 4);
  EXPECT_THAT(op.combinations[1].types, ElementsAre(ge::DT_FLOAT16, ge::DT_UINT8, ge::DT_FLOAT16));
  EXPECT_THAT(op.combinations[2].types, ElementsAre(ge::DT_FLOAT, ge::DT_BOOL, ge::DT_FLOAT));
  EXPECT_THAT([] { FindOperator(ThisRegistry(), "Ragged"); },
              ThrowsMessage<Error>(HasSubstr("y lists 3 types or formats, where others list 2")));
}

TEST_F(OperatorTest, AConfigurationHoldsForItsFamily) {
  const Operator a3 = FindOperator(ThisRegistry(), "Rows", "Ascend910_9382");
  EXPECT_EQ(op.kernel_file, "rows");
  EXPECT_EQ(a3.kernel_file, "rows_a3");
  EXPECT_EQ(a3.combinations[0].types[2], ge::DT_BF16);
}

TEST_F(OperatorTest, OutputsAreInferred) {
  InferOutputs(op, call);
  EXPECT_EQ(call.outputs[0][0].type, ge::DT_FLOAT);
  EXPECT_EQ(call.outputs[0][0].shape, (Dims{5, 1}));
  call.outputs[0] = Argument(1);
  call.inputs[1] = {{.type = ge::DT_UINT8, .shape = Dims{5}}};
  InferOutputs(op, call);
  EXPECT_EQ(call.outputs[0][0].shape, (Dims{5, 2}));
  EXPECT_EQ(MatchCombination(op, call), 3);
}

TEST_F(OperatorTest, AnAbsentInputKeepsItsPlace) {
  Node node = MakeNode(op, call);
  const gert::InferShapeContext context(node);
  EXPECT_EQ(context.GetComputeNodeInputNum(), 2);
  EXPECT_EQ(context.GetInputShape(1), nullptr);
  EXPECT_EQ(context.GetOptionalInputDesc(1), nullptr);
  EXPECT_EQ(context.GetInputDesc(1)->GetDataType(), ge::DT_BOOL);
}

TEST_F(OperatorTest, InferenceMayRejectAShape) {
  call.inputs[0][0].shape = Dims{5};
  EXPECT_THAT([&] { InferOutputs(op, call); }, ThrowsMessage<Error>(HasSubstr("shape inference")));
}

TEST_F(OperatorTest, EmptyOutputsLeaveNoWork) {
  call.inputs[0][0].shape = Dims{0, 7};
  InferOutputs(op, call);
  EXPECT_FALSE(HasWork(op, call));
}

TEST_F(OperatorTest, TilingReadsListAttributes) {
  const Tiling tiling = RunTiling(op, call);
  EXPECT_EQ(tiling.key, 303);
  EXPECT_EQ(tiling.blocks, 21);
}

TEST_F(OperatorTest, TilingDataIsLaidOutLikeTheKernelsStruct) {
  const uint16_t sizes[] = {3, 4, 0x605};
  uint8_t saved[24] = {};
  alignas(8) uint8_t direct[24] = {};
  Outer original;
  Outer in_place(direct);
  for (Outer* tiling : {&original, &in_place}) {
    tiling->set_flag(1);
    tiling->set_count(2);
    tiling->inner.set_sizes(sizes);
    tiling->set_last(7);
  }
  const Outer copy = original;
  original.inner.get_sizes()[0] = 9;
  ASSERT_EQ(copy.GetDataSize(), sizeof saved);
  copy.SaveToBuffer(saved, sizeof saved);
  EXPECT_THAT(saved,
              ElementsAre(1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 4, 0, 5, 6, 0, 0, 7, 0, 0, 0, 0, 0, 0, 0));
  EXPECT_THAT(direct, testing::ElementsAreArray(saved));
  EXPECT_THAT(WriteTilingStructs(op).definitions, HasSubstr("uint16_t sizes[3]"));
}

TEST_F(OperatorTest, TemplateKeysHoldPlacesOfNumbersAndOtherValuesThemselves) {
  EXPECT_EQ(GET_TPL_TILING_KEY(true, 4, 30), 1 | 1 << 1 | 30 << 5);
  EXPECT_EQ(GET_TPL_TILING_KEY(1, 20, 30), 1 | 3 << 1 | 30 << 5);
  EXPECT_EQ(GET_TPL_TILING_KEY(1, 3, 30), INVALID_TILING_KEY);
  EXPECT_EQ(GET_TPL_TILING_KEY(1, 4), INVALID_TILING_KEY);
}

TEST_F(OperatorTest, AScanFindsKeysOutsideLiterals) {
  const std::vector<Variant> variants = ListVariants(op, 0, R"cc(
    printf("TILING_KEY_IS(5) \" TILING_KEY_IS(6)", '"', 1'000);
    REGISTER_TILING_DEFAULT(a::Tiling<1, 2>);
    KERNEL_TASK_TYPE(16, KERNEL_TYPE_MIX_AIV_1_0);
    if (TILING_KEY_IS((0x10UL)) || MY_TILING_KEY_IS(3) || TILING_KEY_LIST(2, 16)) {
    }
  )cc");
  ASSERT_EQ(variants.size(), 2);
  EXPECT_EQ(variants[0].key, 2);
  EXPECT_EQ(variants[0].kernel_type, "");
  EXPECT_EQ(variants[0].tiling_struct, "a::Tiling<1, 2>");
  EXPECT_EQ(FindVariant(op, variants, 16).kernel_type, "KERNEL_TYPE_MIX_AIV_1_0");
  EXPECT_THAT([&] { ListVariants(op, 0, "TILING_KEY_IS(kName)"); },
              ThrowsMessage<Error>(HasSubstr("is given 'kName'")));
}

TEST(Names, SnakeCaseFollowsTheVendorsRule) {
  EXPECT_EQ(SnakeCase("AbcDef"), "abc_def");
  EXPECT_EQ(SnakeCase("AbcAAc"), "abc_a_ac");
  EXPECT_EQ(SnakeCase("Abc2DEF"), "abc2_def");
  EXPECT_EQ(SnakeCase("ABC2dEF"), "abc2d_ef");
}

TEST(Numbers, ScalarsAreConverted) {
  EXPECT_THAT(EncodeNumber(-2, ge::DT_FLOAT16), ElementsAre(std::byte{0}, std::byte{0xc0}));
  EXPECT_THAT(EncodeNumber(1.01171875, ge::DT_BF16), ElementsAre(std::byte{0x82}, std::byte{0x3f}));
  EXPECT_EQ(ge::GetSizeInBytes(5, ge::DT_INT4), 3);
}

TEST(Platform, KeepsBackWhatTheLibraryAndTheUserReserve) {
  platform_ascendc::PlatformAscendC chip(nullptr);
  uint64_t size = 0;
  chip.ReserveLocalMemory(platform_ascendc::ReservedSize::RESERVED_SIZE_16K);
  chip.GetCoreMemSize(platform_ascendc::CoreMemType::UB, size);
  EXPECT_EQ(size, (192 - 16) * 1024 - 256);
  EXPECT_EQ(chip.CalcTschNumBlocks(5, 24, 48), 3);
}

}  // namespace
}  // namespace ksan::op
