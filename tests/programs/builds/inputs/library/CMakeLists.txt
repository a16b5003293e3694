cmake_minimum_required(VERSION 3.16)
project(library LANGUAGES CXX)
include(${TOOLKIT}/compiler/tikcpp/ascendc_kernel_cmake/ascendc.cmake)

ascendc_library(kernels STATIC kernels.cpp)
ascendc_compile_definitions(kernels PRIVATE -DHAVE_WORKSPACE HAVE_TILING)
ascendc_include_directories(kernels PRIVATE headers)
ascendc_compile_options(kernels PRIVATE -sanitizer -mllvm -cce-aicore-stack-size=0x8000
  -mllvm -cce-aicore-addr-transform -forward-options-to-host-compiler -DON_HOST=1)
target_compile_definitions(kernels PRIVATE SCALE=2)

add_executable(main main.cpp)
target_include_directories(main PRIVATE headers ${SUPPORT})
target_link_libraries(main PRIVATE kernels ascendcl)
