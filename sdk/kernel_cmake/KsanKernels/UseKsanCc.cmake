# Lets a project of plain C++ build some of its targets with ksan-cc.
get_filename_component(KSAN_PREFIX "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(KSAN_PREFIX "${KSAN_PREFIX}/../../.." ABSOLUTE)
include("${KSAN_PREFIX}/lib/cmake/ASC/KsanVendorHeaders.cmake")

if(NOT TARGET ksan::host)
  # For host code: the ACL headers, and the vendor's libraries by their names.
  add_library(ksan::host INTERFACE IMPORTED GLOBAL)
  target_include_directories(ksan::host INTERFACE ${ksan_vendor_includes} "${KSAN_PREFIX}/include")
  target_link_directories(ksan::host INTERFACE ${ksan_vendor_libraries} "${KSAN_PREFIX}/lib64")
  target_link_libraries(ksan::host INTERFACE
    "${KSAN_PREFIX}/lib/libascendcl.so" "${KSAN_PREFIX}/lib/libksan_runtime.so")
  # CMake drops its own run-time paths when it installs a program.
  target_link_options(ksan::host INTERFACE "LINKER:-rpath,${KSAN_PREFIX}/lib")

  # Unlike a target's launcher, this one also reaches targets that already exist.
  get_property(ksan_launcher GLOBAL PROPERTY RULE_LAUNCH_COMPILE)
  set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE
    "\"${KSAN_PREFIX}/lib/cmake/KsanKernels/compile\" \"${KSAN_PREFIX}/bin/ksan-cc\" ${ksan_launcher}")
endif()
