ksan_unit_tests(overlap_tests)
target_sources(overlap_tests PRIVATE ${PROJECT_SOURCE_DIR}/runtime/vector/overlap.cpp)
