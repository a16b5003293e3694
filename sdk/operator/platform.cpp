// What tiling code learns about the chip.
#include <fmt/core.h>

#include <bit>
#include <string_view>
#include <tuple>

#include "runtime/abi/host.h"
#include "sdk/operator/operator.h"
#include "tiling/platform/platform_ascendc.h"

namespace {

using platform_ascendc::CoreMemType;

// The library keeps the end of UB and of L1 for messages between cores.
constexpr uint64_t kMessageBytes = 256;

constexpr uint64_t kLargestReserve = 32 << 10;
// The 950's compiler keeps the end of UB for itself.
constexpr uint64_t kCompilerBytes = 8 << 10;

bool Is950() { return ksan_chip()->arch == static_cast<uint32_t>(NpuArch::DAV_3510); }

uint64_t MemorySize(CoreMemType type) {
  constexpr std::pair<CoreMemType, KsanSpace> kSpaces[] = {
      {CoreMemType::L0_A, KSAN_L0A}, {CoreMemType::L0_B, KSAN_L0B}, {CoreMemType::L0_C, KSAN_L0C},
      {CoreMemType::L1, KSAN_L1},    {CoreMemType::UB, KSAN_UB},    {CoreMemType::HBM, KSAN_GM},
      {CoreMemType::FB, KSAN_FB},    {CoreMemType::BT, KSAN_BT}};
  for (const auto& [known, space] : kSpaces) {
    if (known == type) {
      return ksan_chip()->memory_size[space] - (space == KSAN_UB && Is950() ? kCompilerBytes : 0);
    }
  }
  return type == CoreMemType::L2 ? ksan_chip()->l2_size : 0;
}

}  // namespace

namespace fe {

uint32_t PlatFormInfos::GetCoreNum() const { return ksan_chip()->vector_cores; }

uint32_t PlatFormInfos::CoresOfType(const char* type) {
  return std::string_view(type) == "VectorCore" ? ksan_chip()->vector_cores
                                                : ksan_chip()->cube_cores;
}

void PlatFormInfos::GetLocalMemSize(const LocalMemType& type, uint64_t& size) const {
  size = type != LocalMemType::RESERVED ? MemorySize(static_cast<CoreMemType>(type)) : 0;
}

bool PlatFormInfos::ReadEntry(const char* label, const char* key, char* text) {
  const KsanChip& chip = *ksan_chip();
  const auto size = [](CoreMemType type) { return std::to_string(MemorySize(type)); };
  const bool is_a2 = ksan::op::FamilyOf(chip.name) == "ascend910b";
  const std::pair<std::string_view, std::string> entries[] = {
      {"version.SoC_version", chip.name},
      {"version.Short_SoC_version", Is950() ? "Ascend950"
                                    : is_a2 ? "Ascend910B"
                                            : "Ascend910_93"},
      {"version.NpuArch", std::to_string(chip.arch)},
      {"SoCInfo.ai_core_cnt", std::to_string(chip.cube_cores)},
      {"SoCInfo.cube_core_cnt", std::to_string(chip.cube_cores)},
      {"SoCInfo.vector_core_cnt", std::to_string(chip.vector_cores)},
      {"SoCInfo.l2_size", size(CoreMemType::L2)},
      {"AICoreSpec.ub_size", size(CoreMemType::UB)},
      {"AICoreSpec.l1_size", size(CoreMemType::L1)},
      {"AICoreSpec.ubblock_size", "32"}};
  const std::string wanted = fmt::format("{}.{}", label, key);
  for (const auto& [name, value] : entries) {
    if (name == wanted) {
      value.copy(text, kLongestEntry - 1);
      return true;
    }
  }
  ksan_host_unsupported(("the platform entry " + wanted).c_str());
  return false;
}

}  // namespace fe

namespace platform_ascendc {

uint32_t PlatformAscendC::GetCoreNumAic() const { return ksan_chip()->cube_cores; }
uint32_t PlatformAscendC::GetCoreNumAiv() const { return ksan_chip()->vector_cores; }
uint32_t PlatformAscendC::GetVecRegLen() const { return Is950() ? 256 : 0; }
NpuArch PlatformAscendC::GetCurNpuArch() const { return static_cast<NpuArch>(ksan_chip()->arch); }

void PlatformAscendC::GetCoreMemSize(const CoreMemType& memType, uint64_t& size) const {
  size = MemorySize(memType);
  size -=
      (memType == CoreMemType::UB || memType == CoreMemType::L1) && !Is950() ? kMessageBytes : 0;
  // An object that the vendor's header made holds a pointer here, until something is reserved.
  const bool has_reserved = std::has_single_bit(reserved_) && reserved_ <= kLargestReserve;
  size -= memType == CoreMemType::UB && has_reserved ? reserved_ : 0;
}

void PlatformAscendC::GetCoreMemBw(const CoreMemType& /*memType*/, uint64_t& bwSize) const {
  ksan_host_unsupported("PlatformAscendC::GetCoreMemBw");
  bwSize = 0;
}

uint32_t PlatformAscendC::CalcTschNumBlocks(uint32_t sliceNum, uint32_t aicCoreNum,
                                            uint32_t aivCoreNum) const {
  if (aicCoreNum == 0 || aivCoreNum < aicCoreNum) {
    return sliceNum;
  }
  const uint32_t slices_per_block = aivCoreNum / aicCoreNum;
  const uint32_t blocks = (sliceNum + slices_per_block - 1) / slices_per_block;
  // A mixed kernel cannot have more blocks than there are cube cores.
  return slices_per_block == 2 && blocks > aicCoreNum ? 0 : blocks;
}

// The vendor's header declares these without bodies.
[[gnu::used]] const auto kExported = std::make_tuple(
    &PlatformAscendC::GetCoreNum, &PlatformAscendC::GetCoreNumVector,
    &PlatformAscendC::GetSocVersion, &PlatformAscendC::ReserveLocalMemory,
    &PlatformAscendC::GetLibApiWorkSpaceSize, &PlatformAscendC::GetResCubeGroupWorkSpaceSize,
    &PlatformAscendC::GetResGroupBarrierWorkSpaceSize, &PlatformAscendC::CalcTschBlockDim);

PlatformAscendC* PlatformAscendCManager::platformInfo = nullptr;
std::mutex PlatformAscendCManager::platformInitMtx;

PlatformAscendC* PlatformAscendCManager::GetInstance() { return GetInstance(nullptr); }

PlatformAscendC* PlatformAscendCManager::GetInstance(const char* customSocVersion) {
  const std::scoped_lock lock(platformInitMtx);
  return PlatformAscendCManagerInit(customSocVersion);
}

PlatformAscendC* PlatformAscendCManager::PlatformAscendCManagerInit(const char* customSocVersion) {
  static PlatformAscendC instance(nullptr);
  platformInfo = &instance;
  if (customSocVersion != nullptr &&
      (Is950() ? !std::string_view(customSocVersion).starts_with("Ascend950")
               : ksan::op::FamilyOf(customSocVersion).empty())) {
    ksan_host_unsupported(fmt::format("tiling for the chip {}", customSocVersion).c_str());
  }
  return platformInfo;
}

}  // namespace platform_ascendc
