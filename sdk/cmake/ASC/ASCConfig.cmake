# find_package(ASC) adds the language ASC, with ksan-cc as its compiler.
get_filename_component(KSAN_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." REALPATH)
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")

# The environment gives the default, for projects whose own script runs cmake.
set(KSAN_SANITIZER "$ENV{KSAN_SANITIZER}" CACHE BOOL "Compile kernels with -sanitizer")
include("${CMAKE_CURRENT_LIST_DIR}/KsanVendorHeaders.cmake")

# Projects look for the toolkit's headers and libraries here.
set(ENV{ASCEND_HOME_PATH} "${KSAN_PREFIX}")

# For host code that another compiler builds and links.
include_directories(SYSTEM ${ksan_vendor_includes} "${KSAN_PREFIX}/include")
link_directories(${ksan_vendor_libraries} "${KSAN_PREFIX}/lib64")

include("${CMAKE_CURRENT_LIST_DIR}/../KsanOperator/KsanOperator.cmake" OPTIONAL)
