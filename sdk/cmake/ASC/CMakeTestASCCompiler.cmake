execute_process(COMMAND "${CMAKE_ASC_COMPILER}" --version
  RESULT_VARIABLE ksan_status OUTPUT_VARIABLE ksan_version OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT ksan_status EQUAL 0)
  message(FATAL_ERROR "The ASC compiler ${CMAKE_ASC_COMPILER} does not run: ${ksan_status}")
endif()
message(STATUS "The ASC compiler is ${ksan_version}")
set(CMAKE_ASC_COMPILER_WORKS TRUE CACHE INTERNAL "")
