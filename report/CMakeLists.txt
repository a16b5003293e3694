# What checked processes link. It stays light: no LLVM, no logging library.
add_library(ksan_findings STATIC channel.cpp finding.cpp socket.cpp wire.cpp)
set_target_properties(ksan_findings PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
