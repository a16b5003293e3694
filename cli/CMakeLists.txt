file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ksan ${sources})
target_include_directories(ksan SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(ksan PRIVATE ksan_profile ksan_report CLI11::CLI11 LLVM spdlog::spdlog)

ksan_stage(ksan_gdb_extension ${CMAKE_CURRENT_SOURCE_DIR}/gdb lib/gdb)
