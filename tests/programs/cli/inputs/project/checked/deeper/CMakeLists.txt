add_test(NAME judged_by_output COMMAND ${SENDER} start=k read=0 finish say=pass)
set_tests_properties(judged_by_output PROPERTIES
  PASS_REGULAR_EXPRESSION pass FAIL_REGULAR_EXPRESSION mismatch)

file(CREATE_LINK ${SENDER} ${CMAKE_CURRENT_BINARY_DIR}/beside SYMBOLIC)
add_test(bare_name beside memory)

# As gtest_discover_tests does.
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/found.cmake "add_test(discovered [[${SENDER}]] free)")
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/found.cmake)
