# All but `main` is a library, so that tests can build a miniopt with extra passes.
file(GLOB driver_sources CONFIGURE_DEPENDS miniopt/*.cpp)
list(FILTER driver_sources EXCLUDE REGEX "/(main|small_allocations).cpp$")
add_library(miniopt_driver STATIC ${driver_sources})
miniopt_compile_in_units(miniopt_driver)
target_include_directories(miniopt_driver PUBLIC miniopt)
target_link_libraries(miniopt_driver PUBLIC miniopt_api)
target_compile_definitions(miniopt_driver PRIVATE MINIOPT_VERSION="${PROJECT_VERSION}")
target_precompile_headers(miniopt_driver REUSE_FROM miniopt_transforms)

add_library(miniopt_rules STATIC rules/rules.cpp)
target_include_directories(miniopt_rules PUBLIC rules)
target_link_libraries(miniopt_rules PUBLIC miniopt_formatting)
add_executable(compile_rules rules/compile_rules.cpp)
target_link_libraries(compile_rules PRIVATE miniopt_rules)

if(EMSCRIPTEN)
  target_link_options(compile_rules PRIVATE -sNODERAWFS)
  return()
endif()

add_executable(miniopt miniopt/main.cpp miniopt/small_allocations.cpp)
target_link_libraries(miniopt PRIVATE miniopt_driver)
if(NOT MINIOPT_SANITIZE)
  # Loading the C++ library takes longer than optimizing a small file.
  target_link_options(miniopt PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed)
  # A plugin must not bind to anything but the C interface.
  target_link_options(miniopt PRIVATE LINKER:--version-script=${exports})
endif()

# For the tarball. It runs on any Linux, and loads no plugins.
add_executable(miniopt_static EXCLUDE_FROM_ALL miniopt/main.cpp miniopt/small_allocations.cpp)
target_link_libraries(miniopt_static PRIVATE miniopt_driver)
target_link_options(miniopt_static PRIVATE -static -s)
set_target_properties(miniopt_static PROPERTIES OUTPUT_NAME miniopt RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/static)
miniopt_link_quickly_for_tests(miniopt_static)

add_subdirectory(cc)
configure_file(miniopt-grade ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/miniopt-grade COPYONLY)
