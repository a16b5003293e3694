#include "cli/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <memory>

#include "report/names.h"

namespace ksan::cli {
namespace {

spdlog::logger& Logger() {
  static spdlog::logger logger = [] {
    spdlog::logger made("ksan", std::make_shared<spdlog::sinks::stderr_sink_st>());
    made.set_pattern("[%n] %v");
    return made;
  }();
  return logger;
}

}  // namespace

void SetLogLevel(LogLevel level) {
  constexpr spdlog::level::level_enum kLevels[] = {spdlog::level::info, spdlog::level::warn,
                                                   spdlog::level::err};
  Logger().set_level(kLevels[static_cast<size_t>(level)]);
}

void LogInfo(std::string_view text) { Logger().info("INFO: {}", report::Printable(text)); }

void LogNotice(std::string_view text) { Logger().warn("NOTICE: {}", report::Printable(text)); }

void LogError(std::string_view text) { Logger().error("ERROR: {}", report::Printable(text)); }

}  // namespace ksan::cli
