find_program(KSAN_CLANG clang++ PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)
find_program(KSAN_OBJCOPY llvm-objcopy PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)

# Reports leave out the frames of files under this name.
add_compile_definitions(KSAN_SDK_IN_DEBUG_INFO="/ksan-sdk")

# One library is both the frontend plugin and the pass plugin. clang provides its symbols.
file(GLOB_RECURSE plugin_sources CONFIGURE_DEPENDS plugin/*.cpp)
add_library(ksan_plugin MODULE ${plugin_sources})
target_include_directories(ksan_plugin SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
# It does little work itself, and LLVM's headers are slow to optimise.
target_compile_options(ksan_plugin PRIVATE -O1 -fno-exceptions -fvisibility-inlines-hidden)
# clang, which loads it, has no sanitizer's runtime.
target_compile_options(ksan_plugin PRIVATE -fno-sanitize=all)
target_link_options(ksan_plugin PRIVATE -fno-sanitize=all)

# Older versions of libgcc lack the bfloat16 routines, so each object file takes weak copies.
execute_process(COMMAND ${KSAN_CLANG} -rtlib=compiler-rt -print-libgcc-file-name
  OUTPUT_VARIABLE builtins OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(weak_builtins ${PROJECT_BINARY_DIR}/lib/libksan_builtins.a)
add_custom_command(OUTPUT ${weak_builtins} DEPENDS ${builtins} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/lib
  COMMAND ${KSAN_OBJCOPY} --weaken ${builtins} ${weak_builtins})
add_custom_target(ksan_builtins DEPENDS ${weak_builtins})

file(GLOB driver_sources CONFIGURE_DEPENDS driver/*.cpp)
add_executable(ksan-cc ${driver_sources})
target_compile_definitions(ksan-cc PRIVATE KSAN_VERSION="${PROJECT_VERSION}"
  KSAN_CLANG="${KSAN_CLANG}" KSAN_LINKER="${CMAKE_LINKER}" KSAN_ARCHIVER="${CMAKE_AR}")
add_dependencies(ksan-cc ksan_plugin ksan_builtins ksan_sdk_headers ksan_abi_headers)
