# Read by cpack. ksan-cc runs the compiler, linker and archiver that the build found, by their paths,
# so the package depends on the packages that own those paths.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

set(owners "")
foreach(program IN LISTS CPACK_KSAN_PROGRAMS)
  execute_process(COMMAND dpkg-query --search ${program} OUTPUT_VARIABLE answer ERROR_QUIET)
  if(NOT answer MATCHES "(^|\n)([a-z0-9.+-]+)(:[a-z0-9]+)?: ")
    message(FATAL_ERROR "ksan-cc runs ${program}, which belongs to no Debian package")
  endif()
  list(APPEND owners ${CMAKE_MATCH_2})
endforeach()
list(REMOVE_DUPLICATES owners)
list(JOIN owners ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
