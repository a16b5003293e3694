# find_package(tikicpulib): ksan-cc compiles the C++ of each target that links tikicpulib::<chip>.
get_filename_component(ksan_package "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${ksan_package}/../KsanKernels/UseKsanCc.cmake")

# The chips that ksan does not model have targets too, so that ksan-cc can refuse them by name.
foreach(ksan_chip IN ITEMS 910B1 910B2 910B2C 910B3 910B4 910B4-1 910_9361 910_9362 910_9372
    910_9381 910_9382 910_9391 910_9392 910 910A 310P 310P1 310P3 310B1 610 950PR_9599)
  foreach(ksan_target IN ITEMS tikicpulib::Ascend${ksan_chip} tikicpulib::ascend${ksan_chip})
    if(NOT TARGET ${ksan_target})
      add_library(${ksan_target} INTERFACE IMPORTED GLOBAL)
      target_link_libraries(${ksan_target} INTERFACE ksan::host)
      target_compile_features(${ksan_target} INTERFACE cxx_std_17)
      target_compile_options(${ksan_target} INTERFACE
        "$<$<COMPILE_LANGUAGE:CXX,ASC>:--cpu-debug;-sanitizer;--npu-soc=Ascend${ksan_chip}>")
    endif()
  endforeach()
endforeach()
