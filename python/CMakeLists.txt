# With lib/python on PYTHONPATH the package is as good as installed, and pytest finds its plugin.
set(metadata ${PROJECT_BINARY_DIR}/lib/python/ksan-${PROJECT_VERSION}.dist-info)
file(CONFIGURE OUTPUT ${metadata}/METADATA
  CONTENT "Metadata-Version: 2.1\nName: ksan\nVersion: ${PROJECT_VERSION}\n")
file(CONFIGURE OUTPUT ${metadata}/entry_points.txt
  CONTENT "[pytest11]\nksan = ksan.pytest_plugin\n")

foreach(package ksan mskpp)
  file(GLOB modules CONFIGURE_DEPENDS ${package}/*.py ${package}/py.typed)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${package}.staged)
  add_custom_command(OUTPUT ${stamp} DEPENDS ${modules} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/lib/python/${package}
    COMMAND ${CMAKE_COMMAND} -E copy ${modules} ${PROJECT_BINARY_DIR}/lib/python/${package}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp})
  list(APPEND stamps ${stamp})
endforeach()
add_custom_target(ksan_python ALL DEPENDS ${stamps})
