# find_package(ksan) is find_package(ASC) with a version, and with ksan's commands as targets.
include("${CMAKE_CURRENT_LIST_DIR}/../ASC/ASCConfig.cmake")

# Later searches lead to this ksan too, wherever it was found.
set(ASC_DIR "${KSAN_PREFIX}/lib/cmake/ASC")
set(tikicpulib_DIR "${KSAN_PREFIX}/lib/cmake/tikicpulib")

foreach(ksan_command IN ITEMS ksan ksan-cc)
  if(NOT TARGET ksan::${ksan_command})
    add_executable(ksan::${ksan_command} IMPORTED GLOBAL)
    set_target_properties(ksan::${ksan_command} PROPERTIES
      IMPORTED_LOCATION "${KSAN_PREFIX}/bin/${ksan_command}")
  endif()
endforeach()
