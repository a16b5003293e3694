# Compiles operators: for the project generator and for `ksan op`.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ksan_opbuild STATIC ${sources})
target_link_libraries(ksan_opbuild PUBLIC ascendcl fmt::fmt ${CMAKE_DL_LIBS})
