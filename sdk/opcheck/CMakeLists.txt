# The program behind `ksan op`.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(ksan_opcheck STATIC ${sources})
target_link_libraries(ksan_opcheck PUBLIC ksan_opbuild ksan_runtime
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)
# A run spends its time in the compiler and the kernel, so a quick build matters more.
target_compile_options(ksan_opcheck PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(ksan-op main.cpp)
target_link_libraries(ksan-op PRIVATE ksan_opcheck)
