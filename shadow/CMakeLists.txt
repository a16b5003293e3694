file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(ksan_shadow STATIC ${sources})
target_link_libraries(ksan_shadow PUBLIC ksan_findings fmt::fmt)
target_compile_options(ksan_shadow PRIVATE -fno-omit-frame-pointer -fvisibility=hidden)
