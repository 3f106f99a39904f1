# miniopt-cc uses only the public library. Its files find each other by relative paths, here as when installed.
file(GLOB cc_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER cc_sources EXCLUDE REGEX /fork_server.cpp$)
add_executable(miniopt-cc ${cc_sources})
target_link_libraries(miniopt-cc PRIVATE libminiopt Threads::Threads)
# Its time goes to other programs, so optimizing it fully would only slow the build.
target_compile_options(miniopt-cc PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(miniopt-cc PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/../lib)
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
foreach(name c++ llvm-ar llvm-ranlib)
  file(CREATE_LINK miniopt-cc ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/miniopt-${name} SYMBOLIC)
endforeach()

# It is loaded into clang, which has no sanitizer's runtime.
add_library(miniopt_fork_server MODULE fork_server.cpp)
target_compile_options(miniopt_fork_server PRIVATE -fno-sanitize=all)
target_link_options(miniopt_fork_server PRIVATE -fno-sanitize=all LINKER:--as-needed)
set_target_properties(miniopt_fork_server PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF
  PREFIX "" OUTPUT_NAME fork-server LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/miniopt)
add_dependencies(miniopt-cc miniopt_fork_server)
