// The example's tiling data as CANN 8 projects define it, in op_host/.
#pragma once

#include "exe_graph/runtime/tiling_context.h"
#include "register/tilingdata_base.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(ScaledAddTiling)
TILING_DATA_FIELD_DEF(uint16_t, tile);
TILING_DATA_FIELD_DEF(uint64_t, length);
TILING_DATA_FIELD_DEF(float, alpha);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(ScaledAdd, ScaledAddTiling)

inline void Save(gert::TilingContext* context, uint32_t length, uint32_t tile, float alpha) {
  ScaledAddTiling tiling;
  tiling.set_length(length);
  tiling.set_tile(tile);
  tiling.set_alpha(alpha);
  gert::TilingData* raw = context->GetRawTilingData();
  tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
  raw->SetDataSize(tiling.GetDataSize());
}

}  // namespace optiling
