# find_package(miniopt) gives the library miniopt::miniopt, and this function.
include(${CMAKE_CURRENT_LIST_DIR}/miniopt-targets.cmake)

# Builds NAME.so for -load-pass-plugin. It is not linked with the library, since its host has miniopt's functions.
function(miniopt_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE miniopt::headers)
  set_target_properties(${name} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()
