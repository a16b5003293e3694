# The host tiling library that goes with the bundled headers.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(ksan_tiling SHARED ${sources})
target_link_libraries(ksan_tiling PUBLIC ascendcl PRIVATE ksan_runtime fmt::fmt)
target_compile_options(ksan_tiling PRIVATE -fvisibility=hidden -fno-omit-frame-pointer)

# `-ltiling_api` also brings PlatformAscendC and the tiling data classes, which are in libascendcl.
# So that name is a linker script. Any link in its place is removed, not written through.
set(lib64 ${PROJECT_BINARY_DIR}/lib64)
file(MAKE_DIRECTORY ${lib64})
file(CREATE_LINK ../lib/libksan_tiling.so ${lib64}/libksan_tiling.so SYMBOLIC)
file(REMOVE ${lib64}/libtiling_api.so)
file(WRITE ${lib64}/libtiling_api.so "INPUT(AS_NEEDED(libksan_tiling.so) libascendcl.so)\n")
