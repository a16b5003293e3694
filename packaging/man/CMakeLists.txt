# Each page is made from its command's --help, and from the sections in the file of its name.
find_program(KSAN_HELP2MAN help2man)
if(NOT KSAN_HELP2MAN)
  message(WARNING "help2man is missing, so there will be no man pages")
  return()
endif()

file(GLOB names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.h2m)
list(TRANSFORM names REPLACE "[.]h2m$" "")
foreach(name IN LISTS names)
  set(page ${PROJECT_BINARY_DIR}/share/man/man1/${name}.1)
  add_custom_command(OUTPUT ${page} DEPENDS write-page ${name}.h2m ${commands} ksan-op VERBATIM
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/write-page ${KSAN_HELP2MAN} $<TARGET_FILE_DIR:ksan>
      ${PROJECT_VERSION} ${name} ${page})
  list(APPEND pages ${page})
endforeach()
add_custom_target(ksan_man_pages ALL DEPENDS ${pages})
install(FILES ${pages} DESTINATION share/man/man1)
