file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(ksan_shadow STATIC ${sources})
target_link_libraries(ksan_shadow PUBLIC ksan_findings fmt::fmt)
target_compile_options(ksan_shadow PRIVATE -fno-omit-frame-pointer -fvisibility=hidden)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  # Clocks are joined with its vector maximum.
  target_compile_options(ksan_shadow PUBLIC -march=x86-64-v2 -mtune=generic)
endif()
