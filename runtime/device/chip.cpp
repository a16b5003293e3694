#include "runtime/device/chip.h"

#include <array>

#include "report/check_options.h"

namespace ksan::runtime {
namespace {

constexpr uint64_t kKiB = 1024;
constexpr uint64_t kGiB = kKiB * kKiB * kKiB;

constexpr KsanChip Dav2201(const char* name, uint32_t cube_cores, uint64_t gm_gib,
                           uint64_t l2_mib) {
  return {.name = name,
          .arch = 2201,
          .devices = 8,
          .cube_cores = cube_cores,
          .vector_cores = 2 * cube_cores,
          .memory_size = {gm_gib * kGiB, 192 * kKiB, 512 * kKiB, 64 * kKiB, 64 * kKiB, 128 * kKiB,
                          kKiB, 7 * kKiB},
          .l2_size = l2_mib * kKiB * kKiB};
}

constexpr KsanChip Dav3510(const char* name, uint32_t cube_cores, uint64_t gm_gib,
                           uint64_t l2_mib) {
  KsanChip chip = Dav2201(name, cube_cores, gm_gib, l2_mib);
  chip.arch = 3510;
  chip.memory_size[KSAN_UB] = chip.memory_size[KSAN_L0C] = 256 * kKiB;
  chip.memory_size[KSAN_BT] = 4 * kKiB;
  chip.memory_size[KSAN_FB] = 16 * kKiB;
  return chip;
}

constexpr std::array kChips = {
    Dav2201("Ascend910B1", 24, 64, 192),        Dav2201("Ascend910B2", 24, 64, 192),
    Dav2201("Ascend910B2C", 24, 64, 192),       Dav2201("Ascend910B3", 20, 64, 192),
    Dav2201("Ascend910B4", 20, 32, 96),         Dav2201("Ascend910B4-1", 20, 64, 168),
    Dav2201("Ascend910_9391", 24, 64, 192),     Dav2201("Ascend910_9392", 24, 64, 192),
    Dav2201("Ascend910_9381", 24, 64, 192),     Dav2201("Ascend910_9382", 24, 64, 192),
    Dav2201("Ascend910_9372", 20, 64, 192),     Dav2201("Ascend910_9362", 20, 64, 168),
    Dav2201("Ascend910_9363", 20, 32, 168),     Dav3510("Ascend950DT_950x", 8, 24, 32),
    Dav3510("Ascend950DT_950y", 8, 16, 32),     Dav3510("Ascend950PR_950z", 4, 24, 16),
    Dav3510("Ascend950DT_9571", 28, 144, 128),  Dav3510("Ascend950DT_9572", 28, 96, 128),
    Dav3510("Ascend950DT_9573", 28, 126, 112),  Dav3510("Ascend950DT_9574", 28, 84, 112),
    Dav3510("Ascend950DT_9575", 28, 96, 128),   Dav3510("Ascend950DT_9576", 28, 64, 128),
    Dav3510("Ascend950DT_9577", 28, 84, 112),   Dav3510("Ascend950DT_9578", 28, 56, 112),
    Dav3510("Ascend950PR_9579", 28, 128, 128),  Dav3510("Ascend950PR_957b", 28, 112, 112),
    Dav3510("Ascend950PR_957bx", 28, 112, 112), Dav3510("Ascend950PR_957c", 28, 84, 112),
    Dav3510("Ascend950PR_957d", 28, 96, 96),    Dav3510("Ascend950DT_9581", 32, 144, 128),
    Dav3510("Ascend950DT_9581x", 32, 144, 128), Dav3510("Ascend950DT_9582", 32, 96, 128),
    Dav3510("Ascend950DT_9582x", 32, 96, 128),  Dav3510("Ascend950DT_9583", 32, 126, 112),
    Dav3510("Ascend950DT_9584", 32, 84, 112),   Dav3510("Ascend950DT_9585", 32, 96, 128),
    Dav3510("Ascend950DT_9586", 32, 64, 128),   Dav3510("Ascend950DT_9587", 32, 84, 112),
    Dav3510("Ascend950DT_9588", 32, 56, 112),   Dav3510("Ascend950PR_9589", 32, 128, 128),
    Dav3510("Ascend950PR_958b", 32, 112, 112),  Dav3510("Ascend950DT_9591", 36, 144, 128),
    Dav3510("Ascend950DT_9592", 36, 96, 128),   Dav3510("Ascend950DT_9595", 36, 96, 128),
    Dav3510("Ascend950DT_9596", 36, 64, 128),   Dav3510("Ascend950PR_9599", 36, 128, 128),
    Dav3510("Ascend950DT_95A1", 36, 144, 128),  Dav3510("Ascend950DT_95A2", 36, 96, 128),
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

std::optional<KsanChip> UsualChipOf(uint32_t arch) {
  return FindChip(arch == 2201 ? report::kDefaultChip : arch == 3510 ? "Ascend950PR_9589" : "");
}

ChipRules RulesOf(const KsanChip& chip) {
  const bool is_950 = chip.arch == 3510;
  return {.orders_vector_work = is_950,
          .has_mutexes = is_950,
          .waits_on_one_pipe = is_950,
          .joins_ub_and_cube = is_950};
}

}  // namespace ksan::runtime
