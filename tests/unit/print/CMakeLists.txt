ksan_unit_tests(print_test fmt::fmt)
# The runtime exports its C interface alone.
target_sources(print_test PRIVATE
  ${PROJECT_SOURCE_DIR}/runtime/print/format.cpp ${PROJECT_SOURCE_DIR}/runtime/print/tensor_text.cpp)
