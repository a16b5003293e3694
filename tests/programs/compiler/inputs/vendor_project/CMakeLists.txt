cmake_minimum_required(VERSION 3.16)
find_package(ASC REQUIRED)
project(vendor_project LANGUAGES ASC CXX)

add_executable(demo main.cpp side.asc)
target_link_libraries(demo PRIVATE tiling_api)
