# Bundles web/report and compiles it into a library: report.css becomes `miniopt::embedded::report_css`.

# The build runs this same file as a script, to turn FILES into the C++ file OUTPUT.
if(CMAKE_SCRIPT_MODE_FILE)
  set(code "#include <string_view>\nnamespace miniopt::embedded {\n")
  foreach(path ${FILES})
    file(READ ${path} text)
    cmake_path(GET path FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} identifier)
    string(APPEND code "extern const std::string_view ${identifier} = R\"embedded(${text})embedded\";\n")
  endforeach()
  file(WRITE ${OUTPUT} "${code}}\n")
  return()
endif()

function(miniopt_embed_report_page target)
  find_program(ESBUILD esbuild REQUIRED)
  set(web ${PROJECT_SOURCE_DIR}/web)
  set(bundle ${PROJECT_BINARY_DIR}/web/report)
  set(generated ${PROJECT_BINARY_DIR}/${target}_embedded.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${web}/viewer/* ${web}/report/*)
  add_custom_command(OUTPUT ${generated}
    COMMAND ${ESBUILD} ${web}/report/report.ts ${web}/report/report.css --outdir=${bundle}
      --bundle --minify --target=es2022 --log-level=warning
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${generated}
      "-DFILES=${web}/report/page.html;${bundle}/report.css;${bundle}/report.js"
      -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${sources} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  target_sources(${target} PRIVATE ${generated})
endfunction()
