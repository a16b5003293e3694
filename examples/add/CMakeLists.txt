# cmake -S . -B build -DCMAKE_PREFIX_PATH=/path/to/ksan/build -DKSAN_SANITIZER=ON
cmake_minimum_required(VERSION 3.25)
find_package(ASC REQUIRED)
project(add LANGUAGES ASC CXX)

enable_testing()
foreach(name IN ITEMS add add_faulty)
  add_executable(${name} ${name}.asc)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# Both programs pass on their own. Under ksan, the test add_faulty fails.
include(KsanCTest)
ksan_check_tests(FLAGS --tool=all --leak-check=yes)
