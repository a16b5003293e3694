// ksan's own messages. They go to stderr, apart from the report.
#pragma once

#include <string_view>

namespace ksan::cli {

enum class LogLevel { kInfo, kWarn, kError };

void SetLogLevel(LogLevel level);

void LogInfo(std::string_view text);
void LogNotice(std::string_view text);
void LogError(std::string_view text);

}  // namespace ksan::cli
