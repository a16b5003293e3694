// CMake's regular expressions, which have no counts, classes or back-references.
#pragma once

#include <optional>
#include <string>

namespace ksan::opcheck {

// Whether a part of the text matches. None if the pattern is malformed, or either is too long.
std::optional<bool> CmakeRegexFinds(const std::string& pattern, const std::string& text);

}  // namespace ksan::opcheck
