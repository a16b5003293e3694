# `cpack` makes a .deb.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The ksan maintainers" CACHE STRING "The Maintainer field of the .deb")
set(CPACK_PACKAGE_DESCRIPTION
"ksan compiles Huawei Ascend kernels unchanged and runs them on a model of the
AI Core, with no NPU and no CANN. It reports memory faults, races, broken
synchronisation and uninitialised data.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)

# dpkg-shlibdeps does not see the programs that ksan-cc runs by their paths. It may also miss
# LLVM's library, which it reaches through a link of the -dev package.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
get_target_property(llvm_library LLVM LOCATION)
file(REAL_PATH ${llvm_library} llvm_library)
set(CPACK_KSAN_NEEDED_FILES ${KSAN_CLANG} ${CMAKE_LINKER} ${CMAKE_AR} ${llvm_library})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/DebianDepends.cmake)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "cmake (>= 3.25), g++, gdb, libclang-rt-${LLVM_VERSION_MAJOR}-dev, make")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, python3-numpy, python3-pytest")

include(CPack)
