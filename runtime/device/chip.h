// The chips that can be modelled.
#pragma once

#include <optional>
#include <string_view>

#include "runtime/abi/host.h"

namespace ksan::runtime {

// How one architecture differs from another, beyond its sizes.
struct ChipRules {
  bool orders_vector_work;  // Vector instructions need no barrier between them.
  bool has_mutexes;         // A vector core's queues then use them, and no flags.
  bool waits_on_one_pipe;   // So may a cross-core wait; and there is cross-core mode 4.
  bool joins_ub_and_cube;  // It copies between UB and L1 or L0C, but not from L1 to GM or GM to L0.
};

std::optional<KsanChip> FindChip(std::string_view soc_version);
std::optional<KsanChip> UsualChipOf(uint32_t arch);
ChipRules RulesOf(const KsanChip& chip);

}  // namespace ksan::runtime
