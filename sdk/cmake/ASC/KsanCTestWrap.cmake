# Read by CTest, not by CMake: replaces add_test with one that puts ksan before the command.
# KsanCTest.cmake writes the KSAN_CTEST_ variables.
if(COMMAND _add_test)
  return()
endif()
cmake_policy(VERSION 3.19...3.25)

function(add_test name program)
  # By reference, so that empty arguments and semicolons survive.
  set(arguments "")
  set(index 2)
  while(index LESS ARGC)
    string(APPEND arguments " \"\${ARGV${index}}\"")
    math(EXPR index "${index} + 1")
  endwhile()

  if(NOT DEFINED KSAN_CTEST_COMMAND OR program STREQUAL "NOT_AVAILABLE" OR
      (NOT KSAN_CTEST_EXCLUDE STREQUAL "" AND name MATCHES "${KSAN_CTEST_EXCLUDE}"))
    cmake_language(EVAL CODE "_add_test(\"\${name}\" \"\${program}\" ${arguments})")
    return()
  endif()

  # CTest would look for a bare name in the test's directory first.
  get_filename_component(beside "${program}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_LIST_DIR}")
  if(EXISTS "${beside}" AND NOT IS_DIRECTORY "${beside}")
    set(program "${beside}")
  endif()

  string(MAKE_C_IDENTIFIER "${name}" stem)
  string(SUBSTRING "${stem}" 0 100 stem)
  string(MD5 hash "${CMAKE_CURRENT_LIST_DIR}/${name}")
  string(SUBSTRING "${hash}" 0 8 hash)
  file(MAKE_DIRECTORY "${KSAN_CTEST_REPORT_DIR}")
  set(json "--json=${KSAN_CTEST_REPORT_DIR}/${stem}-${hash}.json")
  cmake_language(EVAL CODE
    "_add_test(\"\${name}\" \${KSAN_CTEST_COMMAND} \"\${json}\" -- \"\${program}\" ${arguments})")
  # A test with PASS_REGULAR_EXPRESSION ignores the exit status.
  set_tests_properties("${name}" PROPERTIES FAIL_REGULAR_EXPRESSION "\\[ksan\\] Exit status")
endfunction()
