cmake_minimum_required(VERSION 3.16)
find_package(ASC REQUIRED)
project(sample LANGUAGES ASC)

add_compile_options(-dc)
add_library(kernels STATIC ../project/kernel.asc ../project/compute.asc)
set_source_files_properties(../project/main.cpp PROPERTIES LANGUAGE ASC)
add_executable(demo ../project/main.cpp)
target_link_libraries(demo PRIVATE kernels)
