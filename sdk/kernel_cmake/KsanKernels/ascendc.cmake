# ascendc_library and its companions, which build kernels for ACLRT_LAUNCH_KERNEL and <<<...>>>.
cmake_policy(VERSION 3.16...3.25)
include("${CMAKE_CURRENT_LIST_DIR}/UseKsanCc.cmake")
include(GNUInstallDirs)

set(KSAN_SANITIZER "$ENV{KSAN_SANITIZER}" CACHE BOOL "Compile kernels with -sanitizer")

if(NOT TARGET host_intf_pub)
  add_library(host_intf_pub INTERFACE)
  target_link_libraries(host_intf_pub INTERFACE ksan::host)
  target_compile_features(host_intf_pub INTERFACE cxx_std_17)
endif()

function(ascendc_library name type)
  string(TOUPPER "${type}" type)
  if(NOT type MATCHES "^(STATIC|SHARED)$" OR NOT ARGN)
    message(FATAL_ERROR "ascendc_library(${name}) needs STATIC or SHARED, and then its sources")
  endif()
  set(headers "${CMAKE_BINARY_DIR}/include/${name}")
  file(MAKE_DIRECTORY "${headers}")

  set(objects ${name}_objects)
  add_library(${objects} OBJECT ${ARGN})
  foreach(source IN LISTS ARGN)
    if(source MATCHES "\\.(asc|cce)$")
      set_source_files_properties("${source}" PROPERTIES LANGUAGE CXX)
    endif()
  endforeach()
  set_target_properties(${objects} PROPERTIES CXX_STANDARD 17)
  foreach(property IN ITEMS COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
    set_property(TARGET ${objects} PROPERTY ${property} "$<TARGET_PROPERTY:${name},${property}>")
  endforeach()
  target_compile_options(${objects} PRIVATE "--launch-headers=${headers}" ${ksan_vendor_flags})
  if(SOC_VERSION)
    target_compile_options(${objects} PRIVATE "--npu-soc=${SOC_VERSION}")
  endif()
  if(KSAN_SANITIZER)
    target_compile_options(${objects} PRIVATE -sanitizer)
  endif()

  # The headers' names are known only after compiling. Each includes this file, so that callers
  # are compiled after the kernels, and again when they change.
  set(stamp "${headers}/ksan_kernels_built.h")
  add_custom_command(OUTPUT "${stamp}" COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS ${objects} $<TARGET_OBJECTS:${objects}> VERBATIM)

  add_library(${name} ${type} $<TARGET_OBJECTS:${objects}> "${stamp}")
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX
    ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib"
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib")
  target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${headers}>")
  # As properties, so that the project may use either form of target_link_libraries.
  foreach(property IN ITEMS LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    set_property(TARGET ${name} APPEND PROPERTY ${property} "$<BUILD_INTERFACE:ksan::host>")
  endforeach()

  install(TARGETS ${name} DESTINATION "${CMAKE_INSTALL_LIBDIR}")
  install(DIRECTORY "${headers}" DESTINATION include)
endfunction()

function(ascendc_compile_definitions name)
  list(FILTER ARGN EXCLUDE REGEX "^(PRIVATE|PUBLIC|INTERFACE)$")
  target_compile_definitions(${name}_objects PRIVATE ${ARGN})
endfunction()

function(ascendc_include_directories name)
  list(FILTER ARGN EXCLUDE REGEX "^(PRIVATE|PUBLIC|INTERFACE)$")
  target_include_directories(${name}_objects PRIVATE ${ARGN})
endfunction()

function(ascendc_compile_options name)
  list(FILTER ARGN EXCLUDE REGEX "^(PRIVATE|PUBLIC|INTERFACE)$")
  # CMake drops repeated options, so those that work in groups are given as one.
  string(REGEX REPLACE "(^|;)(-mllvm|-include|-Xclang);([^;]+)" "\\1SHELL:\\2 \"\\3\"" options "${ARGN}")
  if(options MATCHES "^(.*)-forward-options-to-host-compiler(.*)$")
    string(REPLACE "SHELL:" "" host_options "${CMAKE_MATCH_2}")
    string(REPLACE ";" " " host_options "${host_options}")
    set(options ${CMAKE_MATCH_1} "SHELL:-Xhost-start ${host_options} -Xhost-end")
  endif()
  target_compile_options(${name}_objects PRIVATE ${options})
endfunction()

function(ascendc_fatbin_library name)
  message(FATAL_ERROR "ksan does not model ascendc_fatbin_library or the loading of kernel binaries")
endfunction()
