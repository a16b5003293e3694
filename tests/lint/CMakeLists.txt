add_library(own_code_only MODULE EXCLUDE_FROM_ALL own_code_only.cpp)
target_include_directories(own_code_only SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_compile_options(own_code_only PRIVATE -O0)
