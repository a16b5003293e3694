find_package(GTest REQUIRED)
# The system's own Python is the one that sees the system's packages.
find_program(Python3_EXECUTABLE python3 HINTS /usr/bin)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

# Builds the *_test.cpp files of the current folder into one GoogleTest program.
function(ksan_unit_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()

file(GLOB unit_folders CONFIGURE_DEPENDS unit/*/CMakeLists.txt)
foreach(list_file IN LISTS unit_folders)
  get_filename_component(folder ${list_file} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

add_subdirectory(fuzz)
add_subdirectory(lint)

# Whole programs are lit tests, each of them one CTest test.
find_file(KSAN_LIT lit.py PATHS ${LLVM_INSTALL_PREFIX}/build/utils/lit REQUIRED)
configure_file(programs/lit.site.cfg.py.in programs/lit.site.cfg.py @ONLY)
file(GLOB_RECURSE programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  programs/*.asc programs/*.cce programs/*.cpp programs/*.test)
list(FILTER programs EXCLUDE REGEX "/inputs/")
foreach(program IN LISTS programs)
  add_test(NAME ${program} COMMAND Python3::Interpreter ${KSAN_LIT} -v --skip-test-time-recording
    ${CMAKE_CURRENT_BINARY_DIR}/${program})
  set_tests_properties(${program} PROPERTIES TIMEOUT 600)
endforeach()
