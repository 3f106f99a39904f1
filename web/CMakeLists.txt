# The command line in WebAssembly, linked twice: `wasm` has its files in memory, for the playground, and the npm
# package in `package` has those of its host.
function(miniopt_link_for_javascript target folder)
  add_executable(${target} ${PROJECT_SOURCE_DIR}/tools/miniopt/main.cpp)
  target_link_libraries(${target} PRIVATE miniopt_driver embind)
  # No `eval`, so that a page may forbid it.
  target_link_options(${target} PRIVATE -sMODULARIZE -sEXPORT_ES6 -sEXPORT_NAME=createMiniopt -sDYNAMIC_EXECUTION=0
    -sEXIT_RUNTIME -sEXPORTED_RUNTIME_METHODS=FS,ENV,callMain ${ARGN})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME miniopt
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${folder})
endfunction()

miniopt_link_for_javascript(miniopt_for_browsers wasm -sENVIRONMENT=web,worker)
miniopt_link_for_javascript(miniopt_for_node package/wasm -sENVIRONMENT=node -sNODERAWFS)

include(${PROJECT_SOURCE_DIR}/packaging/Licences.cmake)
set(runtime LICENSE system/lib/libc/musl/COPYRIGHT system/lib/libcxx/LICENSE.TXT
  system/lib/libcxxabi/LICENSE.TXT system/lib/compiler-rt/LICENSE.TXT)
foreach(folder wasm package/wasm)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${folder})
  execute_process(COMMAND ${print_licences} ${library_licences} ${runtime} WORKING_DIRECTORY ${EMSCRIPTEN_ROOT_PATH}
    OUTPUT_FILE ${CMAKE_CURRENT_BINARY_DIR}/${folder}/licences.txt COMMAND_ERROR_IS_FATAL ANY)
endforeach()

configure_file(node/package.json.in package/package.json @ONLY)
configure_file(node/miniopt.js package/miniopt.js COPYONLY)
configure_file(node/README.md package/README.md COPYONLY)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/miniopt-${PROJECT_VERSION}.tgz
  COMMAND npm pack --silent --pack-destination ${PROJECT_BINARY_DIR}
  WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/package
  DEPENDS miniopt_for_node node/package.json.in node/miniopt.js node/README.md
    ${CMAKE_CURRENT_BINARY_DIR}/package/wasm/licences.txt)
add_custom_target(npm_package ALL DEPENDS ${PROJECT_BINARY_DIR}/miniopt-${PROJECT_VERSION}.tgz)
