# Run when installing. Under /usr/local, Debian's Python looks only in a folder with its version in the name.
if(CMAKE_INSTALL_PREFIX STREQUAL /usr/local AND EXISTS /usr/bin/python3)
  file(REAL_PATH /usr/bin/python3 python)
  get_filename_component(python ${python} NAME)
  set(pointer /usr/local/lib/${python}/dist-packages/miniopt.pth)
  file(WRITE $ENV{DESTDIR}${pointer} "../../python3/dist-packages\n")
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES ${pointer})
endif()
