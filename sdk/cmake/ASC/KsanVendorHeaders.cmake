# Turns KSAN_VENDOR_HEADERS and KSAN_VENDOR_TILING into ksan_vendor_flags for ksan-cc, and into
# ksan_vendor_includes and ksan_vendor_libraries, the folders that another compiler needs.
string(REPLACE ":" ";" ksan_folders "$ENV{KSAN_VENDOR_HEADERS}")
set(KSAN_VENDOR_HEADERS "${ksan_folders}" CACHE STRING
  "CANN installs or source trees whose headers replace the bundled ones")
set(KSAN_VENDOR_TILING "$ENV{KSAN_VENDOR_TILING}" CACHE FILEPATH
  "The tiling library that belongs to those headers")

set(ksan_vendor_flags "")
set(ksan_vendor_includes "")
set(ksan_vendor_libraries "")
foreach(ksan_folder IN LISTS KSAN_VENDOR_HEADERS)
  get_filename_component(ksan_folder "${ksan_folder}" ABSOLUTE BASE_DIR "${CMAKE_BINARY_DIR}")
  list(APPEND ksan_vendor_flags "--vendor-headers=${ksan_folder}")
endforeach()
if(KSAN_VENDOR_HEADERS AND KSAN_VENDOR_TILING)
  list(APPEND ksan_vendor_flags "--vendor-tiling=${KSAN_VENDOR_TILING}")
endif()

if(ksan_vendor_flags)
  execute_process(COMMAND "${KSAN_PREFIX}/bin/ksan-cc" ${ksan_vendor_flags} --print-vendor-folders
    OUTPUT_VARIABLE ksan_folders ERROR_VARIABLE ksan_error RESULT_VARIABLE ksan_status)
  if(NOT ksan_status EQUAL 0)
    message(FATAL_ERROR "KSAN_VENDOR_HEADERS: ${ksan_error}")
  endif()
  string(REPLACE "\n" ";" ksan_folders "${ksan_folders}")
  foreach(ksan_folder IN LISTS ksan_folders)
    if(ksan_folder MATCHES "^-isystem(.*)")
      list(APPEND ksan_vendor_includes "${CMAKE_MATCH_1}")
    elseif(ksan_folder MATCHES "^-L(.*)")
      list(APPEND ksan_vendor_libraries "${CMAKE_MATCH_1}")
    endif()
  endforeach()
endif()
