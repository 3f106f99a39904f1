# Makes one library, miniopt_<folder>, of each folder of src/. A library's include path holds links to
# itself and to the folders named before it, so including a later folder does not compile.
function(miniopt_layers)
  set(previous "")
  foreach(layer ${ARGN})
    set(headers ${PROJECT_BINARY_DIR}/layers/${layer})
    file(MAKE_DIRECTORY ${headers})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${layer} ${headers}/${layer} SYMBOLIC)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${layer}/*.cpp)
    add_library(miniopt_${layer} STATIC ${sources})
    target_include_directories(miniopt_${layer} PUBLIC ${headers})
    target_link_libraries(miniopt_${layer} PUBLIC ${previous})
    # Reading headers takes most of the time of compiling a file. precompiled/<folder>.h names those that are
    # read once for that folder and the ones after it.
    set(precompiled ${PROJECT_SOURCE_DIR}/cmake/precompiled/${layer}.h)
    if(EXISTS ${precompiled})
      target_precompile_headers(miniopt_${layer} PRIVATE ${precompiled})
      set(has_precompiled miniopt_${layer})
    else()
      target_precompile_headers(miniopt_${layer} REUSE_FROM ${has_precompiled})
    endif()
    set(previous miniopt_${layer})
  endforeach()
endfunction()
