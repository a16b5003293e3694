// What tiling code can ask about the chip.
#pragma once

#include <mutex>

#include "platform/platform_infos_def.h"
#include "platform/soc_spec.h"

namespace platform_ascendc {

enum class CoreMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT, RESERVED };
enum class ReservedSize { RESERVED_SIZE_8K, RESERVED_SIZE_16K, RESERVED_SIZE_32K };

enum class SocVersion {
  ASCEND910,
  ASCEND910B,  // Atlas A2 and A3.
  ASCEND310P,
  ASCEND310B,
  ASCEND950,
  ASCEND910_55,
  ASCEND910_95 = ASCEND950,
  AS31XM1,
  ASCEND031,
  ASCEND035,
  ASCEND310,
  ASCEND610,
  ASCEND610Lite,
  ASCEND910_93,
  BS9SX1A,
  BS9SX2A,
  HI3796CV300CS,
  HI3796CV300ES,
  MC61AM21A,
  MC62,
  SD3403,
  KIRINX90,
  KIRIN9030,
  MC32DM11A,
  ASCEND350,
  RESERVED_VERSION = 99999
};

class KSAN_OPERATOR_API PlatformAscendC {
 public:
  explicit PlatformAscendC(const fe::PlatFormInfos* /*platformInfo*/) {}

  uint32_t GetCoreNum() const { return GetCoreNumAiv(); }
  uint32_t GetCoreNumAic() const;
  uint32_t GetCoreNumAiv() const;
  uint32_t GetCoreNumVector() const { return 0; }
  SocVersion GetSocVersion() const {
    return GetCurNpuArch() == NpuArch::DAV_3510 ? SocVersion::ASCEND950 : SocVersion::ASCEND910B;
  }
  NpuArch GetCurNpuArch() const;
  uint32_t GetVecRegLen() const;  // 0 on a chip without vector registers.

  void GetCoreMemSize(const CoreMemType& memType, uint64_t& size) const;
  void GetCoreMemBw(const CoreMemType& memType, uint64_t& bwSize) const;
  void ReserveLocalMemory(ReservedSize size) { reserved_ = 8192U << static_cast<int>(size); }

  uint32_t GetLibApiWorkSpaceSize() const { return 16U << 20; }
  uint32_t GetResCubeGroupWorkSpaceSize() const { return 1U << 20; }
  uint32_t GetResGroupBarrierWorkSpaceSize() const { return 1U << 20; }

  uint32_t CalcTschNumBlocks(uint32_t sliceNum, uint32_t aicCoreNum, uint32_t aivCoreNum) const;
  uint32_t CalcTschBlockDim(uint32_t sliceNum, uint32_t aicCoreNum, uint32_t aivCoreNum) const {
    return CalcTschNumBlocks(sliceNum, aicCoreNum, aivCoreNum);
  }

 private:
  uint32_t reserved_ = 0;
};

class KSAN_OPERATOR_API PlatformAscendCManager {
 public:
  static PlatformAscendC* GetInstance();
  // The answers are those of the chip that ksan runs. Another family is reported as unsupported.
  static PlatformAscendC* GetInstance(const char* customSocVersion);

 private:
  // What the inline functions of the vendor's header use.
  static PlatformAscendC* PlatformAscendCManagerInit(const char* customSocVersion);
  static PlatformAscendC* platformInfo;
  static std::mutex platformInitMtx;
};

}  // namespace platform_ascendc
