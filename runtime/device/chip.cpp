#include "runtime/device/chip.h"

#include <array>

namespace ksan::runtime {
namespace {

constexpr uint64_t kKiB = 1024;
constexpr uint64_t kGiB = kKiB * kKiB * kKiB;

constexpr KsanChip Dav2201(const char* name, uint32_t cube_cores, uint64_t gm_gib) {
  return {.name = name,
          .arch = 2201,
          .devices = 8,
          .cube_cores = cube_cores,
          .vector_cores = 2 * cube_cores,
          .memory_size = {gm_gib * kGiB, 192 * kKiB, 512 * kKiB, 64 * kKiB, 64 * kKiB, 128 * kKiB,
                          kKiB, 7 * kKiB}};
}

constexpr std::array kChips = {
    Dav2201("Ascend910B1", 24, 64),    Dav2201("Ascend910B2", 24, 64),
    Dav2201("Ascend910B2C", 24, 64),   Dav2201("Ascend910B3", 20, 64),
    Dav2201("Ascend910B4", 20, 32),    Dav2201("Ascend910B4-1", 20, 64),
    Dav2201("Ascend910_9391", 24, 64), Dav2201("Ascend910_9392", 24, 64),
    Dav2201("Ascend910_9381", 24, 64), Dav2201("Ascend910_9382", 24, 64),
    Dav2201("Ascend910_9372", 20, 64), Dav2201("Ascend910_9362", 20, 32),
};

}  // namespace

std::optional<KsanChip> FindChip(std::string_view soc_version) {
  for (const KsanChip& chip : kChips) {
    if (soc_version == chip.name) {
      return chip;
    }
  }
  return std::nullopt;
}

}  // namespace ksan::runtime
