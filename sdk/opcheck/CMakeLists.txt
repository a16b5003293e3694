# The program behind `ksan op`.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ksan-op ${sources})
target_link_libraries(ksan-op PRIVATE ksan_opbuild ksan_runtime CLI11::CLI11
  nlohmann_json::nlohmann_json Threads::Threads)
