file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ksan-opgen ${sources})
target_link_libraries(ksan-opgen PRIVATE ksan_opbuild CLI11::CLI11 nlohmann_json::nlohmann_json
  Threads::Threads)
target_compile_definitions(ksan-opgen PRIVATE KSAN_VERSION="${PROJECT_VERSION}")
# It spends its time waiting for compilers, and its libraries are slow to optimise.
target_compile_options(ksan-opgen PRIVATE -O0)

ksan_stage(ksan_project_template ${CMAKE_CURRENT_SOURCE_DIR}/project share/ksan/operator_project)
add_dependencies(ksan-opgen ksan_project_template)
