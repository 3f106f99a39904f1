# Only the libraries' headers are used, so any compiler, C++ library and target will do. Each is linked into one
# folder, since /usr/include would give a cross compiler the host's C library too.
set(dependency_headers ${PROJECT_BINARY_DIR}/dependencies)
file(MAKE_DIRECTORY ${dependency_headers})
foreach(header absl/container/inlined_vector.h boost/unordered/unordered_flat_map.hpp CLI/App.hpp fmt/format.h
    nlohmann/json.hpp)
  string(REGEX MATCH "^[^/]+" library ${header})
  find_path(${library}_INCLUDE_DIR ${header} PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${${library}_INCLUDE_DIR}/${library} ${dependency_headers}/${library} SYMBOLIC)
endforeach()

add_library(miniopt_formatting STATIC tools/formatting_library.cpp)
target_include_directories(miniopt_formatting SYSTEM PUBLIC ${dependency_headers})
set_target_properties(miniopt_formatting PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)

add_library(miniopt_dependencies INTERFACE)
target_link_libraries(miniopt_dependencies INTERFACE miniopt_formatting ${CMAKE_DL_LIBS})
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(miniopt_dependencies INTERFACE Threads::Threads)
endif()
