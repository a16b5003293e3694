# The rules of an operator package. Its ACLNN library holds all that a call needs: the OpDefs, the
# tiling code and the kernels.

macro(_ksan_op_read name)
  foreach(fact IN ITEMS ${ARGN})
    get_property(${fact} GLOBAL PROPERTY ksan_op_${name}_${fact})
  endforeach()
endmacro()

# Adds the objects of the kernels and of their tiling library to `objects`.
function(_ksan_op_add_kernels target aclnn)
  _ksan_op_read(${target} base tiling family rules)
  get_property(general_rules GLOBAL PROPERTY ksan_op_rules)
  if(NOT TARGET ${tiling})
    message(FATAL_ERROR "npu_op_kernel_library: there is no TILING_LIBRARY named ${tiling}")
  endif()
  if(KSAN_SANITIZER)
    string(PREPEND rules "option\tALL\t\t-sanitizer\n")
  endif()
  foreach(flag IN LISTS ksan_vendor_flags)
    string(PREPEND rules "option\tALL\t\t${flag}\n")
  endforeach()
  set(folder "${CMAKE_BINARY_DIR}/ksan/${target}")
  file(GENERATE OUTPUT "${folder}/rules.tsv" CONTENT "${general_rules}${rules}")
  add_custom_command(OUTPUT "${folder}/kernels.o" DEPFILE "${folder}/kernels.d" VERBATIM
    DEPENDS ${tiling} "${folder}/rules.tsv" "${prefix}/bin/ksan-opgen" "${prefix}/bin/ksan-cc"
    COMMENT "Building the kernels of ${target} for ${family}"
    COMMAND "${prefix}/bin/ksan-opgen" kernels --host "$<TARGET_FILE:${tiling}>" --soc ${family}
      --sources "${base}" --rules "${folder}/rules.tsv" --linker "${CMAKE_LINKER}"
      --needs-config "$<BOOL:${needs_config}>" --into "${folder}")
  add_custom_target(${target}_build DEPENDS "${folder}/kernels.o")
  add_dependencies(${target} ${target}_build)
  add_dependencies(binary ${target})

  # A project may keep its OpDefs out of the tiling library.
  get_target_property(sources ${tiling} SOURCES)
  list(REMOVE_ITEM definitions ${sources})
  target_sources(${tiling} PRIVATE ${definitions})

  add_dependencies(${aclnn} ${target})
  target_sources(${aclnn} PRIVATE "$<TARGET_OBJECTS:${tiling}>" "${folder}/kernels.o")
  set_source_files_properties("${folder}/kernels.o" TARGET_DIRECTORY ${aclnn}
    PROPERTIES GENERATED TRUE EXTERNAL_OBJECT TRUE)
  set_property(TARGET ${aclnn} APPEND PROPERTY LINK_LIBRARIES
    "$<TARGET_PROPERTY:${tiling},LINK_LIBRARIES>")
  set(objects ${objects} "$<TARGET_OBJECTS:${tiling}>" "${folder}/kernels.o" PARENT_SCOPE)
  set(commands ${commands} COMMAND "${CMAKE_COMMAND}" -E copy_directory "${folder}/objects"
    "${stage}/op_impl/ai_core/tbe/kernel/${family}" PARENT_SCOPE)
endfunction()

# A self-extracting installer: a script, followed by an archive.
function(_ksan_op_add_installer)
  install(DIRECTORY "${stage}/" DESTINATION "${destination}/packages/vendors/${name}")
  if(NOT packs)
    return()
  endif()
  set(system linux)
  if(EXISTS /etc/os-release)
    file(STRINGS /etc/os-release line REGEX "^ID=")
    if(line MATCHES "^ID=\"?([A-Za-z0-9]+)")
      set(system ${CMAKE_MATCH_1})
    endif()
  endif()
  # Only a project's first package has the usual name.
  get_property(suffix GLOBAL PROPERTY ksan_op_has_installer)
  set_property(GLOBAL PROPERTY ksan_op_has_installer TRUE)
  if(suffix)
    set(suffix _${name})
  endif()
  set(installer "${destination}/custom_opp_${system}_${CMAKE_SYSTEM_PROCESSOR}${suffix}.run")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/install.sh" "${work}/install.sh" @ONLY)
  set(commands ${commands} COMMAND "${CMAKE_COMMAND}" "-DWORK=${work}" "-DINSTALLER=${installer}"
    -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WriteInstaller.cmake" PARENT_SCOPE)
endfunction()

# The archive holds one object, so that a linker which takes a function also takes the registrations.
function(_ksan_op_add_libraries)
  string(TOLOWER ${type} default)
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/PackageConfig.cmake.in" "${work}/config.cmake" @ONLY)
  file(GENERATE OUTPUT "${work}/${name}-config.cmake" INPUT "${work}/config.cmake")
  install(FILES "${work}/${name}-config.cmake" DESTINATION "${destination}/lib/cmake/${name}")
  install(DIRECTORY "${stage}/op_api/" DESTINATION "${destination}")
  set(commands ${commands}
    COMMAND "${CMAKE_LINKER}" -r -o "${work}/${name}.o" "$<TARGET_OBJECTS:${aclnn}>" ${objects}
    COMMAND "${CMAKE_AR}" qcs "${stage}/op_api/lib/lib${name}.a" "${work}/${name}.o" PARENT_SCOPE)
endfunction()

function(_ksan_op_finish name)
  _ksan_op_read(${name} type destination packs targets files folders definitions needs_config)
  get_property(prefix GLOBAL PROPERTY ksan_op_prefix)
  foreach(goal IN ITEMS binary package)
    if(NOT TARGET ${goal})
      add_custom_target(${goal})
    endif()
  endforeach()
  # Projects link this for the vendor's usual compile flags.
  if(NOT TARGET intf_pub)
    add_library(intf_pub INTERFACE)
  endif()
  set(ACLNN)
  set(KERNEL)
  foreach(target IN LISTS targets)
    _ksan_op_read(${target} kind)
    if(kind)
      list(APPEND ${kind} ${target})
    endif()
  endforeach()
  list(LENGTH ACLNN count)
  if(NOT count EQUAL 1 OR NOT KERNEL)
    message(FATAL_ERROR "ksan calls operators through aclnn, so npu_op_package_add must give "
      "${name} one ACLNN library and a kernel library")
  endif()
  set(aclnn ${ACLNN})

  set(work "${CMAKE_BINARY_DIR}/ksan/${name}_package")
  set(stage "${work}/files")
  set(objects)
  set(commands COMMAND "${CMAKE_COMMAND}" -E rm -rf "${stage}")
  foreach(target IN LISTS KERNEL)
    _ksan_op_add_kernels(${target} ${aclnn})
  endforeach()
  list(APPEND files "$<TARGET_FILE:${aclnn}>")
  list(APPEND folders op_api/lib)
  foreach(file folder IN ZIP_LISTS files folders)
    list(APPEND commands COMMAND "${CMAKE_COMMAND}" -E make_directory "${stage}/${folder}"
      COMMAND "${CMAKE_COMMAND}" -E copy "${file}" "${stage}/${folder}")
  endforeach()
  if(type STREQUAL "RUN")
    _ksan_op_add_installer()
  else()
    _ksan_op_add_libraries()
  endif()
  add_custom_target(${name}_package ALL ${commands} COMMENT "Packing ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_dependencies(${name}_package ${aclnn})
  add_dependencies(package ${name}_package)
endfunction()
