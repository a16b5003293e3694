# The runtime's own objects, so that the code under test is the code that ships.
add_executable(simd_digests digests.cpp
  $<FILTER:$<TARGET_OBJECTS:ksan_runtime>,INCLUDE,/numeric/>)
add_dependencies(simd_digests ksan_runtime)
target_link_libraries(simd_digests PRIVATE fmt::fmt)
target_compile_options(simd_digests PRIVATE -O1)
set_target_properties(simd_digests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME HostSimd.EveryPathGivesThePortableResults
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare_paths $<TARGET_FILE:simd_digests>)
