ksan_stage(ksan_kernels_package ${CMAKE_CURRENT_SOURCE_DIR}/KsanKernels lib/cmake/KsanKernels)
ksan_stage(ksan_tikicpulib_package ${CMAKE_CURRENT_SOURCE_DIR}/tikicpulib lib/cmake/tikicpulib)

# Projects reach these by the paths that they have in the vendor's toolkit.
foreach(folder IN ITEMS tools compiler)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder}/tikcpp)
  file(CREATE_LINK ../../lib/cmake/KsanKernels
    ${PROJECT_BINARY_DIR}/${folder}/tikcpp/ascendc_kernel_cmake SYMBOLIC)
endforeach()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tools/tikicpulib/lib)
file(CREATE_LINK ../../../lib/cmake/tikicpulib ${PROJECT_BINARY_DIR}/tools/tikicpulib/lib/cmake
  SYMBOLIC)
