#pragma once

#include "ascendc/host_api/tiling/template_argument.h"

struct PickTiling {
  int64_t first_index;
  uint32_t count;
};

ASCENDC_TPL_ARGS_DECL(Pick,
                      ASCENDC_TPL_DATATYPE_DECL(T, C_DT_FLOAT16, C_DT_FLOAT, ASCENDC_TPL_INPUT(0)),
                      ASCENDC_TPL_UINT_DECL(OFFSETS, ASCENDC_TPL_4_BW, ASCENDC_TPL_UI_MIX, 1, 0, 2,
                                            5), );
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_DATATYPE_SEL(T, C_DT_FLOAT16, C_DT_FLOAT),
                                     ASCENDC_TPL_UINT_SEL(OFFSETS, ASCENDC_TPL_UI_LIST, 0, 5),
                                     ASCENDC_TPL_KERNEL_TYPE_SEL(ASCENDC_TPL_AIV_ONLY)), );
