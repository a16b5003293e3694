cmake_minimum_required(VERSION 3.25)
project(ksan VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Memory and race sanitizer for Ascend C and PTO kernels")

option(KSAN_BUILD_TESTS "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers)
include_directories(${PROJECT_SOURCE_DIR})

find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19/lib/cmake/llvm)
find_package(Boost REQUIRED COMPONENTS context)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)

include(cmake/Stage.cmake)

add_subdirectory(report)
add_subdirectory(report/profile)
add_subdirectory(shadow)
add_subdirectory(runtime)
add_subdirectory(sdk)
add_subdirectory(instrument)
add_subdirectory(cli)
add_subdirectory(python)
add_subdirectory(packaging)

# Most of the time that a file takes to compile goes to these.
foreach(target IN ITEMS ksan_shadow ksan_runtime)
  target_precompile_headers(${target} PRIVATE <algorithm> <atomic> <chrono> <cmath> <deque>
    <functional> <map> <memory> <mutex> <optional> <set> <span> <string> <unordered_map> <variant>
    <vector> <boost/container/small_vector.hpp> <fmt/format.h>)
endforeach()

if(KSAN_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
