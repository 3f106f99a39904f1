find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

add_library(miniopt_dependencies INTERFACE)
target_link_libraries(miniopt_dependencies INTERFACE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

# Abseil's CMake package names its shared libraries, and loading those would double the startup time. Only libminiopt
# takes them, since Debian's archives cannot go into a shared library.
set(is_shared $<STREQUAL:$<TARGET_PROPERTY:TYPE>,SHARED_LIBRARY>)
foreach(part strings strings_internal raw_hash_set hash city low_level_hash throw_delegate raw_logging_internal)
  find_library(ABSL_${part} libabsl_${part}.a REQUIRED)
  find_library(ABSL_SHARED_${part} absl_${part} REQUIRED)
  target_link_libraries(miniopt_dependencies INTERFACE $<IF:${is_shared},${ABSL_SHARED_${part}},${ABSL_${part}}>)
endforeach()
