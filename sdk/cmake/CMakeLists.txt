ksan_stage(ksan_cmake_package ${CMAKE_CURRENT_SOURCE_DIR}/ASC lib/cmake/ASC)
ksan_stage(ksan_cmake_operators ${CMAKE_CURRENT_SOURCE_DIR}/KsanOperator lib/cmake/KsanOperator)
ksan_stage(ksan_cmake_own_package ${CMAKE_CURRENT_SOURCE_DIR}/ksan lib/cmake/ksan)

# lib64/ holds the names under which projects link the vendor's libraries. What ksan models of
# them is in libascendcl.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib64)
foreach(name IN ITEMS acl_op_compiler acl_rt ascend_dump ascend_hal ascendalog ascendc_runtime
    ascendcl c_sec error_manager exe_graph graph graph_base metadef mmpa msprofiler nnopbase npu_drv
    opapi opp_registry ops_base platform profapi register rt2_registry runtime runtime_camodel
    unified_dlog)
  file(CREATE_LINK ../lib/libascendcl.so ${PROJECT_BINARY_DIR}/lib64/lib${name}.so SYMBOLIC)
endforeach()
file(CREATE_LINK ../lib/libksan_runtime.so ${PROJECT_BINARY_DIR}/lib64/libksan_runtime.so SYMBOLIC)
