# The program behind tests/programs/cli. It needs inlining and line tables in every build type.
add_executable(sender ${PROJECT_SOURCE_DIR}/tests/programs/cli/inputs/sender.cpp)
target_link_libraries(sender PRIVATE ksan_findings)
target_compile_options(sender PRIVATE -O0 -g)
set_target_properties(sender PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
# A compiler cache may return an object whose line tables name another checkout.
set_target_properties(sender PROPERTIES CXX_COMPILER_LAUNCHER "")
