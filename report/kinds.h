// The table of finding kinds.
#pragma once

#include <span>
#include <string_view>

#include "report/finding.h"

namespace ksan::report {

struct KindInfo {
  Kind kind;
  std::string_view name;  // Unique, which an id need not be.
  std::string_view id;
  std::string_view tool;  // "any" for what every tool reports.
  // With the fields {direction}, {size}, {space}, {subject}, {side} and {flag}.
  std::string_view heading;
  std::string_view description;
};

// In the order of Kind.
std::span<const KindInfo> AllKinds();

const KindInfo& Info(Kind kind);

// Whether its two sites are accesses that nothing keeps apart.
bool IsConflict(Kind kind);

// A deadlock that only the time limit has shown. Its subject names the limit.
bool IsTimeout(const Finding& finding);

// "ERROR", "WARNING" or "UNSUPPORTED".
std::string_view Label(Level level);

// Heading without its level.
std::string Title(const Finding& finding);

}  // namespace ksan::report
