// Tells the user what an operator takes, and what is run.
#pragma once

#include "sdk/opcheck/plan.h"
#include "sdk/opcheck/project.h"

namespace ksan::opcheck {

// A line for each parameter.
std::string Signature(const op::Operator& op);

// As op::MatchCombination, with a refusal that names dtypes as the flags do.
size_t MatchTypes(const op::Operator& op, const op::Call& call);

void SayProject(const Project& project, const std::string& chip);
void SayPlan(const op::Operator& op, const Plan& plan, uint32_t seed);

}  // namespace ksan::opcheck
