# Run with -P: joins WORK/install.sh and an archive of WORK/files into INSTALLER.
execute_process(COMMAND "${CMAKE_COMMAND}" -E tar czf ../files.tar.gz .
  WORKING_DIRECTORY "${WORK}/files" COMMAND_ERROR_IS_FATAL ANY)
get_filename_component(folder "${INSTALLER}" DIRECTORY)
file(MAKE_DIRECTORY "${folder}")
execute_process(COMMAND "${CMAKE_COMMAND}" -E cat "${WORK}/install.sh" "${WORK}/files.tar.gz"
  OUTPUT_FILE "${INSTALLER}" COMMAND_ERROR_IS_FATAL ANY)
file(CHMOD "${INSTALLER}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
  WORLD_READ WORLD_EXECUTE)
message(STATUS "Wrote ${INSTALLER}")
