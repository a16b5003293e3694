cmake_minimum_required(VERSION 3.19)
find_package(ASC REQUIRED)
project(user LANGUAGES NONE)
enable_testing()
include(KsanCTest)

add_subdirectory(checked)
add_subdirectory(plain)
