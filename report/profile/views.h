// The forms in which a launch's profile is shown. docs/profile.md describes them.
#pragma once

#include <set>
#include <string>

#include "report/profile/kernel_profile.h"
#include "report/profile/table.h"
#include "report/profile/trace.h"

namespace ksan::profile {

// msOpProf's tables, with a row for each core of each block. What is not modelled is NA.
Table PipeUtilization(const KernelProfile& profile);
Table MemoryUb(const KernelProfile& profile);
Table BasicInformation(const KernelProfile& profile);

// msKPP's tables, summed over the cores.
Table InstructionStatistic(const KernelProfile& profile);
Table PipeStatistic(const KernelProfile& profile);

// The simulator's tables, of one of the chip's cores.
Table CodeTable(const KernelProfile& profile, uint32_t core);
Table InstructionTable(const KernelProfile& profile, uint32_t core);

// Of those of the chip's cores.
Trace TraceOf(const KernelProfile& profile, const std::set<uint32_t>& cores);

std::string Summarize(const KernelProfile& profile);

// Adds the column that ends each of the tables above, and says that its times are estimates.
Table WithNote(Table table, const KernelProfile& profile);

}  // namespace ksan::profile
