// Communication between devices, whose every use is refused when it is compiled.
#pragma once

#include "ksan/intrinsics/types.h"

#define KSAN_COMMUNICATION KSAN_NOT_MODELLED("communication between devices (HCCL)")

struct KSAN_COMMUNICATION Mc2InitTiling{};
struct KSAN_COMMUNICATION Mc2CcTiling{};

namespace AscendC {

enum HcclServerType { HCCL_SERVER_TYPE_AICPU };
constexpr uint32_t HCCL_GROUP_ID_0 = 0;
KSAN_COMMUNICATION constexpr uint32_t HCCL_MAX_RANK_NUM = 32;
struct KSAN_COMMUNICATION IbVerbsData{};

template <HcclServerType serverType = HCCL_SERVER_TYPE_AICPU, const auto&... config>
class Hccl {
  static_assert(ksan::kNever<decltype(config)...>,
                "ksan does not model communication between devices (Hccl)");
};

template <uint32_t index>
KSAN_COMMUNICATION __aicore__ GM_ADDR GetHcclContext();
template <uint32_t index>
KSAN_COMMUNICATION __aicore__ void SetHcclContext(GM_ADDR context);

}  // namespace AscendC

#undef KSAN_COMMUNICATION
