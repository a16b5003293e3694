cmake_minimum_required(VERSION 3.16)
set(CMAKE_ASC_ARCHITECTURES "dav-2201" CACHE STRING "The chip")
find_package(ASC REQUIRED)
project(sample LANGUAGES ASC CXX)

add_library(static_kernels STATIC kernel.asc compute.asc)
add_library(shared_kernels SHARED kernel.asc compute.asc)
target_compile_options(static_kernels PRIVATE $<$<COMPILE_LANGUAGE:ASC>:-dc>)
target_compile_options(shared_kernels PRIVATE $<$<COMPILE_LANGUAGE:ASC>:-dc>)

add_executable(linked_by_asc main.cpp)
target_link_libraries(linked_by_asc PRIVATE shared_kernels tiling_api register platform m dl)
set_target_properties(linked_by_asc PROPERTIES LINKER_LANGUAGE ASC)

add_executable(linked_by_cxx main.cpp)
target_link_libraries(linked_by_cxx PRIVATE static_kernels runtime)
set_target_properties(linked_by_cxx PROPERTIES LINKER_LANGUAGE CXX)
