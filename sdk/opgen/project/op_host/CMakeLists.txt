file(GLOB host_sources CONFIGURE_DEPENDS *.cpp)
npu_op_code_gen(SRC ${host_sources} PACKAGE ${package_name} OUT_DIR "${ASCEND_AUTOGEN_PATH}")

file(GLOB aclnn_sources "${ASCEND_AUTOGEN_PATH}/aclnn_*.cpp")
npu_op_library(cust_opapi ACLNN ${aclnn_sources})
npu_op_library(cust_optiling TILING ${host_sources})
npu_op_package_add(${package_name} LIBRARY cust_opapi cust_optiling)
