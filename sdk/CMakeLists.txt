ksan_stage(ksan_sdk_headers ${CMAKE_CURRENT_SOURCE_DIR}/include include)
ksan_stage(ksan_abi_headers ${PROJECT_SOURCE_DIR}/runtime/abi include/ksan/abi)
add_subdirectory(cmake)
