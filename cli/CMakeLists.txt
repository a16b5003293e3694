add_executable(ksan
  flags.cpp log.cpp main.cpp outputs.cpp parser.cpp program.cpp
  report_command.cpp run_command.cpp server.cpp)
target_link_libraries(ksan PRIVATE ksan_report CLI11::CLI11 spdlog::spdlog)
