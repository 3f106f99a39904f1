include(GNUInstallDirs)
include(Licences.cmake)

add_custom_command(OUTPUT miniopt.1.gz
  COMMAND ${CMAKE_COMMAND} -DMINIOPT=$<TARGET_FILE:miniopt> -DVERSION=${PROJECT_VERSION}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/ManPage.cmake
  COMMAND gzip -9nf miniopt.1
  DEPENDS miniopt miniopt.1.in ManPage.cmake)
add_custom_target(man_page ALL DEPENDS miniopt.1.gz)

install(TARGETS miniopt miniopt-cc)
foreach(name c++ llvm-ar llvm-ranlib)
  install(PROGRAMS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/miniopt-${name} TYPE BIN)
endforeach()
install(TARGETS miniopt_fork_server DESTINATION lib/miniopt)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/miniopt.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/miniopt.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME miniopt-cc.1.gz)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/miniopt.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME miniopt-c++.1.gz)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/miniopt.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME miniopt-grade.1.gz)
install(FILES miniopt.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME miniopt)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/runtime DESTINATION ${CMAKE_INSTALL_DATADIR}/miniopt)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples TYPE DOC PATTERN __pycache__ EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)

set(static_runtime_licences /usr/share/doc/libc6/copyright /usr/share/common-licenses/LGPL-2.1
  /usr/share/doc/libstdc++6/copyright /usr/share/common-licenses/GPL-3)
execute_process(COMMAND ${print_licences} ${library_licences} ${static_runtime_licences}
  OUTPUT_FILE ${CMAKE_CURRENT_BINARY_DIR}/licences.txt RESULT_VARIABLE licences_status ERROR_QUIET)
if(licences_status EQUAL 0)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/licences.txt TYPE DOC)
else()
  # Other systems lack these files, and must still be able to build and install.
  install(CODE [[message(WARNING "licences.txt is left out, since Debian's copyright files were not all found")]])
endif()

# The library's files find each other by relative paths, so they go to `lib` on every system.
install(TARGETS libminiopt miniopt_headers EXPORT miniopt-targets LIBRARY DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/miniopt DESTINATION include)
configure_file(miniopt.pc.in miniopt.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/miniopt.pc DESTINATION lib/pkgconfig)
install(FILES ${python_files} ${PROJECT_BINARY_DIR}/${python_package}/libminiopt.so.1 DESTINATION ${python_package})
install(SCRIPT LocalPython.cmake)

install(PROGRAMS ${PROJECT_SOURCE_DIR}/tools/miniopt-grade TYPE BIN)
install(FILES ${grader_files} DESTINATION ${python_packages}/miniopt_grade)

# verify_mem2reg.sh finds the runtimes as it does in the checkout: beside the folder `scripts`.
install(PROGRAMS verify_mem2reg.sh TYPE BIN)
foreach(module __init__ ir_text process programs targets toolchain verify_mem2reg)
  install(FILES ${PROJECT_SOURCE_DIR}/scripts/harness/${module}.py DESTINATION share/miniopt/scripts/harness)
endforeach()

include(CMakePackageConfigHelpers)
set(cmake_package ${PROJECT_BINARY_DIR}/lib/cmake/miniopt)
configure_file(miniopt-config.cmake ${cmake_package}/miniopt-config.cmake COPYONLY)
write_basic_package_version_file(${cmake_package}/miniopt-config-version.cmake COMPATIBILITY AnyNewerVersion)
export(EXPORT miniopt-targets NAMESPACE miniopt:: FILE ${cmake_package}/miniopt-targets.cmake)
install(EXPORT miniopt-targets NAMESPACE miniopt:: DESTINATION lib/cmake/miniopt)
install(FILES ${cmake_package}/miniopt-config.cmake ${cmake_package}/miniopt-config-version.cmake DESTINATION lib/cmake/miniopt)

set(tarball miniopt-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
add_custom_target(tarball
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${tarball}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${tarball}/bin
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:miniopt_static> ${tarball}/bin
  COMMAND cp -R ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples
    ${PROJECT_SOURCE_DIR}/runtime ${tarball}
  COMMAND ${print_licences} ${library_licences} ${static_runtime_licences} > ${tarball}/licences.txt
  COMMAND tar --owner=0 --group=0 --exclude=__pycache__ -czf ${PROJECT_BINARY_DIR}/${tarball}.tar.gz ${tarball}
  DEPENDS miniopt_static)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The miniopt project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fast optimizer and interpreter for textual LLVM IR")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Reads LLVM IR, runs the passes named on the command line, explains them,\nand prints or runs the result. It does not need LLVM.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# The Python package draws graphs with Graphviz, and passes in Python need libpython.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "graphviz, z3, python3 (>= 3.11), libpython3-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang, llvm, bubblewrap")
include(CPack)
