ksan_stage(ksan_sdk_headers ${CMAKE_CURRENT_SOURCE_DIR}/include include)
ksan_stage(ksan_abi_headers ${PROJECT_SOURCE_DIR}/runtime/abi include/ksan/abi)

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS parts)
  get_filename_component(folder ${list_file} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
