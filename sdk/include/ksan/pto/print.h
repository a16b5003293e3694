// TPRINT, which is dump_data under PTO's name. Unlike the chip's, it is no barrier.
#pragma once

#include "ksan/dump_data.h"
#include "ksan/pto/types.h"

namespace ksan::tiles {

template <pto::PrintFormat... kFormat, typename Data, typename Options>
AICORE inline void Print(const Data& data, Options options) {
  ((options.values.width = kFormat == pto::PrintFormat::Width10_Precision6 ? 10 : 8,
    options.values.precision = kFormat == pto::PrintFormat::Width8_Precision4   ? 4
                               : kFormat == pto::PrintFormat::Width8_Precision2 ? 2
                                                                                : 6),
   ...);
  dump_data(data, options);
}

}  // namespace ksan::tiles

namespace pto {

template <PrintFormat... kFormat, typename Data>
PTO_INST void TPRINT(Data& src) {
  ksan::tiles::Print<kFormat...>(src, ksan::Dump());
}

// The chip needs `tmp` for a Mat tile too, which the model does not.
template <PrintFormat... kFormat, typename Data, typename Workspace>
PTO_INST void TPRINT(Data& src, Workspace& tmp) {
  if constexpr (Data::Loc == TileType::Acc) {
    ksan::tiles::Print<kFormat...>(src, ksan::Dump().workspace(tmp));
  } else {
    TPRINT<kFormat...>(src);
  }
}

}  // namespace pto
