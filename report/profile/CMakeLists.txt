# What the runtime links too, for msKPP's language. It stays light: no LLVM.
add_library(ksan_profile_files STATIC statistics.cpp table.cpp trace.cpp)
target_link_libraries(ksan_profile_files PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
set_target_properties(ksan_profile_files PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

# What the ksan command links.
add_library(ksan_profile STATIC
  block_tables.cpp instruction_tables.cpp kernel_profile.cpp kernel_trace.cpp summary.cpp)
target_link_libraries(ksan_profile PUBLIC ksan_profile_files ksan_report)
