// How an operator's host code explains an error to its caller. Here the text goes to stderr.
#pragma once

#include <cstdio>
#include <vector>

namespace ksan {

inline void ReportPredefinedError(const char* code, const std::vector<const char*>& keys = {},
                                  const std::vector<const char*>& values = {}) {
  std::fprintf(stderr, "%s:", code);
  for (size_t i = 0; i < keys.size() && i < values.size(); ++i) {
    std::fprintf(stderr, " %s=%s", keys[i], values[i]);
  }
  std::fputc('\n', stderr);
}

}  // namespace ksan

#define REPORT_INNER_ERR_MSG(code, ...) \
  (std::fprintf(stderr, "%s: ", code), std::fprintf(stderr, __VA_ARGS__), std::fputc('\n', stderr))

#define REPORT_PREDEFINED_ERR_MSG(...) ksan::ReportPredefinedError(__VA_ARGS__)
