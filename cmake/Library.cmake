# libminiopt, and what lets the miniopt program offer the same functions to plugins. The build folder is laid out
# like an installation, so that CMake and Python can use it as it is.
# That check reads the bytes before a function, and one of Python's may start a page.
if(MINIOPT_SANITIZE)
  target_compile_options(miniopt_api PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
endif()

set(exports ${PROJECT_SOURCE_DIR}/src/api/exports.map)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${exports})
file(READ ${exports} exports_text)
string(REGEX MATCHALL "miniopt_[a-z_]+" exported_symbols "${exports_text}")
# Nothing in miniopt calls them, so the linker must be told to take them from the archive.
foreach(symbol ${exported_symbols})
  target_link_options(miniopt_api INTERFACE LINKER:--undefined=${symbol},--export-dynamic-symbol=${symbol})
endforeach()

add_library(miniopt_headers INTERFACE)
target_include_directories(miniopt_headers INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(miniopt_headers INTERFACE cxx_std_17)
set_target_properties(miniopt_headers PROPERTIES EXPORT_NAME headers)

# CMake wants one source; the rest is taken from the archives.
add_library(libminiopt SHARED $<TARGET_OBJECTS:miniopt_formatting>)
target_link_libraries(libminiopt PUBLIC miniopt_headers PRIVATE miniopt_api)
# Python plugins keep pointers into it, so it is never unloaded.
target_link_options(libminiopt PRIVATE LINKER:--version-script=${exports},--as-needed,-z,nodelete)
set_target_properties(libminiopt PROPERTIES OUTPUT_NAME miniopt EXPORT_NAME miniopt VERSION ${PROJECT_VERSION} SOVERSION 1
  LINK_DEPENDS ${exports})
miniopt_link_quickly_for_tests(libminiopt)

set(python_packages lib/python3/dist-packages)
set(python_package ${python_packages}/miniopt)
file(GLOB python_files CONFIGURE_DEPENDS python/miniopt/*.py python/miniopt/py.typed)
file(GLOB grader_files CONFIGURE_DEPENDS python/miniopt_grade/*.py)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${python_package} ${PROJECT_BINARY_DIR}/${python_packages}/miniopt_grade)
foreach(file ${python_files} ${grader_files})
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR}/python ${file})
  file(CREATE_LINK ${file} ${PROJECT_BINARY_DIR}/${python_packages}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ../../../libminiopt.so.1 ${PROJECT_BINARY_DIR}/${python_package}/libminiopt.so.1 SYMBOLIC)
