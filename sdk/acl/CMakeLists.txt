file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ascendcl SHARED ${sources})
target_include_directories(ascendcl PUBLIC ${PROJECT_SOURCE_DIR}/sdk/include)
target_link_libraries(ascendcl PRIVATE ksan_runtime fmt::fmt nlohmann_json::nlohmann_json)
# Reports find the caller of an ACL function by walking frame pointers.
target_compile_options(ascendcl PRIVATE -fvisibility=hidden -fno-omit-frame-pointer)
