// The scalar unit's cache of GM.
#pragma once

#include "ksan/ascendc/tensor.h"

namespace AscendC {

enum class CacheLine : uint64_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst : uint64_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

template <typename T, CacheLine entireType, DcciDst dcciDst = DcciDst::CACHELINE_OUT>
__aicore__ inline void DataCacheCleanAndInvalid(const GlobalTensor<T>& dst) {
  dcci(ksan::Gm(dst), static_cast<uint64_t>(entireType), static_cast<uint64_t>(dcciDst));
}

// Scalar accesses to UB are not cached in the model, so only a flush of everything has work to do.
template <typename T, CacheLine entireType, DcciDst dcciDst>
__aicore__ inline void DataCacheCleanAndInvalid(const LocalTensor<T>& dst) {
  if constexpr (entireType == CacheLine::ENTIRE_DATA_CACHE) {
    dcci(ksan::Ub(dst), ENTIRE_DATA_CACHE, static_cast<uint64_t>(dcciDst));
  }
}

template <typename T>
__aicore__ inline void DataCachePreload(const GlobalTensor<uint64_t>& src, T cacheOffset) {
  dc_preload(ksan::Gm(src), cacheOffset);
}

__aicore__ inline void ICachePreLoad(int64_t preFetchLen) { icache_preload(preFetchLen); }

template <typename T>
__aicore__ inline T ReadGmByPassDCache(__gm__ T* addr) {
  static_assert(std::is_integral_v<T>, "ReadGmByPassDCache takes integer types");
  return static_cast<T>(ld_dev(addr, 0));
}

template <typename T>
__aicore__ inline void WriteGmByPassDCache(__gm__ T* addr, T value) {
  static_assert(std::is_integral_v<T>, "WriteGmByPassDCache takes integer types");
  st_dev(value, addr, 0);
}

}  // namespace AscendC
