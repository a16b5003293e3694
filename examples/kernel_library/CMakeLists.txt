# cmake -S . -B build -DASCEND_CANN_PACKAGE_PATH=/path/to/ksan/build -DKSAN_SANITIZER=ON
# cmake --build build && ksan --tool=all -- build/main
cmake_minimum_required(VERSION 3.16)
project(kernel_library LANGUAGES CXX)

set(SOC_VERSION Ascend910B2 CACHE STRING "The chip")
set(ASCEND_CANN_PACKAGE_PATH "$ENV{ASCEND_HOME_PATH}" CACHE PATH "The toolkit, or ksan")
include(${ASCEND_CANN_PACKAGE_PATH}/tools/tikcpp/ascendc_kernel_cmake/ascendc.cmake)

ascendc_library(kernels SHARED shift.asc)

add_executable(main main.cpp)
target_link_libraries(main PRIVATE kernels host_intf_pub)
