# ksan_check_tests([FLAGS <flag>...] [EXCLUDE <regex>] [REPORT_DIR <folder>])
#
# Runs each CTest test of this directory and its subdirectories under ksan. See docs/ci.md.
#
# CMake cannot change a test's command, and some tests are only discovered when CTest starts. So the
# work is done inside CTest, by KsanCTestWrap.cmake.
include_guard(GLOBAL)

define_property(DIRECTORY PROPERTY KSAN_CTEST_SETTINGS INHERITED
  BRIEF_DOCS "The script that tells CTest how to run a directory's tests under ksan"
  FULL_DOCS "Set by ksan_check_tests.")

function(ksan_check_tests)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "EXCLUDE;REPORT_DIR" "FLAGS")
  if(DEFINED given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "ksan_check_tests: unknown arguments: ${given_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT DEFINED given_FLAGS)
    set(given_FLAGS --tool=all)
  endif()
  if(NOT DEFINED given_REPORT_DIR)
    set(given_REPORT_DIR "${CMAKE_BINARY_DIR}/ksan-reports")
  endif()
  get_filename_component(reports "${given_REPORT_DIR}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(ksan "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../bin/ksan" ABSOLUTE)

  set(settings "${CMAKE_CURRENT_BINARY_DIR}/KsanCTestSettings.cmake")
  file(WRITE "${settings}"
    "include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/KsanCTestWrap.cmake]==])\n"
    "set(KSAN_CTEST_COMMAND [==[${ksan};${given_FLAGS}]==])\n"
    "set(KSAN_CTEST_EXCLUDE [==[${given_EXCLUDE}]==])\n"
    "set(KSAN_CTEST_REPORT_DIR [==[${reports}]==])\n")
  set_property(DIRECTORY PROPERTY KSAN_CTEST_SETTINGS "${settings}")
endfunction()

# CTest reads all directories in one scope, so each needs settings of its own, even if they say no.
function(_ksan_attach_settings directory)
  get_property(settings DIRECTORY "${directory}" PROPERTY KSAN_CTEST_SETTINGS)
  if(NOT settings)
    set(settings "${CMAKE_BINARY_DIR}/KsanCTestOff.cmake")
    file(WRITE "${settings}" "unset(KSAN_CTEST_COMMAND)\n")
  endif()
  get_property(scripts DIRECTORY "${directory}" PROPERTY TEST_INCLUDE_FILES)
  set_property(DIRECTORY "${directory}" PROPERTY TEST_INCLUDE_FILES "${settings}" ${scripts})
  get_property(children DIRECTORY "${directory}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _ksan_attach_settings("${child}")
  endforeach()
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _ksan_attach_settings "${CMAKE_SOURCE_DIR}")
