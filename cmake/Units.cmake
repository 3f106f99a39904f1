# With MINIOPT_UNITS, compiles the files of a target in groups. That shortens a first build, and slows later ones.
function(miniopt_compile_in_units target)
  if(NOT MINIOPT_UNITS)
    return()
  endif()
  get_target_property(sources ${target} SOURCES)
  execute_process(COMMAND python3 ${PROJECT_SOURCE_DIR}/scripts/harness/units.py ${sources}
    OUTPUT_VARIABLE numbers OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\n" ";" numbers "${numbers}")
  foreach(source number IN ZIP_LISTS sources numbers)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${number})
  endforeach()
  # GCC takes the files of a group for headers, in which an anonymous namespace would be a mistake.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()
