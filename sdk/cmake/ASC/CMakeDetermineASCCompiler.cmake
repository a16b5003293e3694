set(CMAKE_ASC_COMPILER "${KSAN_PREFIX}/bin/ksan-cc" CACHE FILEPATH "Ascend C compiler")
set(CMAKE_ASC_COMPILER_ENV_VAR "")
if(NOT CMAKE_ASC_SOURCE_FILE_EXTENSIONS)
  set(CMAKE_ASC_SOURCE_FILE_EXTENSIONS asc cce)
endif()

# A project of ASC alone has no other language to find ar and ranlib.
set(_CMAKE_PROCESSING_LANGUAGE ASC)
include(CMakeFindBinUtils)
unset(_CMAKE_PROCESSING_LANGUAGE)

configure_file("${CMAKE_CURRENT_LIST_DIR}/CMakeASCCompiler.cmake.in"
  "${CMAKE_PLATFORM_INFO_DIR}/CMakeASCCompiler.cmake" @ONLY)
