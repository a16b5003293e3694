# Copies the files under FROM to TO in the build tree, which is laid out like an installation.
function(ksan_stage target from to)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${from} ${from}/*)
  set(copies)
  foreach(file IN LISTS files)
    set(copy ${PROJECT_BINARY_DIR}/${to}/${file})
    add_custom_command(OUTPUT ${copy} DEPENDS ${from}/${file} VERBATIM
      COMMAND ${CMAKE_COMMAND} -E copy ${from}/${file} ${copy})
    list(APPEND copies ${copy})
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${copies})
endfunction()
