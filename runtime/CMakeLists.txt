find_package(PkgConfig REQUIRED)
pkg_check_modules(CAPSTONE REQUIRED IMPORTED_TARGET capstone)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(ksan_runtime SHARED ${sources})
target_link_libraries(ksan_runtime
  PRIVATE ksan_shadow ksan_profile_files Boost::context PkgConfig::CAPSTONE Threads::Threads)
# Stacks are walked through the runtime's own frames; results must not depend on fused operations.
target_compile_options(ksan_runtime PRIVATE -fno-omit-frame-pointer -ffp-contract=off
  -fno-math-errno -fno-strict-aliasing -fvisibility=hidden -fvisibility-inlines-hidden)
target_link_options(ksan_runtime PRIVATE LINKER:--no-undefined LINKER:-z,nodelete)
