// TSYNC_CVID, by which the cores of a block agree on the number of their cube core.
#pragma once

#include "pto/pto-inst.hpp"

namespace pto {

constexpr int kCvCommSlotBytes = 512;
constexpr int kCvMaxCores = 25;

template <int kSlotBytes = kCvCommSlotBytes, int kMostCores = kCvMaxCores>
PTO_INST int TSYNC_CVID(int block, __gm__ uint8_t* slots) {
  using namespace ksan::tiles;
  constexpr uint64_t kFlag = 12;
  auto* number = reinterpret_cast<__gm__ int32_t*>(slots + int64_t{block} * kSlotBytes);
  if constexpr (kOnCube) {
    *number = get_coreid() % kMostCores;
    dcci(number, SINGLE_CACHE_LINE);
    Handshake(PIPE_S, PIPE_MTE2);
    SignalCores(PIPE_MTE2, CoreGroup::kOneBlock, kFlag);
  } else {
    wait_flag_dev(kFlag);
    dcci(number, SINGLE_CACHE_LINE);
  }
  return *number;
}

}  // namespace pto
