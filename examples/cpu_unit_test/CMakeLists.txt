# cmake -S . -B build -DCMAKE_PREFIX_PATH=/path/to/ksan/build
# cmake --build build && ksan --tool=all -- build/unary_test
cmake_minimum_required(VERSION 3.20)
project(cpu_unit_test LANGUAGES CXX)

find_package(GTest REQUIRED)
find_package(tikicpulib REQUIRED)

add_executable(unary_test unary.cpp unary_test.cpp)
target_link_libraries(unary_test PRIVATE tikicpulib::Ascend910B1 GTest::gtest_main)
