add_executable(ksan-smi main.cpp)
target_compile_definitions(ksan-smi PRIVATE KSAN_VERSION="${PROJECT_VERSION}")
target_link_libraries(ksan-smi PRIVATE ksan_runtime fmt::fmt)
