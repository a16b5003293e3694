# docs/install.md describes what is installed, and where.
#
# ksan stands in for a toolkit, with names such as include/runtime and lib64/libgraph.so that must
# not land in a shared prefix. So its tree stays whole in one folder, and the prefix points into it.
set(home lib/ksan)
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
  GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(commands ksan ksan-cc ksan-opgen ksan-smi)
set(binaries ${commands} ksan-op ascendcl ksan_plugin ksan_runtime ksan_tiling)
set_target_properties(${binaries} PROPERTIES
  INSTALL_RPATH "$ORIGIN/../lib" INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS ${binaries} RUNTIME DESTINATION ${home}/bin LIBRARY DESTINATION ${home}/lib)
install(FILES ${PROJECT_BINARY_DIR}/lib/libksan_builtins.a DESTINATION ${home}/lib)

foreach(folder IN ITEMS compiler include lib/cmake lib/gdb lib/python lib64 share/ksan tools)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/${folder}/ DESTINATION ${home}/${folder}
    PATTERN __pycache__ EXCLUDE
    REGEX "/(KsanKernels/compile|[^/]*[.]sh)$"
      PERMISSIONS ${CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
endforeach()

function(ksan_install_link path target)
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/links/${folder})
  file(CREATE_LINK ${target} ${CMAKE_CURRENT_BINARY_DIR}/links/${path} SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/links/${path} DESTINATION ${folder})
endfunction()

foreach(command IN LISTS commands)
  ksan_install_link(bin/${command} ../${home}/bin/${command})
endforeach()

# The CMake packages. A link would not do: they find the tree by their own path.
include(CMakePackageConfigHelpers)
set(version_file ${PROJECT_BINARY_DIR}/lib/cmake/ksan/ksanConfigVersion.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES ${version_file} DESTINATION lib/cmake/ksan)
foreach(package IN ITEMS ASC ksan tikicpulib)
  set(config ${package}Config.cmake)
  file(CONFIGURE OUTPUT ${config} @ONLY CONTENT
    "include(\"\${CMAKE_CURRENT_LIST_DIR}/../../../${home}/lib/cmake/${package}/${config}\")\n")
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${config} DESTINATION lib/cmake/${package})
endforeach()

set(completions share/bash-completion/completions)
install(FILES completion.bash DESTINATION ${completions} RENAME ksan)
ksan_install_link(${completions}/ksan-cc ksan)
ksan_install_link(${completions}/ksan-opgen ksan)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples
  DESTINATION share/doc/ksan
  PATTERN __pycache__ EXCLUDE PATTERN .pytest_cache EXCLUDE REGEX "/examples/[^/]*/build$" EXCLUDE
  PATTERN *.sh PERMISSIONS ${CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE
  DESTINATION share/doc/ksan)

add_subdirectory(man)
include(Debian.cmake)
