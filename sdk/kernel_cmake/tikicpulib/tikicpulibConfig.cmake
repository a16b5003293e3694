# find_package(tikicpulib): ksan-cc compiles the C++ of each target that links tikicpulib::<chip>.
get_filename_component(ksan_package "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${ksan_package}/../KsanKernels/UseKsanCc.cmake")

set(ksan_modelled_chips 910B1 910B2 910B2C 910B3 910B4 910B4-1 910_9391 910_9392 910_9381 910_9382
  910_9372 910_9362 910_9363 950DT_950x 950DT_950y 950PR_950z 950DT_9571 950DT_9572 950DT_9573
  950DT_9574 950DT_9575 950DT_9576 950DT_9577 950DT_9578 950PR_9579 950PR_957b 950PR_957bx
  950PR_957c 950PR_957d 950DT_9581 950DT_9581x 950DT_9582 950DT_9582x 950DT_9583 950DT_9584
  950DT_9585 950DT_9586 950DT_9587 950DT_9588 950PR_9589 950PR_958b 950DT_9591 950DT_9592 950DT_9595
  950DT_9596 950PR_9599 950DT_95A1 950DT_95A2)
# These have targets too, so that ksan can refuse them by name.
set(ksan_other_chips 910_9361 910 910A 310P 310P1 310P3 310B1 610)

foreach(ksan_chip IN LISTS ksan_modelled_chips ksan_other_chips)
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
