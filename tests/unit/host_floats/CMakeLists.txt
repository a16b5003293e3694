ksan_unit_tests(host_floats_test)
target_include_directories(host_floats_test PRIVATE ${PROJECT_SOURCE_DIR}/sdk/include)
