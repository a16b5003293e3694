# Each fuzzer is built twice. NAME_replay links the code that ships, and runs the kept inputs as a
# test. NAME_fuzzer, which scripts/fuzz builds, compiles the SOURCES again for libFuzzer.
function(ksan_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 fuzzer "" "" "SOURCES;UNEXPORTED;LIBRARIES")
  list(TRANSFORM fuzzer_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/)
  list(TRANSFORM fuzzer_UNEXPORTED PREPEND ${PROJECT_SOURCE_DIR}/)
  add_executable(${name}_replay ${name}.cpp ${fuzzer_UNEXPORTED})
  target_compile_options(${name}_replay PRIVATE -O0)

  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  add_executable(${name}_fuzzer EXCLUDE_FROM_ALL ${name}.cpp ${fuzzer_SOURCES} ${fuzzer_UNEXPORTED})
  target_compile_options(${name}_fuzzer PRIVATE -O1 -gline-tables-only ${sanitizers})
  target_compile_definitions(${name}_fuzzer PRIVATE _GLIBCXX_ASSERTIONS)
  target_include_directories(${name}_fuzzer PRIVATE ${PROJECT_BINARY_DIR}/report/generated)
  target_link_options(${name}_fuzzer PRIVATE ${sanitizers})
  set_target_properties(${name}_fuzzer PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

  foreach(target IN ITEMS ${name}_replay ${name}_fuzzer)
    target_include_directories(${target} SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
    target_link_libraries(${target} PRIVATE ${fuzzer_LIBRARIES} -fsanitize=fuzzer)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  endforeach()
  file(GLOB inputs CONFIGURE_DEPENDS inputs/${name}/*)
  add_test(NAME Fuzz.${name} COMMAND ${name}_replay -runs=0 ${inputs})
endfunction()

get_target_property(report_sources ksan_report SOURCES)
list(TRANSFORM report_sources PREPEND report/)

ksan_fuzzer(report SOURCES ${report_sources} report/finding.cpp LIBRARIES ksan_report)
ksan_fuzzer(messages LIBRARIES ksan_report
  SOURCES report/names.cpp report/suppressions.cpp report/wire.cpp
  UNEXPORTED runtime/print/format.cpp)
ksan_fuzzer(operator_sources LIBRARIES ksan_opcheck
  SOURCES sdk/opbuild/macro_calls.cpp sdk/opcheck/cmake_condition.cpp sdk/opcheck/cmake_file.cpp
    sdk/opcheck/cmake_regex.cpp sdk/opcheck/own_options.cpp sdk/opcheck/text.cpp
  UNEXPORTED sdk/opgen/code_text.cpp sdk/opgen/json_file.cpp sdk/opgen/prototype.cpp)
ksan_fuzzer(tensors LIBRARIES ksan_opcheck
  SOURCES sdk/opcheck/dtypes.cpp sdk/opcheck/npy.cpp sdk/opcheck/tensor_spec.cpp
    sdk/opcheck/text.cpp)
